"""Making and naming seats."""

from django.db.models import QuerySet

from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, seat_key
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Balance, Holder, Pass, Seat, Team
from megagame.parts.roster.terms import Terms


def check_name_is_free(act: Act, name: str) -> None:
    if name.casefold() in (each.name.casefold() for each in Seat.objects.filter(game=act.game)):
        raise Refused(f"There is already someone called {name}.")


def teams(scene: Scene) -> QuerySet[Team]:
    """Those that a seat can be put in."""
    return Team.objects.filter(game=scene.game).exclude(code__startswith=Team.OF_ONE)


def check_room(act: Act) -> None:
    players = Seat.objects.filter(game=act.game).exclude(role=CONTROL)
    if (most := Terms.of(act).most_players) and players.count() >= most:
        raise Refused(f"The table seats {most} players.")


def new_seat(act: Act, code: str, role: str, order: int | None = None) -> Seat:
    """Not yet saved."""
    order = Seat.objects.filter(game=act.game).count() + 1 if order is None else order
    return Seat(id=act.seat_id(code), game=act.game, code=code, role=role, order=order)


def sit_down(act: Act, code: str, name: str, role: str, order: int | None = None) -> Seat:
    """A seat that is in no pack and no team, with any numbers of its own at 0."""
    seat = new_seat(act, code, role, order)
    seat.name = name
    if purse := Terms.of(act).purses.get(role):
        own = {"kind": purse.kind, "owner": seat_key(seat.pk), "order": seat.order}
        seat.purse = Holder.objects.create(game=act.game, name=name, **own)
        # A house rule may have given the others of its kind one more.
        alike = Balance.objects.filter(game=act.game, holder__kind=purse.kind).values_list(
            "tracker", flat=True
        )
        trackers = (*purse.trackers, *map(act.system.tracker, sorted({*alike})))
        ledger.open_balances(act, seat.purse, dict.fromkeys(trackers, 0))
    seat.save()
    Pass.issue(seat)
    return seat


def rename(seat: Seat, name: str) -> None:
    seat.correct(name=name)
    if seat.purse and seat.purse.is_personal:
        seat.purse.correct(name=name)
    if seat.team and not seat.side:
        seat.team.correct(name=name)
