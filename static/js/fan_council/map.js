// The star map. Leaflet pans and zooms it; the server says what is in range and what a path costs.

import { follow } from "../lookups.js";
import { centreOf, hexAt, hexesIn, mapOf, paint, SIZE } from "./hexes.js";

const TILE = 256;
const byId = (id) => document.getElementById(id);
const pushed = (name) => JSON.parse(byId(`map-${name}`).value);
const [find, which, replay, survey] = ["map-find", "map-which", "map-turn", "survey"].map(byId);
const placeOf = (code) => L.latLng(-centreOf(code)[1], centreOf(code)[0]);

const tiles = new Map();
const charts = new Map();
let map = null;
let drawn = "";
let view = { hexes: {}, factions: {}, units: {} };
let chosen = { at: "", units: [], stops: [] };

function paintTile(canvas, { x, y, z }) {
  const [pen, scale] = [canvas.getContext("2d"), 2 ** z];
  const [span, density] = [TILE / scale, (canvas.width / TILE) * scale];
  const [range, path] = ["range", "path"].map((it) => byId("trip")?.dataset[it].split(" "));
  const ownerOf = (code) => view.hexes[code]?.[1];
  pen.resetTransform();
  pen.clearRect(0, 0, canvas.width, canvas.height);
  for (const code of hexesIn(which.value, x * span, y * span, (x + 1) * span, (y + 1) * span)) {
    if (!view.hexes[code]) continue;
    const [across, down] = centreOf(code);
    pen.setTransform(
      density,
      0,
      0,
      density,
      (across - x * span) * density,
      (down - y * span) * density,
    );
    paint(pen, code, view.hexes[code], scale, {
      ...view.factions[ownerOf(code)],
      ownerOf,
      units: view.units[code],
      outOfRange: range && !range.includes(code),
      marked: code === chosen.at || path?.includes(code),
    });
  }
}

function repaint() {
  for (const [canvas, coords] of tiles) paintTile(canvas, coords);
}

function fill(select, rows) {
  const was = select.value;
  select.replaceChildren(...rows.map(([value, label]) => new Option(label, value)));
  if (rows.some(([value]) => value === was)) select.value = was;
  select.hidden = rows.length < 2;
}

// The colours are the stylesheet's. Where two factions share one, the later is darker.
function keyOf(factions) {
  const [found, used] = [{}, {}];
  byId("map-key").replaceChildren();
  for (const [code, [name, tint]] of Object.entries(factions)) {
    const item = Object.assign(document.createElement("li"), { className: tint });
    item.append(
      Object.assign(document.createElement("b"), { className: "swatch", textContent: name }),
    );
    byId("map-key").append(item);
    used[tint] = (used[tint] ?? 0) + 1;
    const colour = getComputedStyle(item).getPropertyValue("--accent");
    found[code] = { colour, shade: [0.26, 0.12, 0.4][(used[tint] - 1) % 3] };
  }
  return found;
}

async function chart(key, turn) {
  if (!charts.has(key)) {
    const response = await fetch(`lookup/chart/?turn=${turn}`);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    charts.set(key, JSON.parse(page.querySelector("script").textContent));
  }
  return charts.get(key);
}

async function refresh() {
  const state = () => [byId("map-overlay").value, byId("map-pieces").value, replay.value].join();
  if (byId("tab-map").hidden) return;
  const [overlay, pieces] = [pushed("overlay"), pushed("pieces")];
  const turns = Array.from({ length: overlay.turn }, (_, at) => `${overlay.turn - at}`);
  if (state() === drawn) return;
  fill(which, overlay.maps);
  fill(replay, [["", "Now"], ...turns.map((turn) => [turn, `Turn ${turn}`])]);
  const [asked, past] = [state(), replay.value];
  const hexes = await chart(`${overlay.key} ${past}`, past || overlay.turn || "");
  if (asked !== state()) return;
  drawn = asked;
  view = {
    hexes: past ? hexes : { ...hexes, ...overlay.changes },
    factions: keyOf(overlay.factions),
    units: past ? {} : pieces.units,
  };
  if (!map) begin(pieces.own);
  repaint();
}

function fit(wanted = () => true) {
  const here = Object.keys(view.hexes).filter((code) => mapOf(code) === which.value);
  const bounds = (codes) => L.latLngBounds(codes.map(placeOf));
  const some = here.filter(wanted);
  map.setMaxBounds(null);
  map.fitBounds(bounds(some.length ? some : here), {
    padding: [SIZE, SIZE],
    maxZoom: 0,
    animate: false,
  });
  map.setMaxBounds(bounds(here).pad(1));
}

function begin(own) {
  map = L.map("starmap", { crs: L.CRS.Simple, minZoom: -3, maxZoom: 2, attributionControl: false });
  const layer = L.gridLayer({ minZoom: -3, tileSize: TILE });
  layer.createTile = (coords) => {
    const canvas = document.createElement("canvas");
    canvas.width = canvas.height = TILE * Math.min(Math.ceil(devicePixelRatio), 2);
    tiles.set(canvas, coords);
    paintTile(canvas, coords);
    return canvas;
  };
  layer.on("tileunload", ({ tile }) => tiles.delete(tile));
  fit((code) => view.hexes[code][1] === own);
  layer.addTo(map);
  map.on("click", ({ latlng }) => tap(hexAt(which.value, latlng.lng, -latlng.lat)));
  new ResizeObserver(() => byId("tab-map").hidden || map.invalidateSize()).observe(byId("starmap"));
  document.fonts.ready.then(repaint);
}

function choose(change) {
  chosen = { ...chosen, ...change };
  const query = { at: chosen.at, units: chosen.units.join("|"), path: chosen.stops.join(" ") };
  follow(survey, `lookup/survey/?${new URLSearchParams({ ...query, turn: replay.value })}`);
  repaint();
}

function tap(code) {
  if (!view.hexes[code]) return;
  if (!chosen.units.length) return choose({ at: code, stops: [] });
  // A tap on the path cuts it back to there.
  const before = chosen.stops.indexOf(code);
  const stops = before < 0 ? [...chosen.stops, code] : chosen.stops.slice(0, before + 1);
  choose({ stops: code === chosen.at ? [] : stops });
}

function show(code) {
  if (which.value !== mapOf(code)) {
    which.value = mapOf(code);
    fit();
  }
  map.setView(placeOf(code), Math.max(map.getZoom(), 0));
}

survey.addEventListener("click", ({ target }) => {
  const { at, found, route, unit, back } = target.closest("button")?.dataset ?? {};
  if (at || found || route) show(at ?? found ?? route);
  if (at) choose({ at, units: [], stops: [] });
  // With units chosen, what is found is where they are to go.
  if (found || route) tap(found ?? route);
  if (back !== undefined) choose({ stops: chosen.stops.slice(0, -1) });
  if (unit) {
    const others = chosen.units.filter((each) => each !== unit);
    choose({ units: chosen.units.includes(unit) ? others : [...others, unit] });
    byId("starmap").scrollIntoView({ block: "nearest" });
  }
});
find.addEventListener("input", () => {
  if (!find.value.trim()) return choose({});
  follow(survey, `lookup/survey/?${new URLSearchParams({ find: find.value })}`);
});
which.addEventListener("change", () => {
  fit();
  repaint();
});
document.addEventListener("looked-up", repaint);
// An order has been given, so the next tap is about something else.
document.addEventListener(
  "accepted",
  () => chosen.units.length && choose({ units: [], stops: [] }),
);
// If the chart doesn't come, the next push or tap asks again.
const tryAgain = () => refresh().catch(() => {});
replay.addEventListener("change", () => {
  if (chosen.at) choose({ units: [], stops: [] });
  tryAgain();
});
document.addEventListener("pushed", tryAgain);
addEventListener("hashchange", () => setTimeout(tryAgain));
byId("starmap").addEventListener("click", tryAgain);
setTimeout(tryAgain);
