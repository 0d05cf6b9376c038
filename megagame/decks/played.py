"""A file laid on rows that play has changed: only what differs from the last import counts."""

from collections.abc import Mapping, Sequence

from megagame.decks.checker import Checker
from megagame.decks.renames import Renames
from megagame.decks.sheet import Base, Cells, Row, Sheet


def by_key(sheet: Sheet, rows: Base) -> dict[str, Cells]:
    return {sheet.key_of(cells): cells for cells in rows.get(sheet.name, ())}


def _tidied(sheet: Sheet, cells: Cells) -> Cells:
    return cells | sheet.tidy({name: v for name, v in cells.items() if isinstance(v, str)})


def _filled(cells: Cells) -> Cells:
    return {name: value for name, value in cells.items() if value != ""}


class Played:
    def __init__(self, sheets: Sequence[Sheet], written: Base, now: Base, origin: Base) -> None:
        """`origin` is what the file began as: `written`, or a later export."""
        self.written = {s.name: [_tidied(s, c) for c in written.get(s.name, ())] for s in sheets}
        self.notes: list[str] = []
        self._now = now
        self._origin = {s.name: [_tidied(s, c) for c in origin.get(s.name, ())] for s in sheets}
        self._memory = {sheet: by_key(sheet, self.written) for sheet in sheets}

    def settle(self, given: Mapping[Sheet, list[Row]], overrule: bool) -> dict[Sheet, list[Row]]:
        """The rows handed over, with what play has done wherever they say nothing new."""
        renames = Renames(
            self._origin, {sheet.name: [row.cells for row in rows] for sheet, rows in given.items()}
        )
        settled: dict[Sheet, list[Row]] = {}
        for sheet, rows in given.items():
            memory, now, checker = self._memory[sheet], by_key(sheet, self._now), Checker(sheet)
            settled[sheet], erased, origin = [], [], by_key(sheet, self._origin)
            for row in rows:
                key = sheet.key_of(row)
                last = renames.follow(sheet, origin[key]) if key in origin else None
                news = row.typed
                if last is not None and not overrule:
                    news = _differing(row, origin[key]) & _differing(row, last)
                if key in now:
                    row.typed = news & _differing(row, now[key])
                    blended = {} if overrule else _blended(sheet, row, last or {}, now[key])
                    row.typed -= {name for name in blended if blended[name] == now[key].get(name)}
                    typed = {name: row.cells.get(name, "") for name in row.typed}
                    if key in memory:
                        memory[key] = _filled(renames.follow(sheet, memory[key]) | typed)
                    elif typed:
                        memory[key] = _filled(
                            _unblended(sheet, row.cells if last else now[key]) | typed
                        )
                    settled[sheet].append(checker.amended(row, _filled(now[key] | typed | blended)))
                elif news:
                    memory[key] = row.cells
                    settled[sheet].append(row)
                else:
                    erased.append(sheet.title_of(row))
            if erased:
                self.notes.append(f"Taken out in play, and staying out: {', '.join(erased)}.")
        return settled

    def remembered(self, removed: Mapping[Sheet, list[Cells]]) -> Base:
        """What the next file is to be compared with."""
        kept = {}
        for sheet, rows in self._memory.items():
            gone = {sheet.key_of(cells) for cells in removed[sheet]}
            kept[sheet.name] = [cells for key, cells in rows.items() if key not in gone]
        return kept


def _differing(row: Row, cells: Cells) -> set[str]:
    return {name for name in row.typed if row.cells.get(name) != cells.get(name)}


def _unblended(sheet: Sheet, cells: Cells) -> Cells:
    return {name: value for name, value in cells.items() if name not in sheet.blends}


def _blended(sheet: Sheet, row: Row, last: Cells, now: Cells) -> Cells:
    return {
        name: blend(*(str(cells.get(name, "")) for cells in (last, now, row.cells)))
        for name, blend in sheet.blends.items()
        if name in row.typed
    }
