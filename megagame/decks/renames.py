"""When a row is renamed, the rows that mention it follow."""

from collections import Counter
from collections.abc import Mapping

from megagame.decks import mentions
from megagame.decks.sheet import Base, Cells, Sheet


class Renames:
    def __init__(self, before: Base, after: Base) -> None:
        # By sheet and old name: what finds that row now, and what it is now called.
        self.moved: dict[str, dict[str, tuple[str, str]]] = {}
        for sheet, rows in before.items():
            now = {row["code"]: str(row["name"]) for row in after.get(sheet, ()) if "name" in row}
            bearers = Counter(name.casefold() for name in now.values())
            were = Counter(str(row.get("name")).casefold() for row in rows)
            self.moved[sheet] = {
                old: (
                    new
                    if bearers[new.casefold()] == 1 and not {",", ";"} & {*new}
                    else str(row["code"]),
                    new,
                )
                for row in rows
                if "name" in row and (new := now.get(row["code"]))
                if were[old := str(row["name"]).casefold()] == 1
                if old != new.casefold() or bearers[old] > 1
            }

    def follow(self, sheet: Sheet, cells: Cells) -> Cells:
        followed = dict(cells)
        for column, others in sheet.refers.items():
            moved = {old: new for other in others for old, new in self.moved.get(other, {}).items()}
            if not moved or column not in cells:
                continue
            text = str(cells[column])
            if (names := mentions.listed(sheet, column, text)) is not None:
                followed[column] = "; ".join(
                    moved.get(name.casefold(), (name,))[0] for name in names
                )
            else:
                followed[column] = _reworded(text, {old: new for old, (_, new) in moved.items()})
        return followed


def _reworded(text: str, names: Mapping[str, str]) -> str:
    if (pattern := mentions.in_prose(text, names)) is None:
        return text
    return pattern.sub(lambda found: found[1] + names.get(found[2].casefold(), found[2]), text)
