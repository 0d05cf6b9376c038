// Which labels a crowded network leaves out.

// The part of a label that must be clear for it to be worth drawing.
function heartOf({ source, label: { x, y, width, height, em } }) {
  return source ? { x, y, w: 2.4 * em, h: 1.6 * em } : { x, y, w: 0.95 * width, h: 0.9 * height };
}

const meet = (a, b) => 2 * Math.abs(a.x - b.x) < a.w + b.w && 2 * Math.abs(a.y - b.y) < a.h + b.h;

// Where labels would lie on each other, the weightier one is drawn. Returns the rest's elements.
export function thinOut(elements) {
  const [kept, crowded] = [[], new Set()];
  for (const each of [...elements].sort((a, b) => b.rank - a.rank)) {
    const heart = heartOf(each);
    if (kept.some((other) => meet(heart, other))) crowded.add(each);
    else kept.push(heart);
  }
  return crowded;
}
