"""Trying a row in a game of its own, which changes nothing in the real one."""

from collections.abc import Mapping
from typing import Any
from uuid import uuid4

from django.db import transaction

from megagame.core.journal import engine
from megagame.core.journal.backups import deleting
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Sandbox
from megagame.core.models import Game, Seat
from megagame.core.packs import games, sources
from megagame.decks.sheet import Cells, Sheet


@transaction.atomic
def make(real: Game, sandbox: Sandbox, sheet: Sheet, cells: Cells) -> Game:
    """Raises BadPack if the row has problems. It is left paused, and off its organiser's list."""
    rows = sandbox.pack(sources.of(real), sheet.name, cells)
    name = f"Sandbox: {sheet.title_of(cells)}"[:80]
    game = games.create(
        real.system, name=name, pack=sources.afresh(real.system, rows), organiser=real.organiser
    )
    control = Seat.objects.get(game=game, role=CONTROL)

    def give(command: str, fields: Mapping[str, Any] | None = None) -> None:
        engine.give(control, command, fields or {}, uuid4().hex)

    give("clock.start")
    for step in sandbox.opening(Scene(game)):
        give(*step)
    give("clock.pause")
    give("game.archive")
    return game


def discard(game_id: str | None) -> None:
    """Unless its organiser has taken it out of the archive, or set its clock going."""
    if (
        game := Game.objects.filter(pk=game_id, archived=True, running_since=None).first()
    ) is not None:
        deleting.erase(game)
