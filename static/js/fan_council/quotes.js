// Keeps an order's questions, and its cost or why it is illegal, up with its form.

import { follow } from "../lookups.js";
import { orderOf } from "../orders.js";

document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.dataset.quote) return;
  const { fields } = orderOf(form.querySelector(".verdict button"));
  const query = Object.entries(fields).map(([name, value]) => [name, [value].flat().join("|")]);
  follow(form.querySelector(".quote"), `${form.dataset.quote}?${new URLSearchParams(query)}`);
});

for (const event of ["input", "looked-up"]) {
  document.addEventListener(event, () => {
    for (const field of document.querySelectorAll("[data-only]")) {
      const chosen = field.closest("form").elements.option.value;
      field.toggleAttribute("data-ui-unasked", !field.dataset.only.split(" ").includes(chosen));
    }
  });
}
