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


def _restocked(row):
    stock = row.get("stock", "")
    return row | {"stock": min(int(stock) * TIMES, MOST_STOCK)} if stock.isdigit() else row


def running_hot(folder, root=ROOT):
    """Ten cities in one: 50 corporations and 200 runners in gangs, with the same four Control."""
    sheets = {path.stem: _read(path) for path in (root / "fixtures/running-hot").glob("*.csv")}
    teams = {row["code"] for row in sheets["teams"]}
    copied = {
        **sheets,
        "roster": [row for row in sheets["roster"] if row["role"] != "control"],
        "technologies": [row for row in sheets["technologies"] if row["tree"] in teams],
    }
    known = {row.get(it) for name in OWN for row in copied[name] for it in ("code", "name")}

    def own(cell, number):
        """What there is only one of, such as a technology that anyone may research, stays so."""
        names = filter(None, map(str.strip, cell.split(";")))
        return "; ".join(f"{name}-{number}" if name in known else name for name in names)

    for name, columns in OWN.items():
        sheets[name] = sheets[name] + [
            row | {column: own(row[column], number) for column in columns}
            for number in range(2, TIMES + 1)
            for row in copied[name]
        ]
    folder.mkdir()
    for name, rows in sheets.items():
        _write(folder / f"{name}.csv", [_restocked(row) for row in rows])
    return folder
