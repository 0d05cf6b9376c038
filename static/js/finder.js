// Control's search, filter and pinned teams. The server narrows every long list by them.

import { see } from "./live.js";
import { open } from "./lookups.js";

const TYPING = 80;
const STORE = `finder-${document.body.dataset.seat}`;

const all = (selector) => [...document.querySelectorAll(selector)];
const asked = { find: "", show: "", pins: "", ...JSON.parse(localStorage[STORE] ?? "{}") };
let asking = null;

function fillIn() {
  for (const field of all(".finder [name]")) {
    if (field.value !== asked[field.name]) field.value = asked[field.name];
    if (field.selectedIndex === -1) field.value = "";
  }
  for (const box of all("[data-pin]")) box.checked = asked.pins.split(" ").includes(box.value);
}

function ask(changes) {
  Object.assign(asked, { brief: "1" }, changes);
  localStorage[STORE] = JSON.stringify({ show: asked.show, pins: asked.pins });
  // Not for each letter of a word that is being typed.
  clearTimeout(asking);
  asking = setTimeout(see, "find" in changes ? TYPING : 0, asked);
  fillIn();
}

function pin(boxes) {
  const pins = boxes.map((each) => each.value).join(" ");
  ask({ pins, find: "", show: pins ? "pinned" : "" });
}

document.addEventListener("input", ({ target }) => {
  if (target.matches("[data-pin]")) pin(all("[data-pin]:checked"));
  if (target.matches(".finder input")) ask({ find: target.value });
  if (!target.matches(".finder select")) return;
  if (target.value === "pinned" && !asked.pins) {
    fillIn();
    open("lookup/pins/");
  } else ask({ show: target.value, find: "" });
});

document.addEventListener("click", ({ target }) => {
  if (target.closest("[data-widen]")) ask({ brief: "" });
  if (target.closest("[data-shorten]")) ask({});
  if (target.closest(".finder [data-clear]")) ask(asked.find ? { find: "" } : { show: "" });
  if (target.closest("[data-unpin]")) pin([]);
});

for (const type of ["pushed", "looked-up"]) document.addEventListener(type, fillIn);
ask({});
