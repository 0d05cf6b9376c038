"""Files that wait to be previewed and imported."""

import json
from dataclasses import asdict, replace
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from megagame.core.models import Game, Upload
from megagame.decks.files import Papers
from megagame.decks.formats.grid import Grid
from megagame.decks.pack import Choices
from megagame.decks.sheet import Problem

UPLOADS_KEPT = 5
ABANDONED_AFTER = timedelta(hours=1)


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
    grids = [Grid(*each) for each in kept["tables"]]
    listed = [each._replace(lines=[(n, cells) for n, cells in each.lines]) for each in grids]
    problems = [Problem(*each) for each in kept["problems"]]
    return Papers(**kept | {"tables": listed, "problems": problems}), Choices(**upload.choices)


def carried_over(earlier: Upload, papers: Papers) -> Choices:
    """What was chosen for files that have been mended, and perhaps saved under other names.

    The images and PDFs that came with them are added to `papers`.
    """
    before, choices = unstash(earlier)
    papers.enclosed = before.enclosed | papers.enclosed
    had: dict[str, list[Grid]] = {}
    for old in before.tables:
        for sign in _signs(old):
            had.setdefault(sign, []).append(old)

    def twins(grid: Grid) -> list[Grid]:
        return next((had[each] for each in _signs(grid) if len(had.get(each, ())) == 1), [])

    if len(before.tables) == len(papers.tables) == 1:
        were = {papers.tables[0].file: before.tables[0].file}
    else:
        were = {grid.file: old.file for grid in papers.tables for old in twins(grid)}
    return replace(
        choices,
        sheets={new: choices.sheets[old] for new, old in were.items() if old in choices.sheets},
        columns={new: choices.columns[old] for new, old in were.items() if old in choices.columns},
    )


def _signs(grid: Grid) -> list[str]:
    """What a grid is known again by: its file, its tab, or its first row."""
    tab, first = grid.file.partition(", ")[2], grid.lines[0][1] if grid.lines else []
    return [f"file {grid.file}", *[f"tab {tab}"] * bool(tab), f"row {first}"]
