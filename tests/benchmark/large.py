"""Each system's pack at ten times the size of its demo."""

import csv

from tests.servers import ROOT

TIMES, MOST_STOCK = 10, 50
# By sheet, the columns that each copy of a row has its own of.
OWN = {
    "teams": ("code", "name"),
    "roster": ("code", "name", "team"),
    "facilities": ("code", "name", "owner"),
    "holdings": ("holder",),
    "technologies": ("code", "name", "tree", "prerequisites", "stored_in"),
}


def _read(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def _write(path, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)


def _sheets(root, demo):
    return {path.stem: _read(path) for path in (root / "fixtures" / demo).glob("*.csv")}


def _own(cell, number, known):
    """What there is only one of, such as a technology that anyone may research, stays so."""
    names = filter(None, map(str.strip, cell.split(";")))
    return "; ".join(f"{name}-{number}" if name in known else name for name in names)


def _restocked(row):
    stock = row.get("stock", "")
    return row | {"stock": min(int(stock) * TIMES, MOST_STOCK)} if stock.isdigit() else row


def running_hot(folder, root=ROOT):
    """Ten cities in one: 50 corporations and 200 runners in gangs, with the same four Control."""
    sheets = _sheets(root, "running-hot")
    teams = {row["code"] for row in sheets["teams"]}
    copied = {
        **sheets,
        "roster": [row for row in sheets["roster"] if row["role"] != "control"],
        "technologies": [row for row in sheets["technologies"] if row["tree"] in teams],
    }
    known = {row.get(it) for name in OWN for row in copied[name] for it in ("code", "name")}

    for name, columns in OWN.items():
        sheets[name] = sheets[name] + _copies(copied[name], columns, known)[len(copied[name]) :]
    return _written(folder, {name: [*map(_restocked, rows)] for name, rows in sheets.items()})


def _written(folder, sheets):
    folder.mkdir()
    for name, rows in sheets.items():
        _write(folder / f"{name}.csv", rows)
    return folder


def _copies(rows, columns, known):
    return rows + [
        row | {it: _own(row[it], number, known) for it in columns}
        for number in range(2, TIMES + 1)
        for row in rows
    ]


def verge(folder):
    """The same table, with ten times the network."""
    sheets = _sheets(ROOT, "verge")
    known = {
        row[it] for name in ("nodes", "edges") for row in sheets[name] for it in ("code", "name")
    }
    nodes = _copies(sheets["nodes"], ("code", "name"), known)
    sheets["nodes"] += [it | {"character": ""} for it in nodes[len(sheets["nodes"]) :]]
    sheets["edges"] = _copies(sheets["edges"], ("code", "source", "target"), known)
    return _written(folder, sheets)


def custom(folder):
    """Ten worlds' nations and places, under one set of rules."""
    sheets = _sheets(ROOT, "custom")
    own = {
        "teams": ("name",),
        "roster": ("name", "team"),
        "places": ("name", "neighbours", "owner"),
    }
    players = [row for row in sheets["roster"] if row["role"] != "control"]
    known = {row["name"] for row in (*sheets["teams"], *players, *sheets["places"])}
    for name, columns in own.items():
        rows = players if name == "roster" else sheets[name]
        sheets[name] = sheets[name] + _copies(rows, columns, known)[len(rows) :]
    return _written(folder, sheets)
