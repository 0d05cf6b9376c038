// A second tap on a plain form would abandon the first one's answer, and any sign-in with it.

// A form that brings a download leaves its page in place.
const PATIENCE = 4000;
let busy = null;

function release() {
  busy?.removeAttribute("aria-busy");
  busy = null;
}

addEventListener("submit", (event) => {
  if (event.defaultPrevented || event.target.getAttribute("method") !== "post") return;
  if (busy) return event.preventDefault();
  busy = event.submitter ?? event.target;
  busy.setAttribute("aria-busy", "true");
  setTimeout(release, PATIENCE);
});
addEventListener("pageshow", release);
