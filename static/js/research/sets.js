// Tapping a card puts it in set A, then set B, then back. The server says what the sets would make.
import { follow } from "../lookups.js";

const NEXT = { undefined: "A", A: "B", B: undefined };
const chosen = new Map();
let asked = null;

function show() {
  const table = document.querySelector("[data-sets]");
  const cards = new Map(
    [...(table?.querySelectorAll("[data-item]") ?? [])].map((card) => [card.dataset.item, card]),
  );
  for (const id of chosen.keys()) if (!cards.has(id)) chosen.delete(id);
  for (const [id, card] of cards) {
    if (chosen.get(id)) card.dataset.uiSet = chosen.get(id);
    else delete card.dataset.uiSet;
  }

  const verdict = table && document.getElementById(table.dataset.sets);
  if (!verdict) return;
  const inSet = (set) => [...chosen.keys()].filter((id) => chosen.get(id) === set).join(".");
  const url = `lookup/${table.dataset.sets}/?a=${inSet("A")}&b=${inSet("B")}`;
  if (asked?.url === url && asked.verdict === verdict) return;
  // Its button would play the sets as they were a tap ago.
  for (const button of verdict.querySelectorAll("button")) button.disabled = true;
  asked = { url, verdict };
  follow(verdict, url);
}

document.addEventListener("click", ({ target }) => {
  const data = target.closest("[data-sets] button")?.dataset ?? {};
  if (data.item) chosen.set(data.item, NEXT[chosen.get(data.item)]);
  if ("clear" in data) chosen.clear();
  show();
});
document.addEventListener("pushed", show);
show();
