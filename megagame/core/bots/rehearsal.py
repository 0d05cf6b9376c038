"""A whole game played by bots, as fast as it will go."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from megagame.core import realtime
from megagame.core.bots.troupe import Give, Troupe
from megagame.core.journal import engine
from megagame.core.journal.undo.inverse import broken_invariants
from megagame.core.kit import ledger
from megagame.core.kit.clock import ends_the_turn
from megagame.core.kit.errors import Forbidden
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Entry, Game, Seat


@dataclass
class Rehearsed:
    tallies: list[Data] = field(default_factory=list)
    unused: set[str] = field(default_factory=set)
    errors: int = 0
    faults: list[str] = field(default_factory=list)
    digest: str = ""


def play(
    game: Game, turns: int, turn_done: Callable[[], object] = lambda: None, give: Give = engine.give
) -> Rehearsed:
    """Time jumps to whatever is due next, so nothing else may use this process meanwhile."""
    played, troupe = Rehearsed(), Troupe(game.pk, give, turns)
    system, seats = troupe.scene.system, list(Seat.objects.filter(game=game))
    assert system.bots
    desks = [seat for seat in seats if seat.is_control]
    troupe.cast(seat for seat in seats if seat not in desks[1:])
    with realtime.simulated() as time:
        engine.run(game.pk, "clock.start", {})
        troupe.look_up()
        while (scene := troupe.scene).clock.running:
            clock, due, alarm = scene.clock, troupe.next_due, scene.game.wake_at
            assert clock.ends_at is not None
            at = clock.ends_at if due is None else min(clock.ends_at, max(due, scene.now))
            real = scene.game.real_time_of(at) or 0
            if (
                alarm is not None
                and alarm <= real
                and alarm < (scene.game.real_time_of(clock.ends_at) or 0)
            ):
                time.now = max(time.now, alarm)
                engine.catch_up(game.pk)
            elif at < clock.ends_at:
                time.now = max(time.now, real)
                if not troupe.step(at):
                    continue
            else:
                # Rung a moment early, and by hand, in case the pack turns the bell off.
                time.now = max(time.now, real - 1)
                ending = ends_the_turn(scene)
                if ending and not system.bots.after_the_bell:
                    played.tallies.append(system.bots.tally(scene))
                if ending and clock.turn == turns:
                    engine.run(game.pk, "clock.finish", {})
                else:
                    engine.run(game.pk, "clock.advance", {"turn": clock.turn, "phase": clock.phase})
                if ending and system.bots.after_the_bell:
                    played.tallies.append(system.bots.tally(Scene(Game.objects.get(pk=game.pk))))
                if ending:
                    turn_done()
            troupe.look_up()

    log = Entry.objects.filter(game=game)
    given = log.exclude(seat=None).exclude(seat__in=desks).values_list("command", flat=True)
    unused = _players_commands(scene.game, seats) - set(given)
    played.unused = {each for each in unused if not each.startswith(system.bots.needless)}
    played.faults = [*ledger.faults(scene), *broken_invariants(scene)]
    played.errors = troupe.errors + len(played.faults)
    story = "\n".join(log.values_list("summary", flat=True))
    played.digest = hashlib.sha256(story.encode()).hexdigest()
    return played


def _players_commands(game: Game, seats: list[Seat]) -> set[str]:
    names = set()
    for seat in {seat.role: seat for seat in seats if not seat.is_control}.values():
        act = Act(game, seat)
        for command in act.system.commands.values():
            with suppress(Forbidden):
                command.check_seat(act)
                names.add(command.name)
    return names
