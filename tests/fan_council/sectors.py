"""Makes up a sector of any size."""

import csv
import random

from megagame.systems.fan_council.rules import hexes

STARTS = """Al Ber Cal Dor El Fen Gal Hal Is Jor Kel Lor Mar Nor Or Pel Quil Ros Sel Tor Ul Ver
    Wen Yar Zel"""
MIDDLES = "a e i o an en ar ov um ist"
ENDS = "dun mere holt wick ra na th ss via gard lin mouth"
REGIMENTS = ["Lancers", "Guards", "Dragoons", "Rifles", "Hussars", "Wardens"]
GROUND = [
    "3 x Light Mech Company{0}; 4 x Medium Mech Company{0}; 2 x Heavy Mech Company{0}",
    "3 x Medium Mech Company{0}; 3 x Heavy Armor Company{0}; 3 x Infantry Company (intro)",
    "2 x Heavy Mech Company{0}; 1 x Assault Mech Company{0}",
]
FLEETS = [
    ("Wing", "3 x Medium Fighter Squadron{0}; 1 x Assault DropShip", "transported"),
    ("Flotilla", "1 x JumpShip; 2 x Heavy Fighter Squadron{0}; 1 x Battle Taxi", "mobile"),
    ("Squadron", "1 x Destroyer; 2 x Light Fighter Squadron{0}", "warship"),
]


def ordinal(n):
    return f"{n}{'th' if 10 < n % 100 < 14 else {1: 'st', 2: 'nd', 3: 'rd'}.get(n % 10, 'th')}"


def sector(factions, columns, rows, units_each, seed=1):
    """Each faction is a row of its sheet. Returns the rows of the hexes and units sheets."""
    rng = random.Random(seed)
    codes = [f"{x:02}{y:02}" for x in range(1, columns + 1) for y in range(1, rows + 1)]
    names = sorted(
        {a + b + c for a in STARTS.split() for b in MIDDLES.split() for c in ENDS.split()}
    )
    rng.shuffle(names)
    # They are taken from the end, so only a very large sector comes to these.
    names[:0] = [f"New {each}" for each in names]
    capitals, inland = (
        [],
        [it for it in codes if 2 < int(it[:2]) < columns - 1 and 2 < int(it[2:]) < rows - 1],
    )
    for _ in factions:
        capitals.append(
            max(
                rng.sample(inland, 40),
                key=lambda it: min([99, *(hexes.distance(it, c) for c in capitals)]),
            )
        )
    radius = round((len(codes) / len(factions) / 3) ** 0.5) + 1
    owners = {}
    for code in codes:
        away, which = min((hexes.distance(code, it), at) for at, it in enumerate(capitals))
        owners[code] = factions[which]["code"] if away <= radius else ""
    places = {
        code: {"hex": code, "name": "", "owner": owners[code], "elements": ""} for code in codes
    }
    units = []
    for faction, capital in zip(factions, capitals, strict=True):
        own = sorted(
            (it for it in codes if owners[it] == faction["code"]),
            key=lambda it: hexes.distance(it, capital),
        )
        plan = [
            "National capital; 2 x MF; SY; PF; IC",
            "Regional capital; MF; RS",
            "Control world; MF; SY",
            "Regional capital; RS",
            "Control world; MF",
        ]
        for code in [capital, *rng.sample(own[1:], len(own) - 1)]:
            held = (
                plan.pop(0)
                if plan
                else rng.choice(
                    ["Control world"] * 5 + ["Control world; Member world", "Member world", ""]
                )
            )
            places[code] |= {"elements": held, "name": held and names.pop()}
        front = [
            it
            for it in own
            if any(
                owners.get(near) not in ("", None, faction["code"]) for near in hexes.neighbours(it)
            )
        ]
        posts = [capital, *rng.sample(front, min(len(front), max(units_each // 4, 1)))]
        units += _forces(rng, faction, posts, units_each)
    return list(places.values()), units


def _forces(rng, faction, posts, size):
    tech = " (Clan)" if faction["technology"] == "clan" else ""
    for n in range(1, size):
        name, parts, movement = rng.choice(REGIMENTS), rng.choice(GROUND), ""
        if n % 3 == 0:
            name, parts, movement = FLEETS[n // 3 % 3]
        yield {
            "name": f"{ordinal(n)} {faction['code'].title()} {name}",
            "faction": faction["code"],
            "hex": posts[n // 2 % len(posts)],
            "formations": parts.format(tech),
            "movement": movement,
            "quality": rng.choice(["green", "regular", "regular", "veteran", "elite"]),
            "clandestine": "yes" if movement == "mobile" else "",
        }
    yield {
        "name": f"{faction['code'].title()} Shadows",
        "faction": faction["code"],
        "hex": posts[-1],
        "arm": "special_forces",
    }


def write(folder, **sheets):
    for name, rows in sheets.items():
        with (folder / f"{name}.csv").open("w", newline="", encoding="utf-8") as file:
            columns = list(dict.fromkeys(column for row in rows for column in row))
            writer = csv.DictWriter(file, columns, lineterminator="\n")
            writer.writeheader()
            writer.writerows(rows)
    return folder
