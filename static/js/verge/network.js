// Draws the network from the data that its panel is pushed.

import { aimedAt } from "./aim.js";
import { arrange } from "./arrange.js";
import { onTap, zoomable } from "./gestures.js";
import { loadFont, look } from "./looks.js";
import { build, paint } from "./paint.js";
import { spread } from "./spread.js";
import { thinOut } from "./thin_out.js";
import { untangle } from "./untangle.js";

const frame = document.getElementById("graph");
const picture = frame.querySelector("svg > g");
const tools = document.getElementById("zoom");
// In square pixels, at a `size` of 1. A projector, which is read from afar, has less and so is larger.
const ROOM_FOR_A_NODE = document.body.dataset.seat ? 40_000 : 30_000;
// A crowded network shrinks only so far, then leaves labels out.
const [SMALLEST, LARGEST] = [0.75, 2.5];

let [drawn, shape] = [null, null];
let [nodes, edges, places, spots] = [[], [], [], []];
// The picture is measured in units of `size` pixels.
let [size, zoom] = [1, 1];

// Everything keeps its size on the screen, so zooming in makes room.
function show() {
  if (spots.length !== nodes.length) return;
  arrange(nodes, edges, spots, zoom);
  const elements = [...nodes, ...edges];
  const crowded = size === SMALLEST ? thinOut(elements) : new Set();
  for (const each of elements) each.crowded = crowded.has(each);
  tools.querySelector("p").hidden = !crowded.size;
  paint(picture, nodes, edges, size);
}

// At a zoom of 1, the whole network fills the frame.
function fit() {
  const [width, height] = [frame.clientWidth, frame.clientHeight];
  if (!width) return;
  const roomy = Math.sqrt((width * height) / (nodes.length * ROOM_FOR_A_NODE));
  size = Math.min(Math.max(SMALLEST, roomy), LARGEST);
  spots = spread(nodes, places, width / size, height / size);
  show();
}

function draw() {
  const { network } = frame.parentElement.dataset;
  if (network === drawn) return;
  drawn = network;
  const elements = JSON.parse(network).map(look);
  nodes = elements.filter((each) => !each.source);
  edges = elements.filter((each) => each.source);
  const now = elements.map((each) => [each.id, each.source, each.target]).join();
  if (now !== shape) {
    shape = now;
    frame.style.setProperty("--nodes", nodes.length);
    places = untangle(nodes, edges);
  }
  spots = [];
  build(picture, nodes, edges);
  fit();
}

zoomable(frame, tools.querySelectorAll("button"), (now) => {
  zoom = now;
  show();
});
if ("seat" in document.body.dataset) {
  const { open } = await import("../lookups.js");
  onTap(frame, (x, y) => {
    const element = aimedAt({ x: x / size, y: y / size }, nodes, edges, size);
    if (element) open(`lookup/element/?element=${element.id}`);
  });
}
await loadFont(getComputedStyle(picture).fontFamily);
document.addEventListener("pushed", draw);
draw();
new ResizeObserver(fit).observe(frame);
