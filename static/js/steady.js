// Round every push: keeps what the player is looking at where it was, shows a new stage, and has the
// guard rest whatever moved all the same. Safari has no scroll anchoring, and no browser's knows
// what is being used, or works at the top of the page.

import { controlsIn, meaningOf, restingAt, restWhatChanged, survey } from "./guard.js";
import { room, showNewStage } from "./stage.js";

const IN_USE_FOR = 10_000;
let touched = { element: null, at: 0 };
let before = null;

const topOf = (element) => element.getBoundingClientRect().top;
const isControl = (element) => element.matches("button, a, summary");

// A push reuses elements for other things, so an anchor is known again by what it says or does.
function identityOf(element) {
  if (isControl(element)) return meaningOf(element);
  return (
    element.getAttribute("id") ??
    element.name ??
    (element.matches(".engaged, [data-stage]") || element.textContent)
  );
}

// Best first. At the very top, with nothing in use, news may push the page down to be seen.
function anchorsIn({ scope, scroller, band }) {
  const inView = (element) => {
    const { top, bottom, height } = element.getBoundingClientRect();
    return height > 0 && bottom > band.top && top < band.bottom;
  };
  const typing =
    document.activeElement?.matches("input, textarea, select") && document.activeElement;
  const inUse = [performance.now() - touched.at < IN_USE_FOR && touched.element, typing];
  const stages = [...scope.querySelectorAll("[data-stage], .engaged")];
  const others =
    scroller.scrollTop > 0 ? [controlsIn(scope), [...scope.querySelectorAll("h2, h3, p")]] : [];
  return [inUse, stages.flatMap(controlsIn), stages, ...others]
    .flatMap((group) =>
      group.filter((each) => each && scope.contains(each) && inView(each)).slice(0, 8),
    )
    .map((element) => ({ element, identity: identityOf(element), top: topOf(element) }));
}

function findAgain({ element, identity }, scope) {
  if (element.offsetParent && identityOf(element) === identity) return element;
  const kin = isControl(element)
    ? controlsIn(scope)
    : [...scope.querySelectorAll(element.localName)];
  const alike = kin.filter((each) => each.offsetParent && identityOf(each) === identity);
  return alike.length === 1 ? alike[0] : null;
}

function hold({ scope, scroller, anchors }) {
  for (const anchor of anchors) {
    const element = findAgain(anchor, scope);
    if (!element) continue;
    const drift = topOf(element) - anchor.top;
    // Even a scroll of nothing stops a flick on an iPhone.
    if (Math.abs(drift) >= 1) scroller.scrollBy(0, drift);
    return;
  }
}

function panes() {
  const tab = document.querySelector(".tab:not([hidden])");
  const sheets = [...document.querySelectorAll("dialog[open] > .stack")];
  return [
    { scope: tab, scroller: document.scrollingElement, band: room() },
    ...sheets.map((sheet) => ({
      scope: sheet,
      scroller: sheet,
      band: sheet.getBoundingClientRect(),
    })),
  ];
}

function afterwards() {
  if (!before) return;
  before.panes.forEach(hold);
  showNewStage();
  restWhatChanged(before.controls);
  before = null;
}

document.addEventListener("pointerdown", ({ target, clientX, clientY }) => {
  const element = restingAt(clientX, clientY) ?? target.closest("button, a, summary, input");
  if (element) touched = { element, at: performance.now() };
});
document.addEventListener("htmx:before:swap", () => {
  before = {
    controls: survey(),
    panes: panes().map((pane) => ({ ...pane, anchors: anchorsIn(pane) })),
  };
});
// Once every other listener has had its say on the page.
for (const type of ["pushed", "looked-up"])
  document.addEventListener(type, () => queueMicrotask(afterwards));
