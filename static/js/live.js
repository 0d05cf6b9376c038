// Keeps the page's panels up to date: by a socket or, while there is none, by asking for them.
// Every new socket is sent each panel afresh, and then only the lines that change.

import { draw, setServerTime } from "./clock.js";

const ASK_EVERY = 4000;
const PATIENCE = 3500;
const SLOW = 1500;
const POLL_EVERY = 2000;
const POLL_PATIENCE = 6000;
const LONGEST_WAIT = 4000;
const REVOKED = 4401;

// What is in view, which the server draws first.
const sight = { tab: location.hash.slice(1), brief: "1" };
const inView = () => String(new URLSearchParams(sight));
const query = () => `${document.body.dataset.live}&${inView()}`;
let socket = null;
let failures = 0;
let askedAt = null;
let polling = false;
// The server's note of the panels that polling has brought.
let have = "";
// When the latest poll to have been answered was sent.
let answeredFor = 0;
let swapped = Promise.resolve();

const isOpen = () => socket?.readyState === WebSocket.OPEN;
// So that a hall of phones doesn't come back in step.
const roughly = (delay) => delay * (0.7 + 0.6 * Math.random());
export const pause = (delay) => new Promise((resume) => setTimeout(resume, delay));

function setOffline(offline) {
  document.querySelector(".offline").hidden = !offline;
}

function show(text) {
  const target = document.body;
  swapped = swapped
    .then(() => htmx.swap({ sourceElement: target, target, swap: "none", text }))
    .then(() => {
      draw();
      document.dispatchEvent(new Event("pushed"));
    })
    .catch(reportError);
}

function setTime(now, sentAt) {
  const roundTrip = performance.now() - sentAt;
  if (roundTrip < SLOW) setServerTime(now, roundTrip);
}

// A patch lists what the panel is now made of: new text, or the start and end of some old lines.
function patch(lines, patches) {
  const linesOf = (old, piece) => (piece.split ? piece.split("\n") : old.slice(...piece));
  const panels = Object.entries(patches).map(([name, pieces]) => {
    lines[name] = pieces.flatMap((piece) => linesOf(lines[name], piece));
    return `<div id="panel-${name}" hx-swap-oob="innerMorph">${lines[name].join("\n")}</div>`;
  });
  return panels.join("");
}

export function see(changes) {
  const before = inView();
  Object.assign(sight, changes);
  if (inView() === before) return;
  if (isOpen()) socket.send(inView());
  else if (polling) poll().catch(reportError);
}

function connect() {
  const [lines, atFirst] = [{}, inView()];
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws/?${query()}`);
  // A handshake may hang as well as fail. Each gets longer, in case the server is only busy.
  askedAt = performance.now() + Math.min(failures, 4) * PATIENCE;
  socket.onopen = () => {
    [askedAt, have] = [null, ""];
    setOffline(false);
    askTheTime();
    if (inView() !== atFirst) socket.send(inView());
  };
  socket.onmessage = ({ data }) => {
    failures = 0;
    const { patches, now } = JSON.parse(data);
    if (patches) return show(patch(lines, patches));
    if (askedAt !== null) setTime(now, askedAt);
    askedAt = null;
  };
  // No other code is final: proxies, sleep and restarts between them use them all.
  socket.onclose = ({ code }) => (code === REVOKED ? location.reload() : reconnect());
}

function reconnect() {
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = askedAt = null;
  setTimeout(connect, roughly(Math.min(500 * 2 ** failures++, LONGEST_WAIT)));
  keepPolling();
}

function askTheTime() {
  if (askedAt !== null || !isOpen()) return;
  askedAt = performance.now();
  socket.send("time");
}

async function poll() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), POLL_PATIENCE);
  const [sentAt, had] = [performance.now(), have];
  const isStale = () => isOpen() || answeredFor > sentAt;
  // A dead network takes a while to say so, and the player should hear sooner.
  const late = setTimeout(() => isStale() || setOffline(true), POLL_EVERY);
  const response = await fetch(`/panels/?${query()}&have=${had}`, timeout).catch(() => null);
  const answer = response?.ok ? await response.json().catch(() => null) : null;
  clearTimeout(late);
  if (isStale()) return;
  if (response?.status === 403) return location.reload();
  setOffline(!answer);
  // It holds only what differs from `had`, so it is no use once another answer has been shown.
  if (!answer || have !== had) return;
  [have, answeredFor] = [answer.have, sentAt];
  setTime(answer.now, sentAt);
  if (answer.html) show(answer.html);
}

// Firefox holds a new socket back, for longer after each failure and up to a minute. So after an
// outage it is this that brings the page up to date, and it never waits for a poll that hangs.
async function keepPolling() {
  if (polling) return;
  polling = true;
  // Most sockets are back at the first try.
  await pause(roughly(POLL_EVERY / 2));
  while (!isOpen()) {
    poll().catch(reportError);
    await pause(POLL_EVERY);
  }
  polling = false;
}

setInterval(askTheTime, ASK_EVERY);
// When Wi-Fi drops, a socket can look open for minutes. Silence is the only sign.
setInterval(() => askedAt !== null && performance.now() - askedAt > PATIENCE && reconnect(), 500);
// A bell that has moved may mean that the server's own clock has.
new MutationObserver(askTheTime).observe(document.getElementById("panel-clock"), {
  attributeFilter: ["data-ends"],
  subtree: true,
});
document.addEventListener("visibilitychange", askTheTime);
addEventListener("online", askTheTime);
addEventListener("pageshow", (event) => event.persisted && location.reload());

connect();
