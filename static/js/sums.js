// An <output data-from> shows what a number would become, as its form's `delta` is chosen.

function show(form) {
  const output = form?.querySelector("output[data-from]");
  if (!output) return;
  const { from, floor, ceiling } = output.dataset;
  const delta = Number(form.elements.delta.value);
  const wanted = Number((Number(from) + delta).toFixed(6));
  const after = Math.min(Math.max(wanted, floor ?? -Infinity), ceiling ?? Infinity);
  const sum = `${from} → ${after}`.replaceAll("-", "−");
  output.textContent = delta ? `${sum}${after < 0 ? ", which is below zero" : ""}` : "";
  output.toggleAttribute("data-ui-bad", after < 0);
}

for (const event of ["input", "click"]) {
  // After the page's own handler, which may fill the number in.
  addEventListener(event, ({ target }) => show(target.closest("form")));
}
document.addEventListener("looked-up", () => document.querySelectorAll("form").forEach(show));
