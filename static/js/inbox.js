// Unread marks, and the strip of banners that floats over the page, one at a time.

import { pause } from "./live.js";
import { open } from "./lookups.js";
import { play } from "./sound.js";
import { tell } from "./taps.js";

const SHOWN_FOR = 8000;
const TAB_PATIENCE = 1000;
const MOST_REMEMBERED = 2000;
const STORE = `read-${document.body.dataset.for ?? document.body.dataset.seat}`;

const all = (selector) => [...document.querySelectorAll(selector)];
const strip = document.getElementById("banners");
const read = new Set(JSON.parse(localStorage[STORE] ?? "[]"));
// Banners that have had their moment, or that were put off. They stay unread.
const passed = new Set();
const announced = new Set();
let heard = null;
let showing = { id: null, since: 0 };

function markRead(ids) {
  if (ids.every((id) => read.has(id))) return;
  for (const id of ids) read.add(id);
  localStorage[STORE] = JSON.stringify([...read].slice(-MOST_REMEMBERED));
}

// A link is "TAB", "TAB/ELEMENT" or the address of a lookup.
function targetOf(link) {
  const [tab, id] = link.split("/");
  return { tab, element: document.getElementById(id ?? "") };
}

function isInView(link) {
  const { tab, element } = targetOf(link);
  const box = (element ?? document.getElementById(`tab-${tab}`))?.getBoundingClientRect();
  const top = document.querySelector("header.top").offsetHeight;
  return box?.height > 0 && box.bottom > top + 40 && box.top < innerHeight - 160;
}

async function openTabOf(link) {
  const { tab, element } = targetOf(link);
  const hash = `#${element?.closest(".tab")?.id.slice("tab-".length) ?? tab}`;
  if (location.hash === hash) return;
  location.hash = hash;
  await new Promise((shown) => addEventListener("hashchange", shown, { once: true }));
}

async function go(link) {
  if (link.startsWith("lookup/")) return open(link);
  const dialog = document.getElementById("lookup");
  if (dialog.open) await closing(dialog);
  await openTabOf(link);
  // A tab that was out of view may be a moment behind.
  const until = performance.now() + TAB_PATIENCE;
  while (link.includes("/") && !targetOf(link).element && performance.now() < until)
    await pause(50);
  await openTabOf(link);
  const { element } = targetOf(link);
  if (!element && link.includes("/")) tell("gone", "ignored", "That is no longer on your page.");
  if (!element) return;
  for (const folded of all("details")) if (folded.contains(element)) folded.open = true;
  const top = document.querySelector("header.top").offsetHeight;
  scrollBy(0, element.getBoundingClientRect().top - top - 8);
}

function closing(dialog) {
  return new Promise((closed) => {
    dialog.addEventListener("close", () => setTimeout(closed, 50), { once: true });
    dialog.close();
  });
}

function wanted(banner) {
  // Nothing lies for long over something that the player is in the middle of.
  const busy = all(".engaged").some((each) => each.offsetParent);
  if (passed.has(banner.id) || (busy && announced.has(banner.id))) return false;
  return "wait" in banner.dataset ? !isInView(banner.dataset.wait) : !read.has(idOf(banner));
}

const idOf = (banner) => banner.dataset.notice || banner.id;

function update() {
  const bell = document.getElementById("bell");
  const unread = bell?.dataset.ids.split(" ").filter((id) => id && !read.has(id)).length;
  bell?.toggleAttribute("data-ui-unread", unread > 0);
  if (unread) bell.dataset.uiUnread = unread > 9 ? "9+" : unread;
  for (const notice of all(".tab [data-notice]")) {
    notice.toggleAttribute("data-ui-read", read.has(idOf(notice)));
  }

  const banners = all("#banners .notice");
  // An announcement gets a moment even ahead of a wait, which may stand for a whole phase.
  const isNews = (each) => "stays" in each.dataset && !announced.has(each.id) && wanted(each);
  const first = banners.find(isNews) ?? banners.find(wanted);
  for (const banner of banners) banner.toggleAttribute("data-ui-shown", banner === first);
  if (first?.id !== showing.id || document.hidden) showing = { id: first?.id, since: Date.now() };
  const stays = first && ("wait" in first.dataset || "stays" in first.dataset);
  if (first && Date.now() - showing.since > SHOWN_FOR) (stays ? announced : passed).add(first.id);
}

function listen() {
  const waits = all("#banners [data-wait]").map((each) => each.id);
  if (heard && waits.some((id) => !heard.includes(id))) play("call");
  for (const id of heard ?? []) {
    if (waits.includes(id)) continue;
    passed.delete(id);
    announced.delete(id);
  }
  heard = waits;
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("button, a")?.dataset ?? {};
  const banner = target.closest("[data-notice], [data-wait]");
  if ("later" in data) passed.add(banner.id);
  else if (banner && "notice" in banner.dataset && ("read" in data || data.link)) {
    markRead([idOf(banner)]);
  }
  if (data.link) go(data.link);
  update();
});

// What was unread as the inbox opened keeps its mark until the inbox is closed.
document.addEventListener("looked-up", () => {
  const letters = all("#lookup [data-letter]");
  for (const each of letters) if (!read.has(each.dataset.letter)) each.dataset.uiUnread = "";
  markRead(letters.map((each) => each.dataset.letter));
  update();
});

document.addEventListener("pushed", () => {
  listen();
  update();
});
addEventListener("hashchange", () => setTimeout(update));
setInterval(update, 500);
strip.hidden = false;
listen();
update();
