// What has been typed into a form and not yet accepted is a draft. It is marked as unsaved, and put
// back after each push, which may have rebuilt its form or turned it into its neighbour.
// In a form marked data-keep it also outlives a closed dialog and a reload.

import { fieldsIn, isTick, subjectOf } from "./orders.js";

const KEPT = `draft-${document.body.dataset.for ?? document.body.dataset.seat}-`;

// By form and then by field: { value, original, words }. The original is what the server had.
const drafts = new Map();
// The same, for what has been accepted and the page has yet to be pushed.
const accepted = new Map();
let caret = null;

// Elements come and go, so forms and fields go by names. Namesakes are numbered.
function byName(elements, nameOf) {
  const [named, counts] = [new Map(), new Map()];
  for (const element of elements) {
    const name = nameOf(element);
    const count = counts.get(name) ?? 0;
    counts.set(name, count + 1);
    named.set(count ? `${name} ${count}` : name, element);
  }
  return named;
}

function forms() {
  return byName(document.querySelectorAll("form[data-do]"), (form) =>
    form.dataset.keep
      ? KEPT + form.dataset.keep
      : (form.getAttribute("id") ?? subjectOf(form.dataset)),
  );
}

function fields(form) {
  const inList = (field) => (field.name.endsWith("[]") ? field.getAttribute("aria-label") : "");
  const shown = fieldsIn(form).filter((field) => field.type !== "hidden");
  return byName(shown, (field) => `${field.name} ${isTick(field) ? field.value : inList(field)}`);
}

const nameIn = (named, element) => [...named].find(([, each]) => each === element)?.[0];
const typedIn = (field) => (isTick(field) ? field.checked : field.value);
const only = (draft, test) =>
  Object.fromEntries(Object.entries(draft).filter(([key, it]) => test(it, key)));

function originalOf(field) {
  if (!field.options) return isTick(field) ? field.defaultChecked : field.defaultValue;
  const options = [...field.options];
  const chosen =
    options.find((each) => each.defaultSelected) ?? options.find((each) => !each.disabled);
  return chosen?.value ?? "";
}

function read(name) {
  if (!name.startsWith(KEPT)) return drafts.get(name) ?? {};
  return JSON.parse(localStorage.getItem(name) ?? "{}");
}

function write(name, draft) {
  const empty = Object.keys(draft).length === 0;
  if (name.startsWith(KEPT)) {
    if (empty) localStorage.removeItem(name);
    else localStorage.setItem(name, JSON.stringify(draft));
  } else if (empty) drafts.delete(name);
  else drafts.set(name, draft);
}

function note(name, form) {
  const draft = {};
  for (const [key, field] of fields(form)) {
    const [value, original] = [typedIn(field), originalOf(field)];
    const unsaved = value !== original && value !== accepted.get(name)?.[key]?.value;
    if (unsaved) draft[key] = { value, original, words: ["text", "textarea"].includes(field.type) };
    if (value === original) delete accepted.get(name)?.[key];
    field.toggleAttribute("data-ui-unsaved", unsaved);
  }
  form.toggleAttribute("data-ui-unsaved", Object.keys(draft).length > 0);
  write(name, draft);
}

function fill(name, form) {
  const [draft, sent] = [read(name), accepted.get(name) ?? {}];
  for (const [key, field] of fields(form)) {
    const original = originalOf(field);
    if (sent[key]?.original !== original) delete sent[key];
    let value = (draft[key] ?? sent[key])?.value ?? original;
    if (field.options && ![...field.options].some((each) => each.value === value)) value = original;
    if (typedIn(field) !== value) field[isTick(field) ? "checked" : "value"] = value;
  }
  note(name, form);
}

function restore() {
  const present = forms();
  for (const [name, form] of present) fill(name, form);
  // Words wait for their form to come back. Numbers and choices were for a moment that has passed.
  for (const [name, draft] of drafts)
    if (!present.has(name))
      write(
        name,
        only(draft, (it) => it.words),
      );
  for (const name of accepted.keys()) if (!present.has(name)) accepted.delete(name);
}

function noteCaret() {
  const { form, selectionStart, selectionEnd } = document.activeElement ?? {};
  const key = form?.dataset.do && nameIn(fields(form), document.activeElement);
  caret = key ? { name: nameIn(forms(), form), key, selectionStart, selectionEnd } : null;
}

function restoreCaret() {
  if (!caret) return;
  const form = forms().get(caret.name);
  const field = form && fields(form).get(caret.key);
  if (field === document.activeElement) return;
  // Or the rest of the sentence would go into some other form.
  if (!field) return document.activeElement?.blur();
  field.focus({ preventScroll: true });
  if (field.selectionStart != null)
    field.setSelectionRange(caret.selectionStart, caret.selectionEnd);
}

// What a tap takes from its form, as plain data.
export function draftOf(form) {
  const name = nameIn(forms(), form);
  note(name, form);
  return { name, sent: read(name) };
}

// The tap was accepted, perhaps long ago. False if its form has been typed in since.
export function markSaved({ name, sent }, clears) {
  const since = only(read(name), (it, key) => it.value !== sent[key]?.value);
  const untouched = Object.keys(since).length === 0;
  if (!clears) accepted.set(name, { ...accepted.get(name), ...sent });
  if (!clears || untouched) write(name, since);
  restore();
  return untouched;
}

document.addEventListener("input", ({ target: { form } }) => {
  if (form?.dataset.do) note(nameIn(forms(), form), form);
});
document.getElementById("lookup").addEventListener("close", ({ target: dialog }) => {
  if (dialog.open) return;
  for (const [name, form] of forms()) {
    if (!dialog.contains(form)) continue;
    drafts.delete(name);
    accepted.delete(name);
  }
});
document.addEventListener("htmx:before:swap", noteCaret);
document.addEventListener("htmx:after:swap", () => {
  restore();
  restoreCaret();
});

// On slow Wi-Fi the page can be typed in before this script has arrived.
for (const [name, form] of forms()) if (!form.dataset.keep) note(name, form);
restore();
