// Which node or edge a tap means. A finger is wider than an edge, so the nearest one will do.

import { along, distance } from "./arrange.js";

// In pixels.
const [REACH, NODES_HEAD_START] = [24, 6];

function fromLabel(point, { crowded, label: { x, y, width, height, angle } }) {
  if (crowded) return Infinity;
  const [dx, dy, cos, sin] = [point.x - x, point.y - y, Math.cos(angle), Math.sin(angle)];
  const beside = Math.abs(dx * cos + dy * sin) - width / 2;
  const above = Math.abs(dy * cos - dx * sin) - height / 2;
  return Math.hypot(Math.max(0, beside), Math.max(0, above));
}

function fromLine(point, edge) {
  const steps = Math.ceil(distance(edge.start, edge.tip) / 4) + 1;
  let least = Infinity;
  for (let step = 0; step <= steps; step++) {
    least = Math.min(least, distance(point, along(edge, step / steps)));
  }
  return least;
}

export function aimedAt(point, nodes, edges, size) {
  const fromShape = (node) => distance(point, node) - node.outer - NODES_HEAD_START / size;
  // Of two that are as near, the first listed wins: it is painted on top.
  const gaps = [
    ...nodes.map((node) => [node, Math.min(fromShape(node), fromLabel(point, node))]),
    ...edges.map((edge) => [edge, Math.min(fromLine(point, edge), fromLabel(point, edge))]),
  ];
  return gaps.filter(([, gap]) => gap * size <= REACH).sort((a, b) => a[1] - b[1])[0]?.[0];
}
