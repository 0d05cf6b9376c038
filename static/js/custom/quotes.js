// Keeps an order's cost and odds up with its form, and lets places be picked on its map.

import { follow } from "../lookups.js";

const asked = new WeakMap();
const centred = new WeakSet();
const onMap = (form) => [...form.querySelectorAll("select[data-on-map]")];
// The first that is blank or, once all are chosen, the last.
const nextOf = (form) => onMap(form).find((each) => !each.value) ?? onMap(form).at(-1);

function requote(form) {
  const chosen = [...new FormData(form)].filter(([name]) => name !== "text");
  const url = `${form.dataset.quote}&${new URLSearchParams(chosen)}`;
  const quote = form.querySelector(".quote");
  if (asked.get(quote) !== url) follow(quote, url);
  asked.set(quote, url);

  const next = nextOf(form);
  const fitting = next ? quote.querySelector("dl").dataset[next.name].split(" ") : [];
  for (const place of form.querySelectorAll(".place")) {
    const { item } = place.dataset;
    const isChosen = onMap(form).some((each) => each.value === item);
    place.toggleAttribute("data-ui-chosen", isChosen);
    place.toggleAttribute("data-ui-unfit", !isChosen && !fitting.includes(item));
  }
  const first = form.querySelector(".place:not([data-ui-unfit])");
  if (first && !centred.has(form)) centreOn(first);
  if (first?.getClientRects().length) centred.add(form);
}

function centreOn(place) {
  const map = place.closest(".map");
  const [frame, box] = [map, place].map((each) => each.getBoundingClientRect());
  map.scrollBy(
    box.x - frame.x - (frame.width - box.width) / 2,
    box.y - frame.y - (frame.height - box.height) / 2,
  );
}

function pick(form, id) {
  const holding = onMap(form).find((each) => each.value === id);
  const menu = holding ?? nextOf(form);
  if (!holding && ![...menu.options].some((each) => each.value === id)) return;
  menu.value = holding ? "" : id;
  menu.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("click", (event) => {
  const place = event.target.closest(".place");
  if (!place) return;
  event.preventDefault();
  if (place.dataset.item) pick(place.closest("form"), place.dataset.item);
});
for (const event of ["input", "looked-up"]) {
  document.addEventListener(event, () => {
    for (const form of document.querySelectorAll("form[data-quote]")) requote(form);
  });
}
