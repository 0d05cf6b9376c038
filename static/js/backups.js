// A second device keeps copies, since the server's disk may die with it.
// Each is fetched here and then handed to the browser: Chrome fails a link's own download from a
// server whose certificate it was told to accept, and a link never says that it has failed.

import { tell } from "./taps.js";

const EVERY = 5 * 60_000;
const RETRY_AFTER = 15_000;
const PATIENCE = 120_000;
const { seat } = document.body.dataset;
const WANTED = `keep-backups-${seat}`;
const SAVED = `last-backup-${seat}`;

let tried = { phase: null, at: 0 };
let failure = "";
let busy = false;
let link = null;

const timeOf = (at) => new Date(at).toLocaleTimeString([], { timeStyle: "short" });

async function fetchBackup() {
  const timeout = new AbortController();
  setTimeout(() => timeout.abort(), PATIENCE);
  const response = await fetch(`/seat/${seat}/backup/`, timeout).catch(() => null);
  if (!response) throw new Error("the server didn’t answer");
  if (!response.ok) throw new Error(`the server couldn’t make it (${response.status})`);
  const file = await response.blob().catch(() => null);
  if (!file) throw new Error("it was cut short");
  return [file, response.headers.get("Content-Disposition").match(/filename="(.+)"/)[1]];
}

function download(name) {
  Object.assign(document.createElement("a"), { href: link, download: name }).click();
}

async function save(phase, twice) {
  busy = true;
  try {
    const [file, name] = await fetchBackup();
    if (link) URL.revokeObjectURL(link);
    link = URL.createObjectURL(file);
    download(name);
    // A browser asks leave at a page's second download. Better now, while someone is looking.
    if (twice) download(`spare-${name}`);
    localStorage[SAVED] = JSON.stringify({ name, at: Date.now() });
    failure = "";
  } catch (error) {
    if (!failure) tell("backup", "refused", `A backup failed: ${error.message}.`, { OK() {} });
    failure = `The backup at ${timeOf(Date.now())} failed: ${error.message}. Trying again.`;
  }
  tried = { phase, at: Date.now() };
  busy = false;
  check();
}

function report(id, text) {
  const element = document.getElementById(id);
  if (element.textContent !== text) element.textContent = text;
}

function check(justTicked = false) {
  const box = document.getElementById("keep-backups");
  if (!box) return;
  box.checked = WANTED in localStorage;
  const last = JSON.parse(localStorage[SAVED] ?? "null");
  const failed = box.checked ? failure : "";
  report("backup-saved", last ? `Last sent to Downloads at ${timeOf(last.at)}: ${last.name}` : "");
  report("backup-failed", failed);

  const { phase } = document.getElementById("clock").dataset;
  const due = phase !== tried.phase || Date.now() - tried.at >= (failure ? RETRY_AFTER : EVERY);
  if (box.checked && !busy && (due || justTicked)) save(phase, justTicked);
}

document.addEventListener("change", ({ target }) => {
  if (target.id !== "keep-backups") return;
  if (target.checked) localStorage[WANTED] = "yes";
  else localStorage.removeItem(WANTED);
  check(true);
});
document.addEventListener("pushed", () => check());
setInterval(check, 5000);
check();
