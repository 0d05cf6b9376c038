"""Laying a pack on a game: when it is made, and at each correction after."""

import hashlib
import json
from dataclasses import asdict
from pathlib import Path

from django.contrib.auth.models import User

from megagame.core import passes
from megagame.core.models import Game, Pass, Seat, Source, Upload
from megagame.core.scene import Act
from megagame.core.system import System, system_named
from megagame.core.undo.inverse import broken_invariants
from megagame.core.words import count, listed
from megagame.decks import files, tables
from megagame.decks.files import Papers
from megagame.decks.pack import Base, Choices, Pack
from megagame.decks.reader import Checker, known_headings
from megagame.decks.sheet import Cells, Problem, Row, Sheet

UPLOADS_KEPT = 5


def of(game: Game) -> dict[str, list[Cells]]:
    found: dict[str, list[Cells]] = {}
    for sheet, cells in Source.objects.filter(game=game).values_list("sheet", "cells"):
        found.setdefault(sheet, []).append(cells)
    return found


def cleaned(sheet: Sheet, cells: Cells) -> Row:
    return Checker(sheet).clean(sheet.name, 0, cells)[0]


def fingerprint(cells: Cells) -> str:
    return hashlib.sha256(json.dumps(cells, sort_keys=True).encode()).hexdigest()[:16]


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
    old = Upload.objects.filter(organiser=organiser).values_list("pk", flat=True)[UPLOADS_KEPT:]
    Upload.objects.filter(pk__in=list(old)).delete()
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


def for_game(game: Game, papers: Papers, choices: Choices | None = None) -> Pack:
    return Pack(papers, system_named(game.system).sheets, of(game), choices)


def apply(act: Act, pack: Pack) -> str:
    """Raises BadPack with every problem; the caller's transaction then changes nothing."""
    if not pack.legible:
        pack.check()
    known_faults = set(broken_invariants(act))
    summary = changes_in(pack)
    _store(act, pack)
    for sheet in pack.sheets:
        pack.complain(sheet.check(pack[sheet]))
    act.system.set_up(act, pack)
    if not pack.problems:
        faults = (each for each in broken_invariants(act) if each not in known_faults)
        pack.complain(Problem(act.game.name, 0, "", fault) for fault in faults)
    pack.check()
    for seat in Seat.objects.filter(game=act.game).exclude(pk__in=Pass.objects.values("seat")):
        passes.issue(seat)
    return summary


def _store(act: Act, pack: Pack) -> None:
    stored = {(each.sheet, each.order): each for each in Source.objects.filter(game=act.game)}
    new = []
    for sheet in pack.sheets:
        for row in pack[sheet]:
            if (source := stored.pop((sheet.name, row.order), None)) is None:
                new.append(
                    Source(game=act.game, sheet=sheet.name, order=row.order, cells=row.cells)
                )
            elif source.cells != row.cells:
                source.change(cells=row.cells)
    Source.objects.bulk_create(new)
    for source in stored.values():
        source.delete()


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
        parts = [
            f"{verb} {listed(rows) if len(rows) < 4 else count(len(rows), 'row')}"
            for verb, rows in titles.items()
            if rows
        ]
        if parts:
            said.append(f"{sheet.label}: {', '.join(parts)}.")
    return " ".join(said) or "Nothing changed."
