// Countdowns, and when to chime. Times are the server's: this device's own clock may be anything.

import { play } from "./sound.js";

let offset = Number(document.body.dataset.now) - Date.now();
let phase = document.getElementById("clock").dataset.phase;
let wasAtZero = null;

export function setServerTime(now, roundTrip) {
  offset = now + roundTrip / 2 - Date.now();
}

// A hall's phase may run to hours. A campaign's runs to weeks.
function minutes(seconds) {
  const hours = Math.floor(seconds / 3600);
  if (hours >= 48) return `${Math.floor(hours / 24)}d`;
  if (hours >= 10) return `${hours}h`;
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function draw() {
  const now = Date.now() + offset;
  const clock = document.getElementById("clock");
  const { speed } = clock.dataset;
  for (const element of document.querySelectorAll(".countdown")) {
    const { ends, since, left } = element.dataset;
    const span = ends ? (ends - now) * speed : since ? (now - since) * speed : left;
    const seconds = Math.max(0, Math.ceil(span / 1000));
    show(element, minutes(seconds));
    element.toggleAttribute("data-ui-late", Boolean(since ? seconds > 30 : ends && seconds <= 10));
  }
  for (const element of document.querySelectorAll("time[data-at]:empty")) {
    show(
      element,
      new Date(Number(element.dataset.at)).toLocaleTimeString([], { timeStyle: "short" }),
    );
  }

  // A held phase doesn't change at the bell, but the bell still rings.
  const atZero = clock.firstElementChild.textContent === "0:00";
  const heldBell = atZero && wasAtZero === false && "holds" in clock.dataset;
  if (clock.dataset.phase !== phase || heldBell) play("chime");
  [phase, wasAtZero] = [clock.dataset.phase, atZero];
}

setInterval(draw, 200);
draw();
