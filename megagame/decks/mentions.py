"""Which rows name which others."""

from collections.abc import Sequence
from typing import NamedTuple

from django.utils.text import get_text_list

from megagame.decks.naming import name_key
from megagame.decks.sheet import Base, Cells, Sheet

MOST_NAMED = 6


class Use(NamedTuple):
    """A row that has been removed, and the titles of those that still name it, by sheet."""

    sheet: Sheet
    cells: Cells
    by: dict[Sheet, list[str]]

    @property
    def title(self) -> str:
        return self.sheet.title_of(self.cells)

    @property
    def users(self) -> str:
        return "; ".join(f"{_some(by)} ({sheet.label})" for sheet, by in self.by.items())

    @property
    def refusal(self) -> str:
        return f"{self.title} can't be removed while it is used by {self.users}."


def uses(sheets: Sequence[Sheet], rows: Base, removed: Base) -> list[Use]:
    found: dict[tuple[str, str], Use] = {}
    by_name = {sheet.name: sheet for sheet in sheets}
    for sheet in sheets:
        for column, others in sheet.refers.items():
            gone = {
                name: (other, cells)
                for other in others
                for cells in removed.get(other, ())
                for name in _names(cells)
            }
            for other in others if gone else ():
                for name in (name for cells in rows.get(other, ()) for name in _names(cells)):
                    gone.pop(name, None)
            for user in rows.get(sheet.name, ()) if gone else ():
                for name in sheet.naming(column).found(str(user.get(column, "")), gone):
                    other, cells = gone[name]
                    use = Use(by_name[other], cells, {})
                    use = found.setdefault((other, use.sheet.key_of(cells)), use)
                    use.by.setdefault(sheet, []).append(sheet.title_of(user))
    return list(found.values())


def _names(cells: Cells) -> list[str]:
    return [name_key(str(cells[column])) for column in ("code", "name") if column in cells]


def _some(titles: list[str]) -> str:
    named = list(dict.fromkeys(titles))
    if len(named) > MOST_NAMED + 1:
        named[MOST_NAMED:] = [f"{len(named) - MOST_NAMED} more"]
    return str(get_text_list([*named], "and"))
