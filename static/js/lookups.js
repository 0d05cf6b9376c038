// Panels that are fetched on demand: the dialog, and the filtered log. Both follow the game.

import { draw } from "./clock.js";
import { tell } from "./taps.js";

const dialog = document.getElementById("lookup");
const body = document.getElementById("lookup-body");
const sources = new Map();
// One marked data-resumes has work in its query. A reload opens it again, and it is taken up
// where it was closed, for as long as that mark's value stays the same.
const WORK = `work ${location.pathname}${location.search}`;
const WAS_OPEN = `${WORK} was open`;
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

const workMark = () => body.querySelector("[data-resumes]")?.dataset.resumes;

async function resume(url) {
  const work = JSON.parse(sessionStorage[WORK] ?? "null");
  const [path, asked] = url.split("?");
  if (!work?.url.startsWith(`${path}?`)) return false;
  const query = new URLSearchParams(work.url.split("?")[1]);
  for (const [name, value] of new URLSearchParams(asked)) query.set(name, value);
  sources.set(body, `${path}?${query}`);
  return (await load(body)) && workMark() === work.mark;
}

async function fill(url) {
  if (!dialog.open) {
    body.replaceChildren();
    if (await resume(url)) return true;
  }
  sources.set(body, url);
  return load(body);
}

export async function open(url) {
  if (await fill(url)) {
    const mark = workMark();
    if (mark) sessionStorage[WORK] = JSON.stringify({ url: sources.get(body), mark });
    sessionStorage[WAS_OPEN] = mark ? url.split("?")[0] : "";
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
  if (sources.get(body) !== url) return;
  if (workMark()) delete sessionStorage[WORK];
  dialog.close();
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
dialog.addEventListener("close", () => delete sessionStorage[WAS_OPEN]);
if (sessionStorage[WAS_OPEN]) open(sessionStorage[WAS_OPEN]);
