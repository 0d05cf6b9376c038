// Sends commands. Each tap gets a key, and keeps it through every retry, so it counts once.
// With no answer it is sent again for a few seconds. After that it is only asked after, which also
// stops it for good: no tap may take effect when its player has moved on.

import { confirmed } from "./dialogs.js";
import { tell, withdraw } from "./taps.js";

const { seat, csrf } = document.body.dataset;
const STORE = `tap-${seat}-`;
const PATIENCE = 5000;
const QUIET_FOR = 2000;
const RESENT_FOR = 10_000;
const PAUSES = [500, 1500];

// Until the player knows how it ended, a tap outlives a reload and a closed tab. Its state is
// "sending", "unanswered", and then one of the server's: "accepted", "refused" or "withdrawn".
const taps = new Map();
const attempts = new Map();
const heldBack = new Set();

const isOpen = (tap) => ["sending", "unanswered"].includes(tap.state);
// The phone's own clock, since no other runs while it sleeps. It may be set either way.
const ageOf = (tap) => Math.abs(Date.now() - tap.at);
// crypto.randomUUID needs HTTPS, which a hall laptop doesn't have.
const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

function markDoubt() {
  document.body.toggleAttribute("data-ui-awaiting", [...taps.values()].some(isOpen));
}

function update(tap, changes) {
  taps.set(tap.key, Object.assign(tap, changes));
  localStorage.setItem(STORE + tap.key, JSON.stringify(tap));
  show(tap);
  markDoubt();
}

function drop(tap) {
  taps.delete(tap.key);
  localStorage.removeItem(STORE + tap.key);
  withdraw(tap.key);
  markDoubt();
}

function show(tap) {
  const { key, state, label, detail = "" } = tap;
  const forget = () => drop(tap);
  if (state === "sending") {
    tell(key, "sending", "Sending…");
  } else if (state === "unanswered") {
    const text = `No answer yet to “${label}”. ${detail} It may have gone through: you’ll be told.`;
    if (!tap.hidden) tell(key, "unanswered", text, { Hide: () => update(tap, { hidden: true }) });
  } else if (state === "accepted") {
    tell(key, "settled good", `“${label}” went through.`, { OK: forget });
  } else if (state === "refused") {
    tell(key, "settled bad", `“${label}” was refused. ${detail}`, { OK: forget });
  } else {
    tell(key, "settled bad", `“${label}” didn’t go through, and now never will.`, {
      "Send it again": () => {
        forget();
        return send(tap);
      },
      "Drop it": forget,
    });
  }
}

// Signing in as an organiser in another tab replaces the token that this page was given.
function csrfToken() {
  // Where the server speaks both schemes, HTTPS has a cookie of its own.
  const named = (name) => document.cookie.match(`${name}=(\\w+)`)?.[1];
  return named("__Host-megagame_csrf") ?? named("megagame_csrf") ?? csrf;
}

async function post(path, key, body) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE);
  try {
    const response = await fetch(`/api/v1/${path}/?seat=${seat}`, {
      method: "POST",
      headers: {
        "Content-Type": "application/json",
        "Idempotency-Key": key,
        "X-CSRFToken": csrfToken(),
      },
      body,
      signal: timeout.signal,
    });
    return { ...(await response.json()), status: response.status };
  } catch {
    return {};
  }
}

function conclude(tap, state, detail) {
  if (tap.state === "sending" && state !== "withdrawn") {
    drop(tap);
    if (state === "accepted") tell(tap.key, "done", "Done");
    else tell(tap.key, "refused", detail, { OK() {} });
  } else {
    update(tap, { state, detail });
  }
  document.dispatchEvent(
    new CustomEvent(state === "accepted" ? "accepted" : "refused", { detail: tap }),
  );
}

async function attempt(tap) {
  const resending = !tap.hidden && ageOf(tap) < RESENT_FOR;
  const first = tap.tries++ === 0 && tap.state === "sending";
  const { status, outcome, detail } = await (resending
    ? post(`commands/${tap.name}`, tap.key, JSON.stringify({ ...tap.fields, _seen: tap.seen }))
    : post("settle", tap.key));
  // Being turned away unheard (too many taps, say) tells nothing of what an earlier try did.
  const refused = first ? status < 500 : resending && status === 409;
  if (status === 401) {
    drop(tap);
    return location.reload();
  }
  if (status === 200) return conclude(tap, outcome ?? "accepted", detail);
  if (refused) return conclude(tap, "refused", detail);
  const trouble = status === 503 ? detail : undefined;
  const worthSaying = tap.state === "sending" ? ageOf(tap) >= QUIET_FOR : trouble !== tap.detail;
  if (worthSaying) update(tap, { state: "unanswered", detail: trouble });
}

// One at a time, or a tap could be withdrawn while it is being sent.
function ask(tap) {
  if (!attempts.has(tap))
    attempts.set(
      tap,
      attempt(tap).finally(() => attempts.delete(tap)),
    );
  return attempts.get(tap);
}

async function pursue(tap) {
  while (taps.has(tap.key) && isOpen(tap)) {
    await ask(tap);
    if (!isOpen(tap) || !taps.has(tap.key)) return;
    await new Promise((resume) => setTimeout(resume, PAUSES[tap.tries - 1] ?? PAUSES.at(-1)));
  }
}

// Whoever heard nothing may be doing the same thing over, so the earlier tap is settled first.
async function mayFollow(earlier, label) {
  if (isOpen(earlier)) {
    tell("held", "sending", "Checking…");
    await ask(earlier);
    withdraw("held");
  }
  if (isOpen(earlier)) {
    const text = `“${label}” wasn’t sent: there is still no answer to your earlier tap.`;
    tell("held", "refused", text, { OK() {} });
    return false;
  }
  const question = `“${earlier.label}” has already gone through. Send “${label}” as well?`;
  const wanted = earlier.state !== "accepted" || (await confirmed(question));
  drop(earlier);
  return wanted;
}

// `after` is what should follow the tap. It is plain data, so that it too outlives a reload.
export async function send({ name, fields, seen, subject, label, after }) {
  if (heldBack.has(subject)) return;
  const alike = [...taps.values()].filter((tap) => tap.subject === subject);
  const same = (tap) => JSON.stringify(tap.fields) === JSON.stringify(fields);
  if (alike.some((tap) => tap.state === "sending" && same(tap))) return;
  heldBack.add(subject);
  try {
    for (const earlier of alike.filter((tap) => tap.state !== "sending")) {
      if (!(await mayFollow(earlier, label))) return;
    }
  } finally {
    heldBack.delete(subject);
  }
  const tap = {
    key: newKey(),
    at: Date.now(),
    tries: 0,
    name,
    fields,
    seen,
    subject,
    label,
    after,
  };
  update(tap, { state: "sending" });
  await pursue(tap);
}

for (const item of Object.keys(localStorage).filter((item) => item.startsWith(STORE))) {
  const tap = JSON.parse(localStorage.getItem(item));
  update(tap, isOpen(tap) ? { state: "unanswered" } : {});
  pursue(tap);
}
