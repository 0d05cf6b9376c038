// Brings each new step into view. An element marked data-stage="KEY" is a step; a new KEY is the
// next one. What is marked data-focus inside it matters more than its top. One marked data-gently
// comes in at the foot of the screen, so that what is above it stays in view.

const MARGIN = 8;
// By tab, so that a step which began on a hidden tab is still new when that tab is opened.
const shown = new WeakMap();

const boxOf = (element) => element.getBoundingClientRect();

// The band of the screen that nothing is pinned over.
export function room() {
  const covers = [...document.querySelectorAll(".tabs, #banners")].map(boxOf);
  const below = covers.filter((box) => box.height > 0 && box.top > innerHeight / 2);
  return {
    top: boxOf(document.querySelector("header.top")).bottom,
    bottom: Math.min(innerHeight, ...below.map((box) => box.top)),
  };
}

function bringIntoView(stage) {
  const [top, bottom] = [room().top + MARGIN, room().bottom - MARGIN];
  const whole = boxOf(stage);
  const marked = [...stage.querySelectorAll("[data-focus]")].find((each) => each.offsetParent);
  const focus = marked ? boxOf(marked) : whole;
  if (whole.top >= top && focus.bottom <= bottom) return;
  const toItsTop = whole.top - top;
  const least = "gently" in stage.dataset ? -Infinity : toItsTop;
  scrollBy(0, Math.min(Math.max(least, focus.bottom - bottom), focus.top - top));
}

export function showNewStage() {
  const tab = document.querySelector(".tab:not([hidden])");
  const stages = [...tab.querySelectorAll("[data-stage]")].filter((each) => each.offsetParent);
  const fresh = stages.find((each) => !shown.get(tab)?.includes(each.dataset.stage));
  shown.set(
    tab,
    stages.map((each) => each.dataset.stage),
  );
  if (fresh) bringIntoView(fresh);
}
