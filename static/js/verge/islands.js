// The parts of a network that no edge joins, which would drift apart if laid out together.

// Largest first.
export function islandsOf(points, links) {
  const islands = new Map(points.map((point) => [point, [point]]));
  for (const { source, target } of links) {
    const [one, other] = [islands.get(source), islands.get(target)];
    if (one === other) continue;
    one.push(...other);
    for (const point of other) islands.set(point, one);
  }
  return [...new Set(islands.values())].sort((a, b) => b.length - a.length);
}

// Shares a plot out between islands, by how many nodes each has, in pieces that are nearly square.
export function* allot(islands, plot) {
  if (islands.length === 1) return yield [islands[0], plot];
  const [width, height] = [plot.x[1] - plot.x[0], plot.y[1] - plot.y[0]];
  const [axis, oblong] = width > height ? ["x", width / height] : ["y", height / width];
  const total = islands.flat().length;
  const strips = Math.max(2, Math.round(Math.sqrt((oblong * total) / islands[0].length)));
  let [count, taken] = [1, islands[0].length];
  while (taken + islands[count].length / 2 < total / strips) taken += islands[count++].length;
  const [from, to] = plot[axis];
  const border = from + ((to - from) * taken) / total;
  yield* allot(islands.slice(0, count), { ...plot, [axis]: [from, border] });
  yield* allot(islands.slice(count), { ...plot, [axis]: [border, to] });
}
