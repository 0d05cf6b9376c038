// The network as SVG. It is built when the network changes, and only moved when it is zoomed.

// By node or edge, the SVG elements that show it.
const parts = new WeakMap();

function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

// A child that is a string becomes text, never markup.
function make(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  element.append(...children);
  return set(element, attributes);
}

const pair = ({ x, y }) => `${x.toFixed(2)},${y.toFixed(2)}`;

function outline({ character }, r, kind) {
  if (!character) return make("circle", { class: kind, r });
  const half = r / 2;
  const points = [-r, 0, -half, -r, half, -r, r, 0, half, r, -half, r].join(" ");
  return make("polygon", { class: kind, points });
}

function nodeShapes(node) {
  const ring = node.activated ? [outline(node, node.outer - 2, "ring")] : [];
  return [outline(node, node.radius, "core"), ...ring];
}

const edgeShapes = ({ width }) => [
  make("path", { class: "shaft", "stroke-width": width }),
  make("polygon", {}),
];

function add(element, kind, shapes) {
  const { id, colour, destroyed, label } = element;
  const common = { "data-id": id, class: `${colour} ${destroyed ? "destroyed" : ""}` };
  // Browsers disagree about `dominant-baseline` on a tspan, so each line is given its baseline.
  const baseline = (index) => (index + 0.85) * label.em - label.height / 2;
  const lines = label.lines.map((line, index) => make("tspan", { x: 0, y: baseline(index) }, line));
  parts.set(element, {
    body: make("g", { ...common, [`data-${kind}`]: "" }, ...shapes),
    text: make("text", { ...common, "data-of": kind, "font-size": label.em }, ...lines),
  });
}

export function build(picture, nodes, edges) {
  for (const node of nodes) add(node, "node", nodeShapes(node));
  for (const edge of edges) add(edge, "edge", edgeShapes(edge));
  const layer = (elements, part) => elements.map((each) => parts.get(each)[part]);
  picture.replaceChildren(
    ...layer(edges, "body"),
    ...layer(edges, "text"),
    ...layer(nodes, "body"),
    ...layer(nodes, "text"),
  );
}

export function paint(picture, nodes, edges, size) {
  set(picture, { transform: `scale(${size})` });
  for (const node of nodes) set(parts.get(node).body, { transform: `translate(${pair(node)})` });
  for (const edge of edges) {
    const { start, bend, neck, tip } = edge;
    const [shaft, arrow] = parts.get(edge).body.children;
    const barb = (side) => ({
      x: neck.x + side * (tip.y - neck.y),
      y: neck.y - side * (tip.x - neck.x),
    });
    set(shaft, { d: `M${pair(start)} Q${pair(bend)} ${pair(neck)}` });
    set(arrow, { points: [tip, barb(0.5), barb(-0.5)].map(pair).join(" ") });
  }
  for (const each of [...nodes, ...edges]) {
    const [{ text }, degrees] = [parts.get(each), (each.label.angle * 180) / Math.PI];
    set(text, { transform: `translate(${pair(each.label)}) rotate(${degrees})` });
    text.classList.toggle("crowded", each.crowded);
  }
}
