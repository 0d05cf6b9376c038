// The tray, whose notes say what became of a tap.

import { topDialog } from "./dialogs.js";

const SHOWN_FOR = { done: 1200, ignored: 1800, refused: 9000 };
const tray = document.getElementById("tray");
const notes = new Map();

// Nothing outside an open dialog can be seen or tapped.
function raiseTray() {
  const layer = topDialog() ?? document.body;
  if (tray.parentElement !== layer) layer.append(tray);
}

export function withdraw(id) {
  notes.get(id)?.remove();
  notes.delete(id);
}

export function tell(id, state, text, buttons = {}) {
  const note = document.createElement("div");
  note.className = `note ${state}`;
  note.append(Object.assign(document.createElement("span"), { textContent: text }));
  const remove = () => notes.get(id) === note && withdraw(id);
  for (const [label, action] of Object.entries(buttons)) {
    const button = Object.assign(document.createElement("button"), {
      className: "btn",
      textContent: label,
    });
    button.onclick = () => {
      remove();
      action();
    };
    note.append(button);
  }
  withdraw(id);
  notes.set(id, note);
  const outdated = state === "ignored" ? ".done" : ".done, .ignored, .refused";
  for (const old of tray.querySelectorAll(outdated)) old.remove();
  tray.append(note);
  if (state in SHOWN_FOR) setTimeout(remove, SHOWN_FOR[state]);
}

document.addEventListener("layered", raiseTray);

// A refusal has been read once its reader moves on, and may be lying over their next button.
for (const event of ["input", "hashchange"]) {
  addEventListener(event, () => {
    for (const each of tray.querySelectorAll(".refused")) each.remove();
  });
}
