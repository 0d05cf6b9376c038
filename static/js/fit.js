// Shrinks what is in each [data-fit] until it fits there. Paper can't scroll.

const ROUNDS = 8;
const SMALLEST = 0.2;

function scale(box, by) {
  const { style } = box.firstElementChild;
  style.width = `${100 / by}%`;
  style.minHeight = `${100 / by}%`;
  style.transform = `scale(${by})`;
}

const overflows = (box) =>
  box.firstElementChild.getBoundingClientRect().height > box.getBoundingClientRect().height + 0.5;

function fit() {
  const boxes = [...document.querySelectorAll("[data-fit]")];
  for (const box of boxes) scale(box, 1);
  const tight = boxes.filter(overflows).map((box) => ({ box, fits: SMALLEST, fails: 1 }));
  // All are changed and then all measured, so that a round lays the page out only once.
  for (let round = 0; round < ROUNDS; round++) {
    for (const each of tight) scale(each.box, (each.fits + each.fails) / 2);
    for (const each of tight) {
      each[overflows(each.box) ? "fails" : "fits"] = (each.fits + each.fails) / 2;
    }
  }
  for (const { box, fits } of tight) scale(box, fits);
}

addEventListener("beforeprint", fit);
// One that is still waiting to be scrolled to would print blank.
for (const image of document.images) image.loading = "eager";
await Promise.allSettled([...document.images].map((image) => image.decode()));
await document.fonts.ready;
fit();
document.body.dataset.fitted = "";
