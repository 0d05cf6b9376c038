"""When a row is renamed, the rows that mention it follow."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from megagame.decks.cells import Names, Words
from megagame.decks.sheet import Cells, Sheet

# In rules text, only a name that comes after one of these words is a mention.
LEAD = r"\b(?:unlocks?:?|beats?|bypass|against|for|to) (?:an? |any |the )?[\"“]?"


class Renames:
    def __init__(
        self, before: Mapping[str, Sequence[Cells]], after: Mapping[str, Sequence[Cells]]
    ) -> None:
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
            text, field = str(cells[column]), sheet.columns[column]
            if isinstance(field, Names) or (isinstance(field, Words) and not field.is_rules_text):
                names = text.split("; ") if isinstance(field, Names) else [text]
                followed[column] = "; ".join(
                    moved.get(name.casefold(), (name,))[0] for name in names
                )
            else:
                followed[column] = _reworded(text, {old: new for old, (_, new) in moved.items()})
        return followed


def _reworded(text: str, names: Mapping[str, str]) -> str:
    folded = text.casefold()
    if not (present := sorted((old for old in names if old in folded), key=len, reverse=True)):
        return text
    mention = "|".join(map(re.escape, present))
    pattern = rf"({LEAD})({mention})(?=[\"”]?(?: facility| card)? *(?:[;,.\n]|$))"
    return re.sub(
        pattern,
        lambda found: found[1] + names.get(found[2].casefold(), found[2]),
        text,
        flags=re.IGNORECASE,
    )
