// Where a network's nodes go. Nothing is random, so that every device comes to the same picture.

const SIDE = 600;
const MARGIN = 4;

function crossings(graph) {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const splits = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0;
  const lines = graph.edges().map((edge) => [edge.source().position(), edge.target().position()]);
  const crossed = (one) => lines.filter((other) => splits(one, other) && splits(other, one));
  return lines.flatMap(crossed).length;
}

function settle(graph, attempt) {
  const nodes = graph.nodes();
  nodes.positions((_, place) => ({
    x: (SIDE / 2) * Math.sin((place + 1) * attempt * 1.7),
    y: (SIDE / 2) * Math.cos((place + 1) ** 2 * attempt),
  }));
  const boundingBox = { x1: 0, y1: 0, w: SIDE, h: SIDE };
  const forces = { idealEdgeLength: 110, nodeRepulsion: 900_000 };
  graph.layout({ name: "cose", animate: false, fit: false, boundingBox, ...forces }).run();
  return { tangles: crossings(graph), places: nodes.map((node) => ({ ...node.position() })) };
}

// The least tangled of a few attempts: a place for each node, in a square.
export function untangle(graph) {
  if (graph.nodes().empty()) return [];
  // The layout minds the nodes' sizes, which are otherwise this screen's own.
  graph.style([]);
  let best = settle(graph, 1);
  for (let attempt = 2; best.tangles && attempt <= 160 / graph.nodes().length; attempt++) {
    const next = settle(graph, attempt);
    if (next.tangles < best.tangles) best = next;
  }
  return best.places;
}

function pushApart(a, b) {
  const overlap = (axis) => (a.size[axis] + b.size[axis]) / 2 - Math.abs(a[axis] - b[axis]);
  const axis = overlap("x") < overlap("y") ? "x" : "y";
  const step = (Math.max(0, overlap(axis)) / 2) * (a[axis] < b[axis] ? 1 : -1);
  a[axis] -= step;
  b[axis] += step;
}

// Stretches those places to a frame, with every label inside it and, given room, clear of the rest.
export function spread(nodes, places, width, height) {
  const frame = { x: width, y: height };
  const boxes = nodes.map((node, index) => {
    const { y1, w, h } = node.boundingBox({ includeOverlays: false });
    const box = { size: { x: w, y: h }, drop: y1 + h / 2 - node.position("y") };
    for (const axis of "xy") {
      const all = places.map((each) => each[axis]);
      const [least, most] = [Math.min(...all), Math.max(...all)];
      const share = most - least < 1 ? 0.5 : (all[index] - least) / (most - least);
      box[axis] = box.size[axis] / 2 + share * (frame[axis] - box.size[axis]);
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
  nodes.positions((_, index) => ({ x: boxes[index].x, y: boxes[index].y - boxes[index].drop }));
}
