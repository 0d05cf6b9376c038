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

// Settled from the same circle on every device, and only then stretched to fit this one.
function arrange() {
  if (!container.offsetWidth || graph.nodes().empty()) return;
  graph.resize();
  const room = graph.nodes().length * 20_000;
  graph.layout({ name: "circle", boundingBox: { x1: 0, y1: 0, w: 600, h: 600 }, avoidOverlap: false }).run();
  graph.layout({ name: "cose", animate: false, boundingBox: { x1: 0, y1: 0, w: 600, h: 600 }, idealEdgeLength: 110, nodeRepulsion: 900_000 }).run();
  const scale = Math.sqrt(room / (container.offsetWidth * container.offsetHeight)) / 600;
  graph.nodes().positions((node) => ({
    x: node.position("x") * scale * container.offsetWidth,
    y: node.position("y") * scale * container.offsetHeight,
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
