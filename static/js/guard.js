// A tap must land on what the player was looking at. Two things stop one that wouldn't:
// - For a moment after a tap, the spot that it touched takes no other. That is its echo.
// - A control that has just been used, appeared, moved or changed its meaning rests for a moment.
// A keyboard aims at a control and not at a spot, so only use or a change of meaning stops it.

import { topDialog } from "./dialogs.js";
import { orderOf } from "./orders.js";
import { tell } from "./taps.js";

const MOMENT = 550;
const ECHO_RADIUS = 32;
// A control that moves less than this is still under the thumb.
const SLACK = 8;
const EXCUSED_FOR = 3000;
const CONTROLS = "button, a[href], summary";
const QUICK = "[data-quick], [data-step], [data-fill]:not([data-submit]), [data-item], .tabs a";
const COVERS = "dialog[open], .offline:not([hidden]), #banners [data-ui-shown], .note:has(button)";
const EVERYWHERE = { left: -Infinity, top: -Infinity, right: Infinity, bottom: Infinity };

const root = document.documentElement;
const rests = new Map();
let covers = new Map();
let echo = null;
let press = null;
let excused = null;

const boxOf = (element) => element.getBoundingClientRect();
const overlap = (a, b) =>
  a.left <= b.right && b.left <= a.right && a.top <= b.bottom && b.top <= a.bottom;
const together = (a, b) => Math.abs(a.left - b.left) < SLACK && Math.abs(a.top - b.top) < SLACK;
const isGuarded = (control) => Boolean(control) && !control.closest(QUICK);

export function meaningOf(control) {
  const order = orderOf(control);
  if (order) return JSON.stringify([order.name, order.fields]);
  const { open, link, show, item } = control.dataset;
  // Without its digits, which may be a countdown's.
  const words = () =>
    control.getAttribute("aria-label") ?? control.textContent.replace(/[\d:]/g, "");
  return open ?? link ?? show ?? item ?? control.href ?? words();
}

export function controlsIn(scope) {
  const folded = "details:not([open]) > :not(summary)";
  const shown = (each) => !each.disabled && !each.closest(folded) && boxOf(each).height > 0;
  return [...scope.querySelectorAll(CONTROLS)].filter(shown);
}

function withinReach() {
  const screen = { left: 0, top: 0, right: innerWidth, bottom: innerHeight };
  const controls = controlsIn(topDialog() ?? document.body);
  return controls.filter((each) => isGuarded(each) && overlap(boxOf(each), screen));
}

// Why is "moved", "changed" or "used". A move doesn't hide a graver reason.
function rest(control, why = "moved") {
  const earlier = rests.get(control);
  clearTimeout(earlier?.timer);
  const timer = setTimeout(wake, MOMENT, control);
  rests.set(control, { why: why === "moved" ? (earlier?.why ?? why) : why, timer });
  control.toggleAttribute("data-ui-resting", true);
}

function wake(control) {
  clearTimeout(rests.get(control)?.timer);
  rests.delete(control);
  control.removeAttribute("data-ui-resting");
}

export function survey() {
  return withinReach().map((control) => ({
    control,
    meaning: meaningOf(control),
    box: boxOf(control),
  }));
}

// By meaning and not by element: a push reuses one offer's button for another.
export function restWhatChanged(before) {
  for (const { control, meaning, box } of survey()) {
    const alike = before.filter((each) => each.meaning === meaning);
    const steady = alike.find((each) => together(each.box, box));
    const itself = before.find((each) => each.control === control);
    if (itself && itself.meaning !== meaning && !steady) rest(control, "changed");
    else if (!steady && !(alike.length && excused?.meaning === meaning)) rest(control);
    else if (steady && steady.control !== control && rests.has(steady.control)) rest(control);
  }
}

// A dialog, banner or note that comes or goes changes what is under the thumb as a push does.
function restAroundCovers() {
  const areaOf = (cover) => (cover.matches("dialog, .offline") ? EVERYWHERE : boxOf(cover));
  const now = new Map(
    [...document.querySelectorAll(COVERS)].map((cover) => [cover, areaOf(cover)]),
  );
  const onlyIn = (one, other) =>
    [...one].filter(([cover, area]) => other.get(cover)?.top !== area.top);
  const [come, gone] = [onlyIn(now, covers), onlyIn(covers, now)];
  covers = now;
  if (!come.length && !gone.length) return;
  for (const control of withinReach()) {
    const covered = ([cover, area]) => area === EVERYWHERE || cover.contains(control);
    if (come.some(covered) || gone.some(([, area]) => overlap(area, boxOf(control)))) rest(control);
  }
  // For its backdrop.
  for (const [cover] of come) if (cover.matches("dialog")) rest(cover);
}

function startEcho({ x, y }) {
  clearTimeout(echo?.timer);
  echo = { x, y, timer: setTimeout(endEcho, MOMENT) };
  root.style.setProperty("--echo", `${y - ECHO_RADIUS}px auto auto ${x - ECHO_RADIUS}px`);
  root.toggleAttribute("data-ui-echo", true);
}

function endEcho() {
  echo = null;
  root.removeAttribute("data-ui-echo");
}

// By position: a tap falls through a resting control, and a phone would give it to a neighbour.
export function restingAt(x, y) {
  const beneath = document.elementFromPoint(x, y);
  const point = { left: x, right: x, top: y, bottom: y };
  const isThere = (each) => !each.matches("dialog") && overlap(boxOf(each), point);
  return [...rests.keys()].find((each) => beneath?.contains(each) && isThere(each));
}

function explain() {
  tell("ignored", "ignored", "That just changed. Look, then tap again.");
}

// Whoever has been stopped once gets their next tap, however restless the page.
function excuse(control) {
  clearTimeout(excused?.timer);
  excused = { meaning: meaningOf(control), timer: setTimeout(() => (excused = null), EXCUSED_FOR) };
}

function stopsKey(control) {
  const why = rests.get(control)?.why;
  if (!["changed", "used"].includes(why) || !orderOf(control)) return false;
  if (why === "changed") explain();
  return true;
}

function stopsTap(target, control) {
  if (press.echoes || press.resting) return true;
  if (target.matches("dialog") && !press.meaning)
    return press.target !== target || rests.has(target);
  // A push may come between the finger going down and coming up.
  if (!press.meaning || (control && meaningOf(control) === press.meaning)) return false;
  if (rests.has(press.control) || !press.control.isConnected) {
    explain();
    startEcho(press);
  }
  return true;
}

function onDown({ clientX: x, clientY: y, target }) {
  const echoes = echo !== null && Math.hypot(x - echo.x, y - echo.y) < ECHO_RADIUS;
  const control = target.closest(CONTROLS);
  const meaning = isGuarded(control) ? meaningOf(control) : null;
  press = { x, y, target, control, meaning, echoes, resting: !echoes && restingAt(x, y) };
}

// Not on the click: Safari sends none for a tap that falls through to plain text.
function onUp() {
  if (!press?.resting || rests.get(press.resting)?.why === "used") return;
  explain();
  excuse(press.resting);
  startEcho(press);
}

function onClick(event) {
  const { target } = event;
  const control = target.closest(CONTROLS);
  const tapped = press !== null && event.detail > 0;
  if (tapped ? stopsTap(target, control) : stopsKey(control)) {
    event.preventDefault();
    event.stopImmediatePropagation();
  } else if (isGuarded(control) || target.matches("dialog")) {
    if (control) rest(control, "used");
    if (tapped) startEcho(press);
  }
  press = null;
}

const first = (type, listener) => document.addEventListener(type, listener, { capture: true });
first("pointerdown", onDown);
first("pointerup", onUp);
first("pointercancel", () => (press = null));
first("mousedown", (event) => (press?.echoes || press?.resting) && event.preventDefault());
first("click", onClick);
first("keydown", (event) => {
  if (event.repeat && event.key === "Enter" && !event.target.matches("textarea"))
    event.preventDefault();
});
// Sending a form again after changing it is no double tap.
first("input", ({ target }) => {
  for (const [control, { why }] of rests)
    if (why === "used" && target.form?.contains(control)) wake(control);
});

const observer = new MutationObserver(restAroundCovers);
for (const each of document.querySelectorAll("#banners, #tray, .offline")) {
  observer.observe(each, {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "data-ui-shown"],
  });
}
document.addEventListener("layered", restAroundCovers);
