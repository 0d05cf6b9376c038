"""A whole game played by bots, as fast as it will go."""

import hashlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field

from megagame.core import realtime
from megagame.core.bots.troupe import Give, Troupe
from megagame.core.journal import engine
from megagame.core.journal.undo.inverse import broken_invariants
from megagame.core.kit import dice, ledger
from megagame.core.kit.clock import ends_the_turn
from megagame.core.kit.errors import Forbidden
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Entry, Game, Seat

MOST_IDLE_STEPS = 100


@dataclass
class Rehearsed:
    tallies: list[Data] = field(default_factory=list)
    unused: set[str] = field(default_factory=set)
    errors: int = 0
    faults: list[str] = field(default_factory=list)
    digest: str = ""


def play(
    game: Game,
    turns: int,
    turn_done: Callable[[], object] = lambda: None,
    give: Give = engine.give,
    players: int = 0,
) -> Rehearsed:
    """Time jumps to whatever is due next, so nothing else may use this process meanwhile."""
    played = Rehearsed()
    with realtime.simulated() as time:
        troupe = Troupe(game.pk, give, turns)
        _start(troupe.scene, players)
        system, seats = troupe.scene.system, list(Seat.objects.filter(game=game))
        assert system.bots
        desks = [seat for seat in seats if seat.is_control]
        troupe.cast(seat for seat in seats if seat not in desks[1:])
        troupe.look_up()
        for scene in (_by_turns if troupe.scene.phase.ticks else _by_the_bell)(troupe, time, turns):
            played.tallies.append(system.bots.tally(scene))
            turn_done()
    scene = troupe.scene

    log = Entry.objects.filter(game=game)
    given = log.exclude(seat=None).exclude(seat__in=desks).values_list("command", flat=True)
    unused = _players_commands(scene.game, seats) - set(given)
    played.unused = {each for each in unused if not each.startswith(system.bots.needless)}
    played.faults = [*ledger.faults(scene), *broken_invariants(scene)]
    played.faults += [f"Play came to a stop in {scene.moment}."] * (
        scene.clock.status != "finished"
    )
    played.errors = troupe.errors + len(played.faults)
    story = "\n".join(log.values_list("summary", flat=True))
    played.digest = hashlib.sha256(story.encode()).hexdigest()
    return played


def _start(scene: Scene, players: int) -> None:
    game, system = scene.game, scene.system
    assert system.bots
    if system.host_plays:
        seats = Seat.objects.filter(game=game).exclude(role=Seat.CONTROL)
        for seat in dice.shuffled(game, "rehearsal", seats)[: players or system.bots.players]:
            engine.run(game.pk, "bots.seat", {"seat": seat.pk})
    engine.run(game.pk, "table.start" if system.host_plays else "clock.start", {})


def _by_the_bell(troupe: Troupe, time: realtime.Simulated, turns: int) -> Iterator[Scene]:
    """Plays timed phases, and yields the game for each turn's tally."""
    while (scene := troupe.scene).clock.running:
        game, clock, due, alarm = scene.game, scene.clock, troupe.next_due, scene.game.wake_at
        assert clock.ends_at is not None
        assert scene.system.bots
        at = clock.ends_at if due is None else min(clock.ends_at, max(due, scene.now))
        real = game.real_time_of(at) or 0
        if alarm is not None and alarm <= real and alarm < (game.real_time_of(clock.ends_at) or 0):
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
            if ending and not scene.system.bots.after_the_bell:
                yield scene
            if ending and clock.turn == turns:
                engine.run(game.pk, "clock.finish", {})
            else:
                engine.run(game.pk, "clock.advance", {"turn": clock.turn, "phase": clock.phase})
            if ending and scene.system.bots.after_the_bell:
                yield Scene(Game.objects.get(pk=game.pk))
        troupe.look_up()


def _by_turns(troupe: Troupe, time: realtime.Simulated, turns: int) -> Iterator[Scene]:
    """Plays untimed rounds, and yields the game after each. It gives up if nothing moves."""
    idle = 0
    while (scene := troupe.scene).clock.running and idle < MOST_IDLE_STEPS:
        game, turn, due = scene.game, scene.clock.turn, troupe.next_due
        wanted = (game.wake_at, None if due is None else game.real_time_of(due))
        time.now = max(time.now, min((each for each in wanted if each is not None), default=0))
        if game.wake_at is not None and game.wake_at <= time.now:
            engine.catch_up(game.pk)
        else:
            troupe.step(game.time_at(time.now))
        troupe.look_up()
        idle = idle + 1 if troupe.scene.game.entries == game.entries else 0
        if troupe.scene.clock.turn > turns:
            engine.run(game.pk, "clock.finish", {})
            troupe.look_up()
        if troupe.scene.clock.turn != turn or not troupe.scene.clock.running:
            yield troupe.scene


def _players_commands(game: Game, seats: list[Seat]) -> set[str]:
    names = set()
    for seat in {seat.role: seat for seat in seats if not seat.is_control}.values():
        act = Act(game, seat)
        for command in act.system.commands.values():
            with suppress(Forbidden):
                command.check_seat(act)
                names.add(command.name)
    return names
