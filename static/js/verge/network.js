// Draws the network from the data that its panel is pushed.
//
// Cytoscape only paints. The picture moves because an ordinary scrolling box does, so it can't be
// lost, and a swipe that it has no use for scrolls the page.

import cytoscape from "../../vendor/cytoscape.min.js";
import { spread, untangle } from "./untangle.js";

const frame = document.getElementById("graph");
const canvas = frame.querySelector(".canvas");
const tools = document.getElementById("zoom");
// In pixels, at a `size` of 1. A crowded network shrinks only so far, and then leaves labels out.
const [NODE_TEXT, EDGE_TEXT, ROOM_FOR_A_NODE] = [19, 16, 30_000];
const [SMALLEST, LARGEST, MOST_ZOOM] = [0.75, 2.5, 6];
const [LONGEST_NAME, MOST_MARKS] = [32, 8];

const shade = (name, element = frame) => getComputedStyle(element).getPropertyValue(`--${name}`);
const clamp = (least, number, most) => Math.min(Math.max(least, number), most);
let [drawn, shape, places] = [null, null, []];
let [size, zoom] = [1, 1];

const graph = cytoscape({
  container: canvas,
  userPanningEnabled: false,
  userZoomingEnabled: false,
  boxSelectionEnabled: false,
  autoungrabify: true,
  autounselectify: true,
});

// Everything keeps its size on the screen, so zooming in makes room.
function restyle() {
  const px = (number) => (number * size) / zoom;
  const text = {
    label: "data(label)",
    "font-family": shade("display"),
    "font-weight": 600,
    "text-wrap": "wrap",
    "text-max-width": px(150),
    "text-outline-color": shade("panel"),
    "text-outline-width": px(3),
    "text-events": "yes",
  };
  const rules = {
    node: {
      ...text,
      color: shade("ink"),
      "font-size": px(NODE_TEXT),
      "text-valign": "bottom",
      "text-margin-y": px(3),
      "background-color": "data(colour)",
      width: (node) => px(node.data("size")),
      height: (node) => px(node.data("size")),
    },
    "node[?character]": { shape: "hexagon" },
    "node[?activated]": {
      "outline-width": px(4),
      "outline-offset": px(3),
      "outline-color": shade("ink"),
    },
    edge: {
      ...text,
      color: "data(colour)",
      "font-size": px(EDGE_TEXT),
      "text-rotation": "autorotate",
      "text-margin-x": (edge) => px(slide(edge, "x")),
      "text-margin-y": (edge) => px(slide(edge, "y")),
      width: (edge) => px(edge.data("size")),
      "curve-style": "bezier",
      "control-point-step-size": px(50),
      "line-opacity": 0.7,
      "line-color": "data(colour)",
      "target-arrow-color": "data(colour)",
      "target-arrow-shape": "triangle",
      "arrow-scale": Math.min(1, px(1.2)),
    },
    "edge[!friendly]": { "line-style": "dashed" },
    "[?destroyed]": { opacity: 0.4 },
    ".crowded": { "text-opacity": 0, "text-events": "no" },
  };
  graph.style(Object.entries(rules).map(([selector, style]) => ({ selector, style })));
}

function accent(colour) {
  const probe = Object.assign(document.createElement("i"), { className: colour });
  const found = shade("accent", frame.appendChild(probe));
  probe.remove();
  return found;
}

function look({ name, marks, power, value, owner, hostile, ...data }) {
  const letters = [...name];
  if (letters.length > LONGEST_NAME) name = `${letters.slice(0, LONGEST_NAME - 1).join("")}…`;
  if (data.destroyed) name = `✕ ${name}`;
  const [few, sum] = [marks.length <= MOST_MARKS, `${power}/${value}`];
  if (data.source) {
    const colour = shade(data.friendly ? "good" : hostile ? "bad" : "dim");
    const label = `${name} ${few ? marks : sum}`;
    return { ...data, label, colour, rank: power, size: 1.5 + 0.6 * Math.min(power, 6) };
  }
  const { source, target, ...node } = data;
  return {
    ...node,
    label: `${name}\n${few ? marks : ""} ${sum}`,
    colour: accent(owner.colour),
    rank: 1000 * (1 + node.character + node.activated) + power,
    size: 20 + 4 * Math.min(power, 8),
  };
}

// A node's label hangs below it, so an edge's is slid down to the middle of what is left clear.
function slide(edge, axis) {
  const [from, to] = [edge.source().position(), edge.target().position()];
  const length = Math.hypot(to.x - from.x, to.y - from.y) || 1;
  return (NODE_TEXT * (to.y - from.y) * (to[axis] - from[axis])) / length ** 2;
}

// The part of a label that must be clear for it to be worth drawing.
function heartOf(element) {
  if (element.isNode()) {
    const { x1, y1, w, h } = element.boundingBox({ includeNodes: false, includeOverlays: false });
    return { x: x1 + w / 2, y: y1 + h / 2, w: w * 0.85, h: h * 0.75 };
  }
  const { x, y } = element.midpoint();
  const side = (1.6 * EDGE_TEXT * size) / zoom;
  const margin = (axis) => element.numericStyle(`text-margin-${axis}`);
  return { x: x + margin("x"), y: y + margin("y"), w: 1.5 * side, h: side };
}

// Where labels would lie on each other, the weightier one is drawn.
function thinOut() {
  const meet = (a, b) => 2 * Math.abs(a.x - b.x) < a.w + b.w && 2 * Math.abs(a.y - b.y) < a.h + b.h;
  const kept = [];
  for (const each of graph.elements().sort((a, b) => b.data("rank") - a.data("rank"))) {
    const heart = heartOf(each);
    const crowded = size === SMALLEST && kept.some((other) => meet(heart, other));
    each.toggleClass("crowded", crowded);
    if (!crowded) kept.push(heart);
  }
  tools.querySelector("p").hidden = kept.length === graph.elements().length;
}

function followScroll() {
  graph.viewport({ zoom, pan: { x: -frame.scrollLeft, y: -frame.scrollTop } });
}

// What is at (x, y) in the frame stays there.
function zoomTo(wanted, x = frame.clientWidth / 2, y = frame.clientHeight / 2) {
  const growth = clamp(1, wanted, MOST_ZOOM) / zoom;
  const to = [(frame.scrollLeft + x) * growth - x, (frame.scrollTop + y) * growth - y];
  zoom = clamp(1, wanted, MOST_ZOOM);
  frame.style.setProperty("--zoom", zoom);
  frame.scrollTo(...to);
  for (const button of tools.querySelectorAll("button")) {
    button.disabled = zoom === (button.value > 1 ? MOST_ZOOM : 1);
  }
  followScroll();
  restyle();
  thinOut();
}

// At a zoom of 1, the whole network fills the frame.
function fit() {
  const [nodes, width, height] = [graph.nodes(), frame.clientWidth, frame.clientHeight];
  if (!width || nodes.empty()) return;
  graph.resize();
  size = clamp(SMALLEST, Math.sqrt((width * height) / (nodes.length * ROOM_FOR_A_NODE)), LARGEST);
  const was = zoom;
  zoom = 1;
  restyle();
  spread(nodes, places, width, height);
  zoom = was;
  zoomTo(was);
}

function draw() {
  const { network } = frame.parentElement.dataset;
  if (network === drawn) return;
  drawn = network;
  const elements = JSON.parse(network).map(look);
  const now = elements.map((each) => [each.id, each.source, each.target]).join();
  if (now === shape) {
    for (const { id, source, target, ...data } of elements) graph.getElementById(id).data(data);
  } else {
    shape = now;
    graph.elements().remove();
    graph.add(elements.map((data) => ({ data })));
    frame.style.setProperty("--nodes", graph.nodes().length);
    places = untangle(graph);
  }
  fit();
}

function zoomAt(wanted, ...points) {
  const { left, top } = frame.getBoundingClientRect();
  const middle = (axis) => points.reduce((sum, each) => sum + each[axis], 0) / points.length;
  zoomTo(wanted, middle("clientX") - left, middle("clientY") - top);
}

const span = ([a, b]) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
let pinched = null;

const gestures = {
  scroll: followScroll,
  // Cytoscape remembers where it is on the screen, and a push may have moved it since.
  pointerdown: () => graph.resize(),
  touchstart(event) {
    // It would keep any swipe that began on a node. A tap still reaches it, as a mouse's does.
    event.stopPropagation();
    pinched = event.touches.length === 2 ? zoom / span(event.touches) : null;
  },
  touchmove(event) {
    if (!pinched || event.touches.length !== 2 || !event.cancelable) return;
    event.preventDefault();
    zoomAt(pinched * span(event.touches), ...event.touches);
  },
  // A trackpad's pinch arrives as Ctrl and the wheel.
  wheel(event) {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomAt(zoom * 2 ** clamp(-0.5, -event.deltaY / 100, 0.5), event);
  },
  pointermove({ pointerType, buttons, movementX, movementY }) {
    if (pointerType === "mouse" && buttons === 1) frame.scrollBy(-movementX, -movementY);
  },
};
for (const [name, handle] of Object.entries(gestures)) {
  frame.addEventListener(name, handle, { capture: true, passive: false });
}
for (const button of tools.querySelectorAll("button")) {
  button.onclick = () => zoomTo(zoom * button.value);
}

if ("seat" in document.body.dataset) {
  const { open } = await import("../lookups.js");
  graph.on("tap", "node, edge", ({ target }) => open(`lookup/element/?element=${target.id()}`));
}
await document.fonts.load(`600 1rem ${shade("display")}`).catch(() => {});
document.addEventListener("pushed", draw);
draw();
new ResizeObserver(fit).observe(frame);
