// What taps do. The markup says it all in data attributes; no rule of any game is here.

import { forget } from "./drafts.js";
import { askAgain, feed, open, refresh } from "./lookups.js";
import "./sets.js";
import { showNewStage } from "./stage.js";
import { raiseTray, send } from "./taps.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const scrolls = {};
let tab = null;

function showTab() {
  const wanted = document.getElementById(`tab-${location.hash.slice(1)}`) ?? all(".tab")[0];
  if (tab) scrolls[tab.id] = scrollY;
  tab = wanted;
  for (const each of all(".tab")) each.hidden = each !== tab;
  for (const link of all(".tabs a")) link.setAttribute("aria-current", tab.id === `tab-${link.hash.slice(1)}`);
  for (const form of tab.querySelectorAll("[data-feeds]")) feed(form);
  scrollTo(0, scrolls[tab.id] ?? 0);
  showNewStage();
}

function markUp() {
  for (const link of all(".tabs a")) {
    link.toggleAttribute("data-ui-urgent", Boolean(document.querySelector(`#tab-${link.hash.slice(1)} [data-urgent]`)));
  }
  // Every seat is sent the same list of payees.
  for (const own of all(`#payee-${document.body.dataset.purse}`)) own.hidden = own.disabled = true;
}

function confirmed(question) {
  const dialog = document.getElementById("confirm");
  document.getElementById("confirm-text").textContent = question;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

// A question may quote the sum of its form's numbers, and what that leaves of data-budget.
function withSums(question, form) {
  if (!form) return question;
  const numbers = [...form.querySelectorAll("input[type=number]:enabled")];
  const total = numbers.reduce((sum, input) => sum + Number(input.value), 0);
  return question.replaceAll("{total}", total).replaceAll("{left}", form.dataset.budget - total);
}

// Inputs named "x[]" are gathered into the list x.
function inputsOf(form) {
  const fields = {};
  for (const { name, value, type, checked, disabled, dataset } of form.querySelectorAll("input[name], select[name], textarea[name]")) {
    if (value === "" || disabled || (["checkbox", "radio"].includes(type) && !checked)) continue;
    if (name.endsWith("[]")) (fields[name.slice(0, -2)] ??= []).push(dataset.key ? `${dataset.key}=${value}` : value);
    else fields[name] = type === "checkbox" || value;
  }
  return fields;
}

// Only Control's page has this. It lets the server refuse to overwrite what they haven't seen.
const latestEntry = () => document.querySelector("[data-latest]")?.dataset.latest;

const withoutBlanks = (fields) => Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== ""));

async function give(source, button) {
  // Read now: a push may change the button while a question is up.
  // A form's second button may give another command with the same inputs.
  const { do: name, with: fixed, confirm, close, reset, go } = { ...source.dataset, ...button.dataset };
  const fields = { ...(source.elements ? inputsOf(source) : {}), ...withoutBlanks(JSON.parse(fixed)) };
  if (document.body.dataset.for) fields._for = document.body.dataset.for;
  const seen = source.dataset.uiSeen ?? latestEntry();
  delete source.dataset.uiSeen;
  const label = (button.getAttribute("aria-label") ?? button.innerText).split("\n")[0].trim();
  if (confirm && !(await confirmed(withSums(confirm, button.form)))) return;
  button.setAttribute("aria-busy", "true");
  const accepted = await send(name, fields, seen, label, () => {
    if (go) location.assign(go);
    if (source.dataset.keep) forget(source);
    if (reset !== undefined) source.reset();
    if (close !== undefined) document.getElementById("lookup").close();
    refresh();
  });
  if (!accepted) askAgain();
  button.removeAttribute("aria-busy");
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog") && target.id !== "confirm") return target.close();
  const button = target.closest("button, a");
  if (!button) return;
  const data = button.dataset;
  if (data.do && !(button.form?.dataset.do && button.type === "submit")) give(button, button);
  if (data.open) open(data.open);
  if (data.show) document.getElementById(data.show).showModal();
  if ("dismiss" in data) button.closest("dialog").close();
  if (data.step) button.parentElement.querySelector("input").stepUp(Number(data.step));
  if (data.fill) button.form.elements[data.fill].value = button.value;
  if ("submit" in data) button.form.requestSubmit();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.do) give(form, event.submitter ?? form.querySelector("button:not([type])"));
  else if (form.dataset.feeds) feed(form, event.submitter);
  else return;
  event.preventDefault();
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.feeds) feed(target.form);
  if (target.form?.dataset.do && latestEntry()) target.form.dataset.uiSeen ??= latestEntry();
  if (target.dataset.opens) open(target.dataset.opens + target.value);
});
document.addEventListener("close", raiseTray, true);
document.addEventListener("pushed", () => (markUp(), showNewStage()));
addEventListener("hashchange", showTab);

const sound = document.getElementById("sound");
sound.checked = !localStorage.quiet;
sound.onchange = () => (localStorage.quiet = sound.checked ? "" : "yes");

history.scrollRestoration = "manual";
showTab();
markUp();
