"""A hidden tab in a game's export, which says what play had changed by then.

Without it, an export imported days later would look like a correction of every such cell.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from megagame.decks.played import by_key
from megagame.decks.sheet import Base, Cells, Sheet, fingerprint

TAB = "as exported"
COLUMNS = ("game", "sheet", "key", "cells")


def _mark(cells: Cells, column: str) -> str:
    return fingerprint(cells.get(column, ""))[:8]


def rows(game_id: str, sheets: Sequence[Sheet], written: Base, now: Base) -> Iterator[Cells]:
    """Each changed cell has a mark of what was last imported there, and its value now."""
    game = fingerprint(game_id)
    for sheet in sheets:
        imported = by_key(sheet, written)
        for cells in now.get(sheet.name, ()):
            last = imported.get(key := sheet.key_of(cells), {})
            changed = {
                column: [_mark(last, column), cells.get(column, "")]
                for column in sorted({*last, *cells})
                if last.get(column) != cells.get(column)
            }
            if changed:
                yield {"game": game, "sheet": sheet.name, "key": key, "cells": json.dumps(changed)}


def laid_on(written: Base, game_id: str, sheets: Sequence[Sheet], tab: list[list[str]]) -> Base:
    """The rows that the file began as, but for any cell that has been imported since."""
    game = fingerprint(game_id)
    found = {sheet.name: by_key(sheet, written) for sheet in sheets}
    keys = {sheet.name: sheet.key or "" for sheet in sheets}
    for line in (it for it in tab if it[:1] == [game]):
        # A line that has been tampered with is as good as none.
        with suppress(ValueError, LookupError, TypeError, AttributeError, RecursionError):
            _, sheet, key, changed = line
            last = found[sheet].get(key, {})
            cells = last | {
                column: value
                for column, (mark, value) in json.loads(changed).items()
                if mark == _mark(last, column) and isinstance(value, str | int)
            }
            if keys[sheet] in cells:
                found[sheet][key] = {column: it for column, it in cells.items() if it != ""}
    return {name: list(keyed.values()) for name, keyed in found.items()}
