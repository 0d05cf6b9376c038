"""Laying a pack on a game: when it is made, and at each correction after."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import timedelta
from itertools import count as count_from
from pathlib import Path

from django.contrib.auth.models import User
from django.utils import timezone

from megagame.core import passes
from megagame.core.models import Game, Pass, Seat, Source, Upload
from megagame.core.scene import Act, Scene
from megagame.core.system import Fault, System, system_named
from megagame.core.transactions import snapshot
from megagame.core.undo.inverse import broken_invariants
from megagame.core.words import count, listed
from megagame.decks import files, mentions, tables
from megagame.decks.files import Papers
from megagame.decks.pack import Choices, Pack
from megagame.decks.reader import Checker, known_headings
from megagame.decks.sheet import Base, Cells, Problem, Row, Sheet

UPLOADS_KEPT = 5
ABANDONED_AFTER = timedelta(hours=1)
# The sheet that a removed row moves to. Adding it again moves the same `Source` back, so an undo
# sees that the one depends on the other.
REMOVED = "removed"
MOST_SAID = 5


def of(game: Game) -> Base:
    """The game's pack as it is now."""
    if as_played := system_named(game.system).as_played:
        with snapshot():
            return as_played(Scene(game))
    return _written(game)


def _written(game: Game) -> Base:
    found: dict[str, list[Cells]] = {}
    rows = Source.objects.filter(game=game).exclude(sheet=REMOVED).order_by("sheet", "order", "pk")
    for sheet, cells in rows.values_list("sheet", "cells"):
        found.setdefault(sheet, []).append(cells)
    return found


def removed(game: Game) -> Base:
    found: dict[str, list[Cells]] = {}
    for each in Source.objects.filter(game=game, sheet=REMOVED):
        found.setdefault(each.cells["sheet"], []).append(each.cells["row"])
    return found


def forget(act: Act, *sheets: Sheet) -> None:
    """Whatever is imported into these sheets from now on is new."""
    Source.objects.filter(game=act.game, sheet__in=[each.name for each in sheets]).delete()


def cleaned(sheet: Sheet, cells: Cells) -> Row:
    return Checker(sheet).clean(sheet.name, 0, cells)[0]


def opened(path: Path, system: System) -> Papers:
    return files.open_path(path, known_headings(system.sheets))


def as_papers(name: str, rows: Base) -> Papers:
    return Papers(tables.from_library(name, dict(rows)))


def stash(
    name: str,
    papers: Papers,
    organiser: User | None = None,
    choices: Choices | None = None,
    game: Game | None = None,
    system: str = "",
) -> Upload:
    """With no organiser it is on its way into a game, and whoever stashed it deletes it."""
    theirs = Upload.objects.filter(organiser=organiser).values_list("pk", flat=True)
    abandoned = theirs.filter(created__lt=timezone.now() - ABANDONED_AFTER)
    Upload.objects.filter(pk__in=list(theirs[UPLOADS_KEPT:] if organiser else abandoned)).delete()
    return Upload.objects.create(
        organiser=organiser,
        game=game,
        system=system,
        name=name[:80],
        papers=json.dumps(vars(papers)),
        choices=asdict(choices or Choices()),
    )


def unstash(upload: Upload) -> tuple[Papers, Choices]:
    kept = json.loads(upload.papers)
    listed = [
        tables.Table(file, name, [(n, cells) for n, cells in lines])
        for file, name, lines in kept["tables"]
    ]
    problems = [Problem(*each) for each in kept["problems"]]
    return Papers(listed, kept["pictures"], problems, kept["notes"]), Choices(**upload.choices)


def for_game(
    game: Game, papers: Papers, choices: Choices | None = None, base: Base | None = None
) -> Pack:
    """Laid on the game's rows as they are, or as they were just read."""
    system = system_named(game.system)
    written = _written(game) if system.as_played else None
    return Pack(papers, system.sheets, of(game) if base is None else base, choices, written)


def back_to(game: Game, rows: Base) -> Pack:
    """What makes the game's pack exactly these rows, blank cells and empty sheets included."""
    sheets, now = system_named(game.system).sheets, of(game)
    filled = {
        sheet.name: [dict.fromkeys(sheet.columns, "") | cells for cells in rows[sheet.name]]
        for sheet in sheets
        if sheet.name in rows
    }
    emptied = {
        sheet.name: [sheet.address_of(cells) for cells in now.get(sheet.name, ())]
        for sheet in sheets
        if sheet.name not in rows
    }
    return for_game(game, as_papers(game.name, filled), Choices(replace=True, remove=emptied), now)


def afresh(system: str, rows: Base) -> Pack:
    """A game's rows as the pack for a new one. They are in no file, so problems give titles."""
    pack = Pack(as_papers("The pack", rows), system_named(system).sheets)
    for sheet, given in pack.given.items():
        for row in given:
            row.file, row.number = sheet.place_of(row), 0
    return pack


def apply(act: Act, pack: Pack) -> str:
    """Raises BadPack with every problem; the caller's transaction then changes nothing."""
    if not pack.legible:
        pack.check()
    known_faults = set(broken_invariants(act))
    summary = changes_in(pack)
    _store(act, pack)
    for sheet in pack.sheets:
        pack.complain(sheet.check(pack[sheet]))
        if sheet.stays and (gone := [sheet.title_of(cells) for cells in pack.removed[sheet]]):
            pack.defer(sheet.label, f"removing {_few(gone)}", "this one has been made")
    act.system.set_up(act, pack)
    if not pack.problems:
        faults = (each for each in broken_invariants(act) if each not in known_faults)
        pack.complain(Problem(act.game.name, 0, "", fault) for fault in faults)
    pack.check()
    for seat in Seat.objects.filter(game=act.game).exclude(pk__in=Pass.objects.values("seat")):
        passes.issue(seat)
    more = len(pack.later) - MOST_SAID
    return " ".join([summary, *pack.later[:MOST_SAID], *[f"And {more} more such."] * (more > 0)])


def _store(act: Act, pack: Pack) -> None:
    """Only the rows that differ are touched, so that one correction undoes without the others."""
    stored, written, new = list(Source.objects.filter(game=act.game)), pack.written, []
    orders = count_from(max((each.order for each in stored), default=0) + 1)
    for sheet in pack.sheets:
        found: dict[str, list[Source]] = {}
        for source in stored:
            if source.sheet == sheet.name:
                found.setdefault(sheet.address_of(source.cells), []).append(source)
            elif source.sheet == REMOVED and source.cells["sheet"] == sheet.name:
                found.setdefault(sheet.key_of(source.cells["row"]), []).append(source)
        for address, name, cells in _to_store(pack, sheet, written.get(sheet.name, ())):
            if found.get(address):
                source = found[address].pop(0)
                order = source.order if source.sheet == name else next(orders)
                source.correct(sheet=name, cells=cells, order=order)
            else:
                new.append(Source(game=act.game, sheet=name, order=next(orders), cells=cells))
        for source in (each for left in found.values() for each in left if each.sheet != REMOVED):
            source.delete()
    Source.objects.bulk_create(new)


def _to_store(
    pack: Pack, sheet: Sheet, written: Sequence[Cells]
) -> Iterator[tuple[str, str, object]]:
    """The address that each row has had until now, and the sheet and cells that it is to have."""
    if sheet.key is None:
        for row in pack[sheet]:
            yield sheet.address_of(row.was or row.cells), sheet.name, row.cells
        return
    for cells in written:
        yield sheet.key_of(cells), sheet.name, cells
    for cells in pack.removed[sheet]:
        yield sheet.key_of(cells), REMOVED, {"sheet": sheet.name, "row": cells}


def faults(scene: Scene) -> Iterator[Fault]:
    """An undo mustn't bring back a mention of a row that has been removed since."""
    if gone := removed(scene.game):
        for use in mentions.uses(scene.system.sheets, _written(scene.game), gone):
            source = Source.objects.filter(game=scene.game, sheet=REMOVED)
            blamed = (each for each in source if each.cells["row"] == use.cells)
            yield Fault(f"The pack would lack {use.title}, which is used by {use.users}.", *blamed)


def _few(titles: list[str]) -> str:
    return listed(titles) if len(titles) < 4 else count(len(titles), "row")


def changes_in(pack: Pack) -> str:
    said = []
    for sheet in pack.sheets:
        titles = {
            "added": [sheet.title_of(row) for row in pack[sheet] if row.was is None],
            "changed": [
                sheet.title_of(row) for row in pack[sheet] if row.was not in (None, row.cells)
            ],
            "removed": [sheet.title_of(cells) for cells in pack.removed[sheet]],
        }
        parts = [f"{verb} {_few(rows)}" for verb, rows in titles.items() if rows]
        if parts:
            said.append(f"{sheet.label}: {', '.join(parts)}.")
    return " ".join(said) or "Nothing changed."
