"""One action a turn, and the rolls that runners make outside runs."""

from collections.abc import Iterator
from typing import NamedTuple

from django.db.models import QuerySet

from megagame.core.kit import dice
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from runs import rules
from runs.models import Deed, Member, Shift, Status
from runs.play.table import runners_at


def commitment(scene: Scene, seat_id: str | None) -> Member | None:
    """The run that is this runner's one action of the turn."""
    this_turn = Member.objects.filter(seat=seat_id, run__turn=scene.clock.turn)
    joined = this_turn.exclude(state=Member.State.INVITED).select_related("run")
    return next((each for each in joined if not each.run.missed_the_bell), None)


def done(scene: Scene, kind: str) -> QuerySet[Deed]:
    return Deed.objects.filter(game=scene.game, turn=scene.clock.turn, kind=kind)


def why_not_act(
    scene: Scene,
    seat: Seat,
    needs_to_be_fit: bool = True,
    but_for: Shift | None = None,
    to_another: bool = False,
) -> str:
    """In words for the runner, unless it is to be said `to_another`."""
    is_, has = (f"{seat} is", f"{seat} has") if to_another else ("You are", "You have")
    member = commitment(scene, seat.pk)
    if member and member.run.status in (Status.FORMING, Status.DECLARED):
        return f"{is_} in a group already, and must leave it first."
    if member or done(scene, Deed.Kind.ACTION).filter(seat=seat):
        return f"{has} had this turn's action."
    if Shift.objects.filter(leader=seat).first() not in (None, but_for):
        return f"{is_} gathering a crew, and must go with it or call it off first."
    if needs_to_be_fit and runners_at([seat])[0].incapacitated:
        return f"{is_} incapacitated, with as many Wounds as Body."
    return ""


def check_free(act: Act, seat: Seat, needs_to_be_fit: bool = True) -> None:
    if reason := why_not_act(act, seat, needs_to_be_fit, to_another=seat != act.seat):
        raise Refused(reason)


def check_may_run(act: Act, seat: Seat) -> None:
    check_free(act, seat)
    if done(act, Deed.Kind.BARRED).filter(seat=seat).exists():
        raise Refused(f"{seat} has been barred from running this turn.")


def record(
    act: Act, seat: Seat, kind: str, text: str, rolled: Data | None = None, using: str = ""
) -> str:
    when = {"turn": act.clock.turn, "order": act.entry.number}
    Deed.objects.create(
        game=act.game, seat=seat, kind=kind, text=text, dice=rolled, using=using, **when
    )
    return f"{seat}: {text}"


class Roll(NamedTuple):
    faces: list[int]
    sides: int

    @property
    def successes(self) -> int:
        return rules.successes(self.faces)

    @property
    def shown(self) -> Data:
        return {"runners": self.faces, "sides": self.sides}


def roll_skill(act: Act, seat: Seat, skill: str, purpose: str) -> Roll:
    """The runner's own skill. Equipment is for runs."""
    (runner,) = runners_at([seat])
    sides = rules.sides(runner.wounds)
    key = f"{purpose}/{act.clock.turn}/{seat.code}"
    return Roll(dice.roll(act.game, key, runner.total(skill), sides), sides)


def faults(scene: Scene) -> Iterator[Fault]:
    members = Member.objects.filter(game=scene.game).exclude(state=Member.State.INVITED)
    members = members.exclude(run__status=Status.OVER, run__key="")
    deeds = Deed.objects.filter(game=scene.game, kind=Deed.Kind.ACTION)
    taken: dict[tuple[str, int], str] = {}
    for pk, name, seat, turn in (
        *members.values_list("pk", "seat__name", "seat", "run__turn"),
        *deeds.values_list("pk", "seat__name", "seat", "turn"),
    ):
        if (first := taken.setdefault((seat, turn), pk)) != pk:
            yield Fault(f"{name} would have two actions in one turn.", first, pk)
