// Draws the network from the data that its panel is pushed.

import cytoscape from "../vendor/cytoscape.min.js";

const container = document.getElementById("graph");
const seated = "seat" in document.body.dataset;
const shade = (name, element = container) => getComputedStyle(element).getPropertyValue(`--${name}`);
let [drawn, shape] = [null, null];

function accent(colour) {
  const probe = container.appendChild(Object.assign(document.createElement("i"), { className: colour }));
  const found = shade("accent", probe);
  probe.remove();
  return found;
}

const font = { "font-family": shade("display"), "font-weight": 600, "text-wrap": "wrap" };
const graph = cytoscape({
  container,
  maxZoom: 2.5,
  minZoom: 0.2,
  autounselectify: true,
  style: [
    {
      selector: "node",
      style: {
        ...font, label: "data(label)", color: shade("ink"), "font-size": 19, "text-max-width": 150,
        "text-valign": "bottom", "text-margin-y": 3, "text-outline-color": shade("panel"), "text-outline-width": 3,
        "background-color": "data(colour)", width: "data(size)", height: "data(size)", "text-events": "yes",
      },
    },
    { selector: "node[?character]", style: { shape: "hexagon" } },
    { selector: "node[?activated]", style: { "outline-width": 4, "outline-offset": 3, "outline-color": shade("ink") } },
    {
      selector: "edge",
      style: {
        ...font, label: "data(label)", color: "data(colour)", "font-size": 15, "text-rotation": "autorotate",
        "text-outline-color": shade("panel"), "text-outline-width": 3, "text-events": "yes",
        width: "data(size)", "curve-style": "bezier", "control-point-step-size": 50, "line-opacity": 0.7,
        "line-color": "data(colour)", "target-arrow-color": "data(colour)", "target-arrow-shape": "triangle",
      },
    },
    { selector: "edge[!friendly]", style: { "line-style": "dashed" } },
    { selector: "[?destroyed]", style: { opacity: 0.4 } },
  ],
});

function look({ id, name, marks, power, value, owner, source, target, friendly, hostile, destroyed, character, activated }) {
  const label = `${destroyed ? "✕ " : ""}${name}${source ? ` ${marks}` : `\n${marks} ${power}/${value}`}`;
  if (!source) return { id, label, destroyed, character, activated, colour: accent(owner.colour), size: 20 + 4 * Math.min(power, 8) };
  const colour = shade(friendly ? "good" : hostile ? "bad" : "dim");
  return { id, label, destroyed, source, target, friendly, colour, size: 1.5 + 0.6 * Math.min(power, 6) };
}

function crossings() {
  const side = (a, b, c) => Math.sign((b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x));
  const splits = ([a, b], [c, d]) => side(a, b, c) * side(a, b, d) < 0;
  const lines = graph.edges().map((edge) => [edge.source().position(), edge.target().position()]);
  return lines.flatMap((one) => lines.filter((other) => splits(one, other) && splits(other, one))).length;
}

// Nothing is random, so that every device comes to the same picture.
function settle(attempt) {
  const nodes = graph.nodes();
  nodes.positions((_, place) => ({ x: 300 * Math.sin((place + 1) * attempt * 1.7), y: 300 * Math.cos((place + 1) ** 2 * attempt) }));
  graph.layout({ name: "cose", animate: false, boundingBox: { x1: 0, y1: 0, w: 600, h: 600 }, idealEdgeLength: 110, nodeRepulsion: 900_000 }).run();
  return { tangles: crossings(), places: nodes.map((node) => ({ ...node.position() })) };
}

// The least tangled of a few attempts, stretched to fit this screen.
function arrange() {
  if (!container.offsetWidth || graph.nodes().empty()) return;
  graph.resize();
  const room = graph.nodes().length * 24_000;
  let best = settle(1);
  for (let attempt = 2; best.tangles && attempt <= 160 / graph.nodes().length; attempt++) {
    const next = settle(attempt);
    if (next.tangles < best.tangles) best = next;
  }
  const scale = Math.sqrt(room / (container.offsetWidth * container.offsetHeight)) / 600;
  graph.nodes().positions((_, place) => ({
    x: best.places[place].x * scale * container.offsetWidth,
    y: best.places[place].y * scale * container.offsetHeight,
  }));
  graph.fit(undefined, 12);
}

function draw() {
  const { network } = container.parentElement.dataset;
  if (network === drawn) return;
  const elements = JSON.parse((drawn = network)).map(look);
  const now = elements.map((each) => [each.id, each.source, each.target]).join();
  if (now === shape) {
    for (const { id, source, target, ...data } of elements) graph.getElementById(id).data(data);
    return;
  }
  shape = now;
  graph.elements().remove();
  graph.add(elements.map((data) => ({ data })));
  arrange();
}

if (seated) {
  const { open } = await import("./lookups.js");
  // After the tap's own click, which would otherwise land on the dialog and close it.
  graph.on("tap", "node, edge", ({ target }) => setTimeout(open, 60, `lookup/element/?element=${target.id()}`));
}
await document.fonts.load(`600 1rem ${shade("display")}`);
document.addEventListener("pushed", draw);
draw();
new ResizeObserver(arrange).observe(container);
