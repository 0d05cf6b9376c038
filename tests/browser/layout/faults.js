// Measures a page as it is drawn, and says what a reader would find wrong with it.

(() => {
  const SLACK = 1.5;
  // A word this short that is split between lines has been squeezed.
  const SHORT_WORD = /(?<![\p{L}\d])[\p{L}\d]{2,12}(?![\p{L}\d])/gu;
  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  let styles = new Map();
  const style = (element) =>
    styles.get(element) ?? styles.set(element, getComputedStyle(element)).get(element);

  const sample = (node) => node.data.trim().slice(0, 30);

  function nameOf(element) {
    const own = (each) => [each.localName, ...each.classList].slice(0, 3).join(".");
    const place = element.closest(".panel, [id^=panel-], dialog")?.id ?? "page";
    return `${place}: ${own(element.parentElement)} > ${own(element)}`;
  }

  function* around(element) {
    for (let each = element; each && each !== document.documentElement; each = each.parentElement) {
      if (!["inline", "contents"].includes(style(each).display)) yield each;
      if (["fixed", "absolute"].includes(style(each).position)) return;
    }
  }

  // What is only for a screen reader isn't drawn.
  const isDrawn = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest("svg, select, textarea") &&
    ![...around(element)].some((each) => style(each).clipPath === "inset(50%)");

  // An ellipsis tells the reader that there is more.
  const isShortened = (box) =>
    style(box).textOverflow === "ellipsis" || style(box).webkitLineClamp !== "none";

  function* texts(root) {
    const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let node = walker.nextNode(); node; node = walker.nextNode()) {
      if (node.data.trim() && isDrawn(node.parentElement)) yield node;
    }
  }

  function linesOf(node, from = 0, to = node.length) {
    const range = new Range();
    range.setStart(node, from);
    range.setEnd(node, to);
    return [...range.getClientRects()].filter((line) => line.width > 0);
  }

  const isBeside = (line, box) => line.left < box.left - SLACK || line.right > box.right + SLACK;
  // A line's box is taller than its letters.
  const isBeyond = (line, box) =>
    line.top + line.height / 4 < box.top || line.bottom - line.height / 4 > box.bottom;

  function spill(element, lines) {
    for (const box of around(element)) {
      const edges = box.getBoundingClientRect();
      if (isShortened(box)) {
        const isCut = box.scrollWidth > box.clientWidth || box.scrollHeight > box.clientHeight + 4;
        if (isCut && edges.width < 96) return "is cut to a few letters";
        lines = [edges];
      }
      // What takes turns is watched by `unseen`, and a manual's tables scroll.
      if (box.matches(".turns > *, .manual :is(table, pre)")) return;
      if (box.matches(":has(> .numbers)") && style(box).overflowX === "auto") return;
      if (lines.some((line) => isBeside(line, edges))) return "sticks out sideways";
      const scrolls = ["auto", "scroll"].includes(style(box).overflowY) || box.matches(".trails");
      if (scrolls) lines = [edges];
      if (lines.some((line) => isBeyond(line, edges))) return "is cut off or spills below";
    }
  }

  function squeeze(node, lines) {
    if (lines.length < 2) return;
    const widest = Math.max(...lines.map((line) => line.width));
    const em = parseFloat(style(node.parentElement).fontSize);
    if (lines.length > 5 && widest < 3.5 * em) return "is squeezed into a sliver";
    if (widest > 12 * em) return;
    for (const { 0: word, index } of node.data.matchAll(SHORT_WORD)) {
      const [first, second] = linesOf(node, index, index + word.length);
      if (second && second.top > first.top + 2) return "has a word broken in two";
    }
  }

  function* inside(root) {
    styles = new Map();
    for (const node of texts(root)) {
      const lines = linesOf(node);
      const fault = spill(node.parentElement, lines) ?? squeeze(node, lines);
      if (fault) yield [`${nameOf(node.parentElement)} ${fault}`, sample(node)];
    }
    for (const control of all("button, input, select, textarea, img", root)) {
      if (!control.checkVisibility() || !isDrawn(control.parentElement)) continue;
      if (["fixed", "absolute"].includes(style(control).position)) continue;
      const box = control.getBoundingClientRect();
      const fault = box.width < 24 ? "is too thin to tap" : spill(control.parentElement, [box]);
      if (fault) yield [`${nameOf(control)} ${fault}`, control.name];
    }
  }

  function isInReach(element, width, height) {
    // What has just moved ignores taps for a moment, and that isn't being hidden.
    for (const each of all("[data-ui-resting]")) delete each.dataset.uiResting;
    const box = element.getBoundingClientRect();
    const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return box.right <= width + 1 && box.bottom <= height + 1 && element.contains(onTop);
  }

  function* wholePage(width, height) {
    if (document.documentElement.scrollWidth > width) yield ["The page is too wide", ""];
    for (const each of all(".tabs a:not([hidden]), .me, #bell")) {
      if (!isInReach(each, width, height)) yield [`${nameOf(each)} is hidden`, each.innerText];
    }
    if (document.querySelector("header.top").offsetHeight > height / 3) {
      yield ["The header takes over a third of the screen", ""];
    }
    scrollTo(0, document.documentElement.scrollHeight);
    const end = document.querySelector(".tab:not([hidden])").getBoundingClientRect().bottom;
    for (const cover of all("#banners .notice, .tabs")) {
      const { top, width: across } = cover.getBoundingClientRect();
      if (across > 200 && end > top + 1) yield [`The page ends under ${nameOf(cover)}`, ""];
    }
    scrollTo(0, 0);
  }

  const unfold = (root) => {
    for (const each of all("details", root)) each.open = true;
  };
  const once = (target, event) =>
    new Promise((heard) => target.addEventListener(event, heard, { once: true }));

  function* dialogFaults(dialog, width, height) {
    unfold(dialog);
    yield* inside(dialog);
    const close = dialog.querySelector(".close");
    if (!isInReach(close, width, height)) yield [`${dialog.id} can't be closed`, ""];
  }

  // Most panels are the same from one moment to the next.
  const measured = new Set();
  function isNew(part) {
    unfold(part);
    return !measured.has(part.outerHTML) && Boolean(measured.add(part.outerHTML));
  }

  // Each fault is [what, where, a sample of the text].
  async function ofSeat({ width, height, links }) {
    const found = [];
    const note = (where, faults) => {
      for (const [what, sample] of faults) found.push([what, where, sample]);
    };
    for (const link of all(".tabs a")) {
      const tab = document.getElementById(`tab-${link.hash.slice(1)}`);
      const feed = tab.querySelector("[data-feeds][action*='/log/']");
      const isFed = feed && links.includes(feed.getAttribute("action"));
      const fresh = all(".panel", tab).filter((each) => isNew(each) || isFed);
      if (!fresh.length) continue;
      const shown = once(window, "hashchange");
      if (location.hash !== link.hash) {
        location.hash = link.hash;
        await shown;
      }
      if (isFed) await once(document, "looked-up");
      note(link.hash, [...fresh.flatMap((each) => [...inside(each)]), ...wholePage(width, height)]);
    }
    for (const part of all("header.top, .tabs, #banners, main > :not(.tab)").filter(isNew)) {
      note("every tab", inside(part));
    }
    const { open } = await import("/static/js/lookups.js");
    const [lookup, menu] = all("#lookup, #menu");
    for (const link of links) {
      await open(link);
      note(link, dialogFaults(lookup, width, height));
    }
    if (lookup.open) lookup.close();
    if (isNew(menu)) {
      menu.showModal();
      note("the menu", dialogFaults(menu, width, height));
      menu.close();
    }
    return found;
  }

  // The projector's lines of text that haven't been wholly in view at any call so far.
  const seen = new Map();
  function unseen() {
    const screen = new DOMRect(0, 0, innerWidth, innerHeight);
    const missed = [...texts(document.body)].filter((node) => {
      const boxes = [...around(node.parentElement)];
      if (node.parentElement.closest(".trails")) return false;
      const frames = boxes.filter((box) => style(box).overflowX !== "visible" && !isShortened(box));
      const edges = [screen, ...frames.map((box) => box.getBoundingClientRect())];
      const first = node.data.search(/\S/);
      const lines = boxes.some(isShortened) ? linesOf(node, first, first + 1) : linesOf(node);
      const shown = seen.get(node) ?? seen.set(node, new Set()).get(node);
      lines.forEach((line, n) => {
        if (!edges.some((box) => isBeside(line, box) || isBeyond(line, box))) shown.add(n);
      });
      return shown.size < lines.length;
    });
    return missed.map((node) => [`${nameOf(node.parentElement)} is never shown`, "", sample(node)]);
  }

  const ofProjector = () => [...inside(document.body)].map(([what, sample]) => [what, "", sample]);

  const pushed = new Map();
  async function push(html) {
    const page = new DOMParser().parseFromString(html, "text/html");
    for (const { id, innerHTML: text } of all("[id^=panel-]", page)) {
      const target = document.getElementById(id);
      if (pushed.get(id) === text) continue;
      pushed.set(id, text);
      if (target.querySelector("[hx-morph-skip]")) {
        await htmx.swap({ sourceElement: target, target, swap: "innerMorph", text });
      } else target.innerHTML = text;
    }
    const { draw, setServerTime } = await import("/static/js/clock.js");
    setServerTime(Number(page.body.dataset.now), 0);
    draw();
    document.dispatchEvent(new Event("pushed"));
    seen.clear();
  }

  window.faults = { push, ofSeat, ofProjector, unseen };
})();
