// Where hexes lie, and how one is painted. Even columns sit half a hex lower.

export const SIZE = 32;
const [ACROSS, DOWN] = [1.5 * SIZE, Math.sqrt(3) * SIZE];
const CORNERS = [0, 1, 2, 3, 4, 5].map((at) => [
  SIZE * Math.cos((at * Math.PI) / 3),
  SIZE * Math.sin((at * Math.PI) / 3),
]);
// Greatest first.
const WORLDS = {
  national_capital: "★",
  regional_capital: "◆",
  homeworld_zone: "⬢",
  control_world: "●",
  space_station: "■",
  member_world: "○",
};
const WORKS = {
  mf: "MF",
  sy: "SY",
  half_sy: "SY",
  rs: "RS",
  ic: "IC",
  pf: "PF",
  black_box_factory: "BB",
};
const [INK, DIM, NIGHT, BAD] = ["#eef2f7", "#a3b0c2", "#05070b", "#ff7373"];

const two = (number) => String(number).padStart(2, "0");
const centre = (column, row) => [column * ACROSS, (row + (column % 2 ? 0 : 0.5)) * DOWN];

export const mapOf = (code) => code.slice(0, -4);
export const centreOf = (code) => centre(Number(code.slice(-4, -2)), Number(code.slice(-2)));

// Every hex that may touch this box.
export function* hexesIn(letters, left, top, right, bottom) {
  for (
    let column = Math.max(Math.floor(left / ACROSS), 0);
    column <= right / ACROSS + 1;
    column++
  ) {
    for (let row = Math.max(Math.floor(top / DOWN) - 1, 0); row <= bottom / DOWN + 1; row++) {
      if (column < 100 && row < 100) yield letters + two(column) + two(row);
    }
  }
}

export function hexAt(letters, x, y) {
  const away = (code) => Math.hypot(centreOf(code)[0] - x, centreOf(code)[1] - y);
  return [...hexesIn(letters, x, y, x, y)].sort((a, b) => away(a) - away(b))[0];
}

function outline(pen, shrink) {
  pen.beginPath();
  for (const [x, y] of CORNERS) pen.lineTo(x * shrink, y * shrink);
  pen.closePath();
}

function write(pen, text, y, size, colour, x = 0) {
  pen.font = `600 ${size}px "Barlow Condensed", sans-serif`;
  pen.fillStyle = colour;
  pen.fillText(text, x, y, SIZE * 1.5);
}

// A line along each side that it doesn't share with a hex of the same owner.
function borders(pen, code, ownerOf, colour) {
  const [x, y] = centreOf(code);
  pen.beginPath();
  CORNERS.forEach(([x1, y1], at) => {
    const [x2, y2] = CORNERS[(at + 1) % 6];
    if (ownerOf(hexAt(mapOf(code), x + x1 + x2, y + y1 + y2)) === ownerOf(code)) return;
    pen.moveTo(x1 * 0.95, y1 * 0.95);
    pen.lineTo(x2 * 0.95, y2 * 0.95);
  });
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 }).stroke();
}

function labels(pen, code, [name, owner, held, marks], scale, colour) {
  const kinds = held.split(" ");
  const world = Object.keys(WORLDS).find((each) => kinds.includes(each));
  const isClose = scale >= 0.9;
  if (world) write(pen, WORLDS[world], isClose ? -5 : 0, isClose ? 12 : 22, colour ?? DIM);
  if (marks) write(pen, marks, isClose ? -6 : -16, isClose ? 13 : 22, BAD, isClose ? -17 : 0);
  if (!isClose) return;
  write(pen, scale >= 2 ? `${code} ${owner}` : code, -19, scale >= 2 ? 7 : 10, DIM);
  write(pen, name, 8, 11, INK);
  write(pen, [...new Set(kinds.map((each) => WORKS[each]))].join(" ").trim(), 20, 9, DIM);
}

// `look` has its colour, how many units it holds, and whether it is chosen, in range or on the path.
export function paint(pen, code, hex, scale, look) {
  Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
  outline(pen, 0.97);
  Object.assign(pen, {
    fillStyle: look.colour ?? DIM,
    globalAlpha: look.colour ? look.shade : 0.06,
  }).fill();
  pen.globalAlpha = 1;
  if (look.colour) borders(pen, code, look.ownerOf, look.colour);
  labels(pen, code, hex, scale, look.colour);
  if (look.units) {
    pen.beginPath();
    pen.arc(17, -6, scale >= 0.9 ? 7 : 11, 0, 2 * Math.PI);
    Object.assign(pen, { fillStyle: INK }).fill();
    write(pen, look.units, -5.5, scale >= 0.9 ? 11 : 17, NIGHT, 17);
  }
  outline(pen, 1);
  if (look.outOfRange) Object.assign(pen, { fillStyle: "#05070bb0" }).fill();
  outline(pen, 0.88);
  if (look.marked) Object.assign(pen, { strokeStyle: INK, lineWidth: 3 }).stroke();
}
