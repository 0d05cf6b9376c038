"""What a system's own commands call, as a turn is played and passed on."""

from collections.abc import Iterator

from megagame.core.commands import clock as clock_commands
from megagame.core.kit import clock
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.command import unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Setting
from megagame.core.models import Seat
from megagame.parts.turn_order.models import Rota
from megagame.parts.turn_order.order import Order
from megagame.parts.turn_order.terms import Terms


def rota_of(scene: Scene) -> Rota | None:
    return Rota.objects.filter(game=scene.game).first()


def _rota(act: Act) -> Rota:
    if (rota := rota_of(act)) is None:
        raise Refused("The game hasn't started.")
    return rota


def order_of(scene: Scene, rota: Rota | None = None) -> Order:
    rota = rota or Rota.objects.get(game=scene.game)
    return Order(len(rota.seats), rota.place, scene.clock.turn, rota.last_round)


def _deadline(act: Act) -> int | None:
    return act.now + seconds * 1000 if (seconds := act.setting(SECONDS)) else None


def _restart_timer(act: Act) -> None:
    if (rota := rota_of(act)) and not rota.held:
        rota.correct(ends_at=_deadline(act))


SECONDS = Setting("turn_seconds", "Seconds for a turn (0 for no timer)", 0, 0, 3600, _restart_timer)


def in_play(act: Act) -> None:
    unfinished(act)
    if not act.clock.running:
        raise Refused("The game is paused." if act.has_started else "The game hasn't started.")


def my_turn(act: Act) -> None:
    in_play(act)
    if (current := _rota(act).current) is None:
        raise Refused("The next turn hasn't begun.")
    if current != act.player.pk:
        raise Refused(f"It is {Seat.objects.get(pk=current)}’s turn.")


def begin(act: Act) -> None:
    """The game is set out, and the start player's turn begins."""
    if rota_of(act) is None:
        seats = list(Seat.objects.filter(game=act.game).exclude(role=CONTROL))
        Rota.objects.create(game=act.game, seats=[it.pk for it in seats], ends_at=_deadline(act))
        Terms.of(act).deal(act, seats)


def note_move(act: Act, revealed: bool) -> None:
    """A player can take it back, unless it has revealed something. Then nothing earlier can be."""
    rota, seat = _rota(act), act.seat
    is_theirs = seat is not None and seat.pk == rota.current
    missed = 0 if seat and is_theirs and not seat.bot else rota.missed
    rota.correct(latest=act.entry.pk if is_theirs and not revealed else "", missed=missed)


def call_the_end(act: Act) -> int:
    """Turns are made equal, and then everyone has one more. Returns the last round."""
    rota = _rota(act)
    rota.correct(last_round=order_of(act, rota).ending().last_round)
    return rota.last_round


def hold(act: Act) -> None:
    """End this turn without beginning the next."""
    _rota(act).correct(held=True, latest="", ends_at=None)


def pass_on(act: Act) -> None:
    """Begin the next turn or, after the last, finish the game."""
    rota = _rota(act)
    if (following := order_of(act, rota).following()) is None:
        hold(act)
        clock_commands.finish.perform(act)
        return
    rota.correct(place=following.place, held=False, latest="", ends_at=_deadline(act))
    if following.round != act.clock.turn:
        name = act.system.moment(following.round, act.clock.phase)
        clock.open_phase(act, following.round, act.phase, name)


def timer(scene: Scene) -> Iterator[Due]:
    """A turn is finished for its player when its time is up."""
    if scene.clock.running and (rota := rota_of(scene)) and rota.ends_at is not None:
        yield Due(rota.ends_at, "turn.time_up", {"round": scene.clock.turn, "place": rota.place})


def give_time_back(act: Act) -> None:
    if (rota := rota_of(act)) and not rota.held:
        is_right = (rota.ends_at or 0) > act.now and act.setting(SECONDS)
        rota.correct(ends_at=rota.ends_at if is_right else _deadline(act))
