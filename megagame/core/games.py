"""Making a game from a pack."""

from pathlib import Path

from django.conf import settings
from django.contrib.auth.models import User
from django.db import transaction

from megagame.core import engine, ledger, passes, recording
from megagame.core.models import Clock, Game, Holder, Seat
from megagame.core.scene import Act
from megagame.core.system import system_named
from megagame.decks.pack import Pack, read_pack

DEFAULT_SYSTEM = next(iter(settings.RULE_SYSTEMS))


def demo_pack(system: str) -> Path:
    return settings.ASSETS / "fixtures" / system


def create(
    system: str = DEFAULT_SYSTEM,
    *,
    name: str = "",
    pack: Path | None = None,
    seed: int | None = None,
    organiser: User | None = None,
) -> Game:
    """Raises BadPack, having changed nothing, if the pack has problems."""
    rules = system_named(system)
    rows = read_pack(pack or demo_pack(system), rules.sheets)
    game = Game(name=name or rules.label, system=system, organiser=organiser)
    if seed is not None:
        game.seed = str(seed)
    with transaction.atomic():
        game.save()
        with recording.record():
            Clock.objects.create(game=game, phase=rules.phases[0].name)
        act = Act(game, None)
        entry = engine.journalled(act, "game.create", lambda: _set_up(act, rows))
        # It can't be undone, so a copy of every row would only slow the journal down.
        entry.changes = entry.topics = []
        entry.save()
    return game


def _set_up(act: Act, pack: Pack) -> str:
    bank = Holder.objects.create(game=act.game, name="The bank", kind=Holder.BANK)
    ledger.open_balances(act, bank, {each: 0 for each in act.system.trackers if each.currency})
    act.system.set_up(act, pack)
    pack.check()
    for seat in Seat.objects.filter(game=act.game):
        passes.issue(seat)
    return "The game was set up."
