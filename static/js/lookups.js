// Panels that are fetched on demand: the dialog, and the filtered log. Both follow the game.

import { draw } from "./clock.js";
import { tell } from "./taps.js";

const dialog = document.getElementById("lookup");
const body = document.getElementById("lookup-body");
const sources = new Map();
// One marked data-resumes has work in its query, so a reload opens it again.
const RESUME = `lookup ${location.pathname}${location.search}`;
let refreshing = null;

async function load(target) {
  const url = sources.get(target);
  const response = await fetch(url).catch(() => null);
  const text = await response?.text().catch(() => null);
  if (!response?.ok || text === null || sources.get(target) !== url) return false;
  await htmx.swap({ sourceElement: target, target, swap: "innerMorph", text });
  draw();
  document.dispatchEvent(new Event("looked-up"));
  return true;
}

export async function open(url) {
  sources.set(body, url);
  if (!dialog.open) body.replaceChildren();
  if (await load(body)) {
    if (body.querySelector("[data-resumes]")) sessionStorage[RESUME] = url;
    else delete sessionStorage[RESUME];
    if (!dialog.open) {
      dialog.showModal();
      body.scrollTo(0, 0);
    }
  } else if (sources.get(body) === url) {
    tell("lookup", "refused", "That didn’t load. Check the Wi-Fi and try again.");
  }
}

// The address of the lookup that an element is in, if it is in the dialog.
export const lookupOf = (element) => body.contains(element) && sources.get(body);

export function close(url) {
  if (sources.get(body) === url) dialog.close();
}

export function feed(form, submitter) {
  const query = new URLSearchParams(new FormData(form));
  if (submitter?.name) query.set(submitter.name, submitter.value);
  follow(document.getElementById(form.dataset.feeds), `${form.getAttribute("action")}?${query}`);
}

export function follow(target, url) {
  for (const old of sources.keys()) if (!old.isConnected) sources.delete(old);
  sources.set(target, url);
  load(target);
}

// One marked data-still is a question. It stays as it was asked, until its answer is refused.
const isStill = (target) => target.querySelector("[data-still]") !== null;

export function refresh() {
  if (refreshing) return;
  refreshing = setTimeout(async () => {
    refreshing = null;
    for (const target of sources.keys()) if (target.offsetParent && !isStill(target)) load(target);
  }, 150);
}

export function askAgain() {
  if (dialog.open && isStill(body)) load(body);
}

document.addEventListener("pushed", refresh);
dialog.addEventListener("close", () => delete sessionStorage[RESUME]);
if (sessionStorage[RESUME]) open(sessionStorage[RESUME]);
