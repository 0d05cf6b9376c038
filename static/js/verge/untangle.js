// Where a network's nodes go. So that every device comes to the same picture, nothing is random,
// and nothing uses a sine or a power, which browsers round differently.

import { forceLink, forceManyBody, forceSimulation } from "../../vendor/d3-force.min.js";
import { allot, islandsOf } from "./islands.js";

const [TICKS, COOLING] = [150, 0.025];
// A small network gets the most attempts, and a large one as many as are quick.
const [MOST_ATTEMPTS, MOST_NODES_TRIED] = [12, 240];

function crossings(links) {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const splits = ({ source: a, target: b }, { source: c, target: d }) =>
    side(a, b, c) * side(a, b, d) < 0;
  const crossed = (one) => links.filter((other) => splits(one, other) && splits(other, one));
  return links.flatMap(crossed).length;
}

function settle(points, links, attempt) {
  let seed = attempt;
  const scatter = () => {
    seed = (seed * 48_271 + 11) % 65_537;
    return seed / 200;
  };
  for (const point of points) Object.assign(point, { x: scatter(), y: scatter(), vx: 0, vy: 0 });
  forceSimulation(points)
    .stop()
    .alphaDecay(COOLING)
    .velocityDecay(0.25)
    .force("apart", forceManyBody().strength(-300).distanceMax(250))
    .force("together", forceLink(links).distance(60).strength(0.5))
    .tick(TICKS);
  return { tangles: crossings(links), places: points.map(({ x, y }) => ({ x, y })) };
}

function stretch(places, plot) {
  const stretched = places.map(() => ({}));
  for (const axis of "xy") {
    const all = places.map((each) => each[axis]);
    const [least, most, [from, to]] = [Math.min(...all), Math.max(...all), plot[axis]];
    for (const [index, at] of all.entries()) {
      const share = most - least < 1e-6 ? 0.5 : (at - least) / (most - least);
      stretched[index][axis] = from + share * (to - from);
    }
  }
  return stretched;
}

// How near the nodes and the middles of the edges, where their labels are, come to each other.
function crushOf(places, pairs) {
  const middle = (a, b) => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });
  const all = [...places, ...pairs.map(([a, b]) => middle(places[a], places[b]))];
  let crush = 0;
  for (let one = 0; one < all.length; one++) {
    for (let other = 0; other < one; other++) {
      const [dx, dy] = [all[one].x - all[other].x, all[one].y - all[other].y];
      const gap = dx * dx + dy * dy + 1e-6;
      crush += 1 / (gap * gap);
    }
  }
  return crush;
}

// The same places, turned every way round.
function* turnsOf(places) {
  for (let step = -8; step < 8; step++) {
    const [cos, sin] = [1 - (step * step) / 64, step / 4];
    yield places.map(({ x, y }) => ({ x: x * cos - y * sin, y: x * sin + y * cos }));
  }
}

// Of the least tangled attempts, the one that has most room once it is stretched to the plot.
function layOut(points, links, attempts, plot) {
  const tried = Array.from({ length: attempts }, (_, index) => settle(points, links, index + 1));
  const fewest = Math.min(...tried.map((each) => each.tangles));
  const pairs = links.map(({ source, target }) => [source.index, target.index]);
  let best = { crush: Infinity };
  for (const attempt of tried.filter((each) => each.tangles === fewest)) {
    for (const turned of turnsOf(attempt.places)) {
      const places = stretch(turned, plot);
      const crush = crushOf(places, pairs);
      if (crush < best.crush) best = { crush, places };
    }
  }
  return best.places;
}

// The least tangled of a few attempts: a place for each node, from 0 to 1 each way.
export function untangle(nodes, edges) {
  if (!nodes.length) return [];
  const byId = new Map(nodes.map(({ id }) => [id, {}]));
  const points = [...byId.values()];
  // Two nodes are drawn no closer for having several edges.
  const distinct = new Map(edges.map((edge) => [[edge.source, edge.target].sort().join(), edge]));
  const links = [...distinct.values()].map((edge) => ({
    source: byId.get(edge.source),
    target: byId.get(edge.target),
  }));
  const attempts = Math.min(MOST_ATTEMPTS, Math.ceil(MOST_NODES_TRIED / nodes.length));
  const shore = 0.4 / Math.sqrt(nodes.length);
  const inland = ([from, to]) => {
    const margin = Math.min(shore, 0.45 * (to - from));
    return [from + margin, to - margin];
  };
  for (const [island, { x, y }] of allot(islandsOf(points, links), { x: [0, 1], y: [0, 1] })) {
    const own = links.filter((link) => island.includes(link.source));
    const places = layOut(island, own, attempts, { x: inland(x), y: inland(y) });
    for (const [index, point] of island.entries()) Object.assign(point, places[index]);
  }
  return stretch(points, { x: [0, 1], y: [0, 1] });
}
