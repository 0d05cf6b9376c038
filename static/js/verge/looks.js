// What each node and edge looks like, wherever it is: its size, its colour and its label.

const [NODE_TEXT, EDGE_TEXT, WIDEST_LINE] = [19, 16, 150];
const [LONGEST_NAME, MOST_MARKS] = [32, 8];
// Between a node and its label, and from an activated one to the outside of its ring.
const [GAP, RING] = [3, 7];

// Unlike the SVG, a canvas can measure text while its tab is hidden, and without a reflow.
const ruler = document.createElement("canvas").getContext("2d");
const widthOf = (text, em) => (ruler.measureText(text).width * em) / 100;

export async function loadFont(family) {
  const font = `600 100px ${family}`;
  await document.fonts.load(font).catch(() => {});
  ruler.font = font;
}

function wrap(text, em) {
  const fits = (line) => widthOf(line, em) <= WIDEST_LINE;
  const lines = [];
  for (const word of text.trim().split(/\s+/)) {
    const pieces = fits(word) ? [word] : [...word];
    for (const [index, piece] of pieces.entries()) {
      const longer = `${lines.at(-1)}${index ? "" : " "}${piece}`;
      if (lines.length && fits(longer)) lines[lines.length - 1] = longer;
      else lines.push(piece);
    }
  }
  return lines;
}

function labelOf(em, ...texts) {
  const lines = texts.flatMap((text) => wrap(text, em));
  const width = Math.max(...lines.map((line) => widthOf(line, em)));
  return { lines, em, width, height: lines.length * em };
}

export function look({ name, marks, power, value, owner, hostile, ...data }) {
  const letters = [...name];
  if (letters.length > LONGEST_NAME) name = `${letters.slice(0, LONGEST_NAME - 1).join("")}…`;
  if (data.destroyed) name = `✕ ${name}`;
  const [few, sum] = [marks.length <= MOST_MARKS, `${power}/${value}`];
  if (data.source) {
    return {
      ...data,
      label: labelOf(EDGE_TEXT, `${name} ${few ? marks : sum}`),
      colour: data.friendly ? "friendly" : hostile ? "hostile" : "neutral",
      rank: power,
      width: 1.5 + 0.6 * Math.min(power, 6),
    };
  }
  const radius = 10 + 2 * Math.min(power, 8);
  const outer = radius + (data.activated ? RING : 0);
  return {
    ...data,
    label: labelOf(NODE_TEXT, name, `${few ? marks : ""} ${sum}`),
    colour: owner.colour,
    rank: 1000 * (1 + data.character + data.activated) + power,
    radius,
    outer,
    drop: outer + GAP,
  };
}
