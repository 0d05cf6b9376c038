// Stretches the nodes' places to a frame, with every label inside it and, given room, clear of the
// rest.

const [MARGIN, PADDING] = [5, 6];

function pushApart(a, b) {
  const overlap = (axis) => (a.size[axis] + b.size[axis]) / 2 - Math.abs(a[axis] - b[axis]);
  const axis = overlap("x") < overlap("y") ? "x" : "y";
  const step = (Math.max(0, overlap(axis)) / 2) * (a[axis] < b[axis] ? 1 : -1);
  a[axis] -= step;
  b[axis] += step;
}

export function spread(nodes, places, width, height) {
  const frame = { x: width, y: height };
  const boxes = nodes.map(({ outer, drop, label }, index) => {
    const [across, down] = [Math.max(2 * outer, label.width), outer + drop + label.height];
    const box = { size: { x: across + PADDING, y: down + PADDING }, rise: down / 2 - outer };
    for (const axis of "xy") {
      box[axis] = box.size[axis] / 2 + places[index][axis] * (frame[axis] - box.size[axis]);
    }
    return box;
  });
  const needed = boxes.reduce((sum, { size }) => sum + size.x * size.y, 0);
  for (let round = 0; round < 60; round++) {
    // With no room for all, pushing would only heap them at the edges.
    if (needed < width * height) {
      for (const [index, a] of boxes.entries()) {
        for (const b of boxes.slice(index + 1)) pushApart(a, b);
      }
    }
    for (const box of boxes) {
      for (const axis of "xy") {
        const least = box.size[axis] / 2 + MARGIN;
        box[axis] = Math.min(Math.max(least, box[axis]), frame[axis] - least);
      }
    }
  }
  return boxes.map(({ x, y, rise }) => ({ x, y: y - rise }));
}
