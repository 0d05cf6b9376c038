"""Files that wait to be previewed and imported."""

import json
from dataclasses import asdict
from datetime import timedelta

from django.contrib.auth.models import User
from django.utils import timezone

from megagame.core.models import Game, Upload
from megagame.decks import tables
from megagame.decks.files import Papers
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
    listed = [
        tables.Grid(file, name, [(n, cells) for n, cells in lines])
        for file, name, lines in kept["tables"]
    ]
    problems = [Problem(*each) for each in kept["problems"]]
    return Papers(listed, kept["pictures"], problems, kept["notes"]), Choices(**upload.choices)
