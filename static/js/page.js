// What taps do. The markup says it all in data attributes; no rule of any game is here.

import { confirmed } from "./dialogs.js";
import { draftOf, markSaved } from "./drafts.js";
import { see } from "./live.js";
import { askAgain, close, feed, lookupOf, open, refresh } from "./lookups.js";
import { describe, orderOf } from "./orders.js";
import { send } from "./outbox.js";
import { showNewStage } from "./stage.js";
import "./steady.js";

const all = (selector) => [...document.querySelectorAll(selector)];
const scrolls = {};
let tab = null;

function showTab() {
  const wanted = document.getElementById(`tab-${location.hash.slice(1)}`) ?? all(".tab")[0];
  if (tab) scrolls[tab.id] = scrollY;
  tab = wanted;
  see({ tab: tab.id.slice("tab-".length) });
  for (const each of all(".tab")) each.hidden = each !== tab;
  for (const link of all(".tabs a"))
    link.setAttribute("aria-current", tab.id === `tab-${link.hash.slice(1)}`);
  for (const form of tab.querySelectorAll("[data-feeds]")) feed(form);
  scrollTo(0, scrolls[tab.id] ?? 0);
  showNewStage();
}

function markUp() {
  for (const link of all(".tabs a")) {
    const slug = link.hash.slice(1);
    const has = (what) => Boolean(document.querySelector(`#tab-${slug} ${what}`));
    // A large panel isn't kept up while it is out of view, so a wait speaks for it.
    const waits = has(".large") && document.querySelector(`#banners [data-wait^="${slug}/"]`);
    link.toggleAttribute(
      "data-ui-urgent",
      has(":not(.large).panel [data-urgent]") || Boolean(waits),
    );
    link.hidden = !has(".panel > *") && link !== link.parentElement.firstElementChild;
  }
  // Every seat is sent the same list of payees.
  for (const own of all(`#payee-${document.body.dataset.purse}`)) own.hidden = own.disabled = true;
}

// Only Control's page has this. It lets the server refuse to overwrite what they haven't seen.
const latestEntry = () => document.querySelector("[data-latest]")?.dataset.latest;

async function give(button) {
  // Read now: a push may change the button while a question is up.
  const { form, name, fields, subject, question, closes, resets, go } = orderOf(button);
  if (document.body.dataset.for) fields._for = document.body.dataset.for;
  const seen = form?.dataset.uiSeen ?? latestEntry();
  delete form?.dataset.uiSeen;
  const label = describe(button, form);
  const after = {
    draft: form && draftOf(form),
    clears: resets || closes,
    lookup: closes && lookupOf(button),
    go: go && { from: location.pathname, to: go },
  };
  if (question && !(await confirmed(question))) return;
  button.setAttribute("aria-busy", "true");
  await send({ name, fields, seen, subject, label, after });
  button.removeAttribute("aria-busy");
}

// The answer may come late, to a player who is by now typing or reading something else.
function followUp({ draft, clears, lookup, go }) {
  const untouched = !draft || markSaved(draft, clears);
  if (lookup && untouched) close(lookup);
  if (go?.from === location.pathname) location.assign(go.to);
  refresh();
}

function change(input, how) {
  how(input);
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

// By a whole one, even where decimals may be typed.
function step(input, by) {
  const stepped = Number((Number(input.value) + by).toFixed(6));
  input.value = Math.min(Math.max(stepped, input.min || -Infinity), input.max || Infinity);
}

document.addEventListener("click", ({ target }) => {
  if (target.matches("dialog") && target.id !== "confirm") return target.close();
  const button = target.closest("button, a");
  if (!button) return;
  const { form, dataset: data } = button;
  if (data.step)
    change(button.parentElement.querySelector("input"), (input) => step(input, Number(data.step)));
  if (data.fill) change(form.elements[data.fill], (input) => (input.value = button.value));
  // A form's own buttons are left to its submit event, which checks its inputs first.
  if ("submit" in data ? form.reportValidity() : data.do && !orderOf(button).form) give(button);
  if (data.open) open(data.open);
  if (data.show) document.getElementById(data.show).showModal();
  if ("dismiss" in data) button.closest("dialog").close();
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!form.dataset.do && !form.dataset.feeds) return;
  event.preventDefault();
  if (form.dataset.feeds) return feed(form, event.submitter);
  const button = event.submitter ?? form.querySelector("button:not([type])");
  if (button) give(button);
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.feeds) feed(target.form);
  if (target.form?.dataset.do && latestEntry()) target.form.dataset.uiSeen ??= latestEntry();
  if (target.dataset.opens) open(target.dataset.opens + encodeURIComponent(target.value));
});
document.addEventListener("accepted", ({ detail }) => followUp(detail.after));
document.addEventListener("refused", askAgain);
document.addEventListener("pushed", markUp);
addEventListener("hashchange", showTab);

const sound = document.getElementById("sound");
sound.checked = !localStorage.quiet;
sound.onchange = () => (localStorage.quiet = sound.checked ? "" : "yes");

history.scrollRestoration = "manual";
showTab();
markUp();
