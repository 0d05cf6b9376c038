// Back closes a dialog. Each open one has an entry in the history, for Back to use up.
// One that is closed some other way leaves its entry for the next: going back ourselves would take
// a moment, and undo whichever link was followed meanwhile.

const openDialogs = () => [...document.querySelectorAll("dialog[open]")];
const place = () => ({ depth: history.state?.dialogs, hash: location.hash });
let last = place();

export const topDialog = () => openDialogs().pop();

export function confirmed(question) {
  const dialog = document.getElementById("confirm");
  if (dialog.open) return false;
  document.getElementById("confirm-text").textContent = question;
  dialog.returnValue = "no";
  dialog.showModal();
  return new Promise((answer) => {
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true });
  });
}

function layered() {
  if (!history.state) history.replaceState({ dialogs: 0 }, "");
  for (let depth = place().depth; depth < openDialogs().length; ) {
    history.pushState({ dialogs: ++depth }, "");
  }
  last = place();
  document.dispatchEvent(new Event("layered"));
}

addEventListener("popstate", () => {
  const wentBack = place().hash === last.hash && place().depth < last.depth;
  last = place();
  if (!wentBack) return;
  if (topDialog()) topDialog().close();
  else history.back();
});

const observer = new MutationObserver(layered);
for (const dialog of document.querySelectorAll("dialog")) {
  observer.observe(dialog, { attributeFilter: ["open"] });
}
