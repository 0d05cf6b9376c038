// Sends commands. Each tap gets a key, and keeps it through every retry, so it counts once.

const { seat, csrf } = document.body.dataset;
const STORE = `unsent-${seat}`;
const PAUSES = [500, 1500, 3000];
const tray = document.getElementById("tray");

// Taps with no answer yet, by what they ask for. They outlive a reload.
const unanswered = new Map(JSON.parse(sessionStorage[STORE] ?? "[]"));
const underWay = new Set();
const notes = new Map();

function remember() {
  sessionStorage[STORE] = JSON.stringify([...unanswered]);
}

// crypto.randomUUID needs HTTPS, which a hall laptop doesn't have.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export function raiseTray() {
  // Nothing outside an open dialog can be seen or tapped.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(tray);
}

export function tell(id, state, text, buttons = {}) {
  const note = document.createElement("div");
  note.className = `note ${state}`;
  note.append(Object.assign(document.createElement("span"), { textContent: text }));
  for (const [label, action] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), { className: "btn", textContent: label });
    button.onclick = () => (note.remove(), action());
    note.append(button);
  }
  notes.get(id)?.remove();
  notes.set(id, note);
  for (const old of tray.querySelectorAll(".done, .refused")) old.remove();
  tray.append(note);
  raiseTray();
  if (state === "done" || state === "refused") setTimeout(() => note.remove(), state === "done" ? 1200 : 9000);
}

async function post(tap) {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), 5000);
  try {
    const response = await fetch(`/api/v1/commands/${tap.name}/?seat=${seat}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", "Idempotency-Key": tap.key, "X-CSRFToken": csrfToken() },
      body: tap.body,
      signal: timeout.signal,
    });
    // The tap may yet go through, so it is kept, with the server's word on what is wrong.
    tap.trouble = response.status === 503 ? (await response.json()).detail : undefined;
    return response.status < 500 ? { status: response.status, ...(await response.json()) } : null;
  } catch {
    return null;
  }
}

// Signing in as an organiser in another tab replaces the token that this page was given.
function csrfToken() {
  // Where the server speaks both schemes, HTTPS has a cookie of its own.
  const named = (name) => document.cookie.match(`${name}=(\\w+)`)?.[1];
  return named("__Host-megagame_csrf") ?? named("megagame_csrf") ?? csrf;
}

function offerRetry(id, tap) {
  const forget = () => (unanswered.delete(id), remember());
  tell(id, "unsent", `Not sent: ${tap.label}. ${tap.trouble ?? ""} Trying again can’t make it count twice.`, {
    "Try again": () => deliver(id, tap),
    "Drop it": forget,
  });
}

async function deliver(id, tap) {
  if (underWay.has(id)) return false;
  underWay.add(id);
  tell(id, "sending", "Sending…");
  let answer = await post(tap);
  for (const pause of PAUSES) {
    if (answer) break;
    await new Promise((resume) => setTimeout(resume, pause));
    answer = await post(tap);
  }
  underWay.delete(id);
  if (!answer) {
    offerRetry(id, tap);
    return false;
  }
  unanswered.delete(id);
  remember();
  if (answer.status === 401) location.reload();
  if (answer.status !== 200) {
    tell(id, "refused", answer.detail, { OK() {} });
    return false;
  }
  tell(id, "done", "Done");
  tap.done?.();
  return true;
}

// The same thing tapped again before it has an answer is the same tap.
export function send(name, fields, seen, label, done) {
  const body = JSON.stringify({ ...fields, _seen: seen });
  const id = name + JSON.stringify(fields);
  const tap = { ...(unanswered.get(id) ?? { name, body, label, key: newKey() }), done };
  unanswered.set(id, tap);
  remember();
  return deliver(id, tap);
}

for (const [id, tap] of unanswered) offerRetry(id, tap);
