// Works out where every node, edge and label is at one zoom, and notes it on them.

// Between the middles of edges that join the same two nodes.
const APART = 25;

export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const between = (a, b, t) => ({ x: a.x + (b.x - a.x) * t, y: a.y + (b.y - a.y) * t });
const towards = (a, b, length) => between(a, b, length / (distance(a, b) || 1));

// From 0 at an edge's start to 1 at the tip of its arrow.
export const along = ({ start, bend, tip }, t) =>
  between(between(start, bend, t), between(bend, tip, t), t);

function route(edge, from, to, offset) {
  const length = distance(from, to) || 1;
  const [dx, dy] = [(to.x - from.x) / length, (to.y - from.y) / length];
  const middle = between(from, to, 0.5);
  // A curve gets half way to its control point.
  const bend = { x: middle.x - 2 * offset * dy, y: middle.y + 2 * offset * dx };
  const [start, tip] = [towards(from, bend, from.outer), towards(to, bend, to.outer)];
  const arrow = 6 + 1.7 * edge.width;
  Object.assign(edge, { start, bend, tip, neck: towards(to, bend, to.outer + arrow) });

  // A node's label hangs below it, so an edge's is slid down to the middle of what is left clear.
  const [{ x, y }, slide] = [along(edge, 0.5), from.label.em * dy];
  const angle = Math.atan(dy / dx) || 0;
  Object.assign(edge.label, { x: x + slide * dx, y: y + slide * dy, angle });
}

export function arrange(nodes, edges, spots, zoom) {
  for (const [index, node] of nodes.entries()) {
    const [x, y] = [spots[index].x * zoom, spots[index].y * zoom];
    Object.assign(node, { x, y });
    Object.assign(node.label, { x, y: y + node.drop + node.label.height / 2, angle: 0 });
  }
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const bundles = new Map();
  for (const edge of edges) {
    const ends = [edge.source, edge.target].sort().join();
    bundles.set(ends, [...(bundles.get(ends) ?? []), edge]);
  }
  for (const bundle of bundles.values()) {
    for (const [index, edge] of bundle.entries()) {
      // One that runs the other way has its left on the other side.
      const side = edge.source === bundle[0].source ? 1 : -1;
      const offset = side * APART * (index - (bundle.length - 1) / 2);
      route(edge, byId.get(edge.source), byId.get(edge.target), offset);
    }
  }
}
