"""When a row is renamed, the rows that mention it follow."""

from collections import Counter

from megagame.decks.naming import Renamed, name_key
from megagame.decks.sheet import Base, Cells, Sheet


class Renames:
    def __init__(self, before: Base, after: Base) -> None:
        # By sheet and old name.
        self.moved: dict[str, dict[str, Renamed]] = {}
        # A row with no code is replaced, and never renamed.
        for sheet, rows in (it for it in before.items() if all("code" in row for row in it[1])):
            now = {
                row["code"]: str(row["name"])
                for row in after.get(sheet, ())
                if "name" in row and "code" in row
            }
            bearers = Counter(name_key(name) for name in now.values())
            were = Counter(name_key(str(row.get("name"))) for row in rows)
            self.moved[sheet] = {
                old: Renamed(new, new if _finds_one(new, bearers) else str(row["code"]))
                for row in rows
                if "name" in row and (new := now.get(row["code"]))
                if were[old := name_key(str(row["name"]))] == 1
                if old != name_key(new) or bearers[old] > 1
            }

    def follow(self, sheet: Sheet, cells: Cells) -> Cells:
        followed = dict(cells)
        for column, others in sheet.refers.items():
            moved = {old: new for other in others for old, new in self.moved.get(other, {}).items()}
            if moved and column in cells:
                followed[column] = sheet.naming(column).followed(str(cells[column]), moved)
        return followed


def _finds_one(name: str, bearers: Counter[str]) -> bool:
    return bearers[name_key(name)] == 1 and not {",", ";"} & {*name}
