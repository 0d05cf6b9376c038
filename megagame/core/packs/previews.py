"""What importing an upload would do, as plain data."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any

from megagame.core.kit.registry import system_named
from megagame.core.kit.words import count, listed
from megagame.core.models import Upload
from megagame.core.packs import correcting, games, sources, uploads
from megagame.decks.formats import encodings
from megagame.decks.pack import CheckedPack
from megagame.decks.reader import Reading
from megagame.decks.sheet import Problem, Row, Sheet, fingerprint

MOST_LISTED = 200
Preview = dict[str, Any]
# As `map`. It may share the work between processes.
Map = Callable[[Callable[[Row], Any], list[Row]], Iterable[Any]]


def pack_of(upload: Upload) -> CheckedPack:
    papers, choices = uploads.unstash(upload)
    if upload.game:
        pack = sources.for_game(upload.game, papers, choices)
    elif (
        (pack := games.read(upload.system, papers, choices)).missing()
        and pack.legible
        and system_named(upload.system).demo_fills_in
    ):
        lacking = listed((each.name for each in pack.missing()), "or")
        pack = games.over_the_demo(upload.system, papers, pack)
        pack.notes.insert(0, f"These files have no {lacking} sheet, so {_from_the_demo(pack)}")
    return pack


def _from_the_demo(pack: CheckedPack) -> str:
    sizes = {sheet: sum(not row.number for row in pack[sheet]) for sheet in pack.sheets}
    added = listed(f"{size} of {sheet.label.lower()}" for sheet, size in sizes.items() if size)
    return f"the demo adds {count(sum(sizes.values()), 'row')}: {added}."


def problems_in(upload: Upload, pack: CheckedPack) -> list[Problem]:
    if upload.game:
        return correcting.problems(upload.game, pack)
    lacks = [games.lacking(each.label) for each in pack.missing()]
    return games.try_out(upload.system, pack) or lacks


def effect_of(pack: CheckedPack) -> str:
    """Stands for all that importing it would do. The pack must have been tried out."""
    rows = (row for sheet in pack.sheets for row in pack[sheet] if row.was != row.cells)
    changed = [(row.was, row.cells) for row in rows]
    return fingerprint([changed, list(pack.removed.values()), pack.later])


def of(
    upload: Upload, progress: Callable[[int], None] = lambda hundredths: None, each_of: Map = map
) -> Preview:
    pack = pack_of(upload)
    progress(10)
    changes = [_changes(pack, sheet) for sheet in pack.sheets]
    problems = problems_in(upload, pack)
    progress(30)
    cards, total = [], sum(len(rows) for sheet, rows in pack.given.items() if sheet.face)
    for card in _cards(upload.system, pack, each_of):
        cards.append(card)
        progress(30 + 70 * len(cards) // total)
    return {
        "seen": effect_of(pack),
        "problems": [each._asdict() for each in _in_order(problems)[:MOST_LISTED]],
        "problem_count": len(problems),
        "other_rules": games.other_rules(uploads.unstash(upload)[0], upload.system)
        if problems
        else [],
        "notes": pack.notes[:MOST_LISTED],
        "later": pack.later[:MOST_LISTED],
        "changes_anything": pack.changes_anything,
        "has_base": bool(pack.base),
        "over_demo": bool(pack.base) and not upload.game,
        "as_played": pack.played is not None,
        "readings": [_reading(each) for each in pack.readings],
        "encodings": encodings.OFFERED if pack.assumed_encoding else {},
        "unsettled": pack.assumed_encoding or not all(each.legible for each in pack.readings),
        "changes": sorted(
            (each for each in changes if each["given"] or each["changed"]),
            key=lambda each: not (each["added"] or each["changed"] or each["removed"]),
        ),
        "cards": cards,
    }


def _in_order(problems: list[Problem]) -> list[Problem]:
    files = {file: place for place, file in enumerate(dict.fromkeys(it.file for it in problems))}
    return sorted(problems, key=lambda each: (files[each.file], each.row))


def _reading(reading: Reading) -> dict[str, Any]:
    return {
        "file": reading.table.file,
        "sheet": reading.sheet and reading.sheet.name,
        "columns": [*reading.sheet.columns] if reading.sheet else [],
        "skipped": reading.sheet is None and reading.legible,
        "strangers": [*reading.strangers.items()],
    }


def _changes(pack: CheckedPack, sheet: Sheet) -> dict[str, Any]:
    def differences(row: Row) -> list[tuple[str, object, object]]:
        was = row.was or {}
        return [(c, was.get(c, ""), row.cells.get(c, "")) for c in sheet.columns if row.moved(c)]

    rows = pack[sheet]
    return {
        "label": sheet.label,
        "given": len(pack.given.get(sheet, ())),
        "added": [sheet.title_of(row) for row in rows if row.was is None],
        "changed": [
            (sheet.title_of(row), differences(row))
            for row in rows
            if row.was not in (None, row.cells)
        ],
        "removed": [sheet.title_of(cells) for cells in pack.removed[sheet]],
        "reordered": pack.reorders(sheet),
        "kept": [] if pack.choices.replace else [*map(sheet.title_of, pack.left_out[sheet])],
    }


def _face(system: str, sheet_name: str, row: Row) -> dict[str, Any]:
    face = next(each.face for each in system_named(system).sheets if each.name == sheet_name)
    assert face
    return face(row)


def _cards(system: str, pack: CheckedPack, each_of: Map) -> Iterator[dict[str, Any]]:
    for sheet, rows in pack.given.items():
        faces = each_of(partial(_face, system, sheet.name), rows) if sheet.face else ()
        for row, face in zip(rows, faces, strict=False):
            place = {"code": sheet.key_of(row), "row": row.number}
            yield place | {"template": sheet.template, "card": face}
