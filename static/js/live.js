// Watches over the socket that htmx keeps open. Every reconnection is sent every panel afresh.

import { draw, setServerTime } from "./clock.js";

const ASK_EVERY = 4000;
const PATIENCE = 3500;
const SLOW = 1500;
const REVOKED = 4401;

let connection;
let askedAt = null;

function setOffline(offline) {
  document.querySelector(".offline").hidden = !offline;
}

function askTheTime() {
  if (askedAt !== null) return;
  askedAt = performance.now();
  if (connection?.socket?.readyState === WebSocket.OPEN) connection.socket.send("time");
}

// When Wi-Fi drops, a socket can look open for minutes. Silence is the only sign.
function giveUp() {
  const socket = connection?.socket;
  askedAt = null;
  if (!connection) setOffline(true);
  if (!socket || socket.readyState === WebSocket.CLOSED) return;
  socket.dispatchEvent(new CloseEvent("close", { code: 1006 }));
  connection.abortController.abort();
  socket.close();
  connection.socket = null;
}

async function leaveIfRevoked() {
  const answer = await fetch(location.pathname, { method: "HEAD" }).catch(() => null);
  if (answer?.status === 403) location.reload();
}

document.addEventListener("htmx:ws:after:connection", (event) => {
  connection = event.detail.connection;
  askedAt = null;
  setOffline(false);
  askTheTime();
});

document.addEventListener("htmx:ws:close", (event) => {
  connection = event.detail.connection;
  setOffline(true);
  if (event.detail.code === REVOKED) location.reload();
  else if (connection.attempt === 1 || connection.attempt % 5 === 4) leaveIfRevoked();
});

document.addEventListener("htmx:ws:after:message:incoming", (event) => {
  const { data } = event.detail.message;
  if (!data.startsWith("{")) {
    draw();
    document.dispatchEvent(new Event("pushed"));
  } else if (askedAt !== null) {
    const roundTrip = performance.now() - askedAt;
    askedAt = null;
    if (roundTrip < SLOW) setServerTime(JSON.parse(data).now, roundTrip);
  }
});

setInterval(askTheTime, ASK_EVERY);
setInterval(() => askedAt !== null && performance.now() - askedAt > PATIENCE && giveUp(), 500);
document.addEventListener("visibilitychange", askTheTime);
addEventListener("online", askTheTime);
addEventListener("pageshow", (event) => event.persisted && location.reload());

// Connected from here, not from the markup: htmx may start before its extension or we have loaded.
const plug = document.querySelector("[data-socket]");
plug.setAttribute("hx-ws:connect", plug.dataset.socket);
htmx.process(plug);
