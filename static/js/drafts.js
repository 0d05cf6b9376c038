// What is typed into a form marked data-keep outlives a closed dialog and a reload, until it is sent.
const restored = new WeakMap();

const keyOf = (form) => `draft-${document.body.dataset.for ?? document.body.dataset.seat}-${form.dataset.keep}`;
const inputs = (form) => [...form.querySelectorAll("[name]")];
const property = (input) => (["checkbox", "radio"].includes(input.type) ? "checked" : "value");

export function forget(form) {
  localStorage.removeItem(keyOf(form));
}

function restore() {
  for (const form of document.querySelectorAll("form[data-keep]")) {
    if (restored.get(form) === keyOf(form)) continue;
    restored.set(form, keyOf(form));
    const kept = JSON.parse(localStorage.getItem(keyOf(form)) ?? "[]");
    inputs(form).forEach((input, index) => index in kept && (input[property(input)] = kept[index]));
  }
}

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.keep) return;
  localStorage.setItem(keyOf(form), JSON.stringify(inputs(form).map((input) => input[property(input)])));
});
document.addEventListener("pushed", restore);
document.addEventListener("looked-up", restore);
restore();
