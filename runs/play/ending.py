"""End the Run, for the whole group or for some runners alone."""

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.words import count
from megagame.running_hot_base.trackers import TAGS, WOUNDS
from megagame.running_hot_base.wording.effects import Verdict
from runs.models import Edge, Status, Step
from runs.play import encounter, group, triggers
from runs.play.table import ENDING, Play, RunState
from runs.rules.outcome import Outcome


def begin(play: Play, outcome: Outcome) -> None:
    for seat_id, times in outcome.ending.items():
        play.add(play.card.name, ENDING, seat_id=seat_id, amount=times)
    if Verdict.END in outcome.verdicts:
        play.add(play.card.name, ENDING)
    go_on(play)


def go_on(play: Play) -> None:
    if play.run.status != Status.RUNNING or not group.drop_incapacitated(play):
        return
    if play.awake(ENDING):
        play.wait_at(Step.ENDING)
    else:
        encounter.breathe(play)


def alone(table: RunState) -> list[Edge]:
    """Those who must each leave or pay, before the group faces its own End the Run."""
    return [edge for edge in table.awake(ENDING) if edge.seat_id]


def price(table: RunState, times: int = 1) -> int:
    """The nth that is ignored in a run costs n."""
    return sum(range(table.run.ignored + 1, table.run.ignored + times + 1))


def _own(play: Play, runner: Seat) -> Edge | None:
    own = next((edge for edge in alone(play) if edge.seat_id == runner.pk), None)
    if alone(play) and own is None:
        raise Refused(f"{runner} isn't facing End the Run.")
    return own


def ignore(play: Play, runner: Seat) -> None:
    own = _own(play, runner)
    times = own.amount if own else 1
    cost, why = price(play, times), f"Ignored End the Run at {play.facility}"
    for tracker in (WOUNDS, TAGS):
        ledger.adjust(play.act, play.purse(runner.pk), tracker, cost, why)
    play.run.change(ignored=play.run.ignored + times)
    taken = f"{count(cost, 'Wound')} and {count(cost, 'Tag')}, and raises {count(cost, 'Alert')}"
    who = f"{runner} ignores" if own else "The runners ignore"
    play.say(f"{who} End the Run. {runner} takes {taken}.")
    play.reread()
    triggers.raise_alerts(play, cost)
    turn_into_retry(play, runner.pk, times)


def turn_into_retry(play: Play, seat_id: str, times: int = 1) -> None:
    """That runner's own End the Run, or another's, or else the group's."""
    faced = sorted(play.awake(ENDING), key=lambda it: (it.seat_id != seat_id, it.seat_id is None))
    for edge in faced[:1]:
        if edge.amount > times:
            edge.change(amount=edge.amount - times)
        else:
            play.drop([edge])
    here = play.encounter
    here.change(settled=True, then=min(here.then, here.position))
    go_on(play)


def accept(play: Play, runner: Seat) -> None:
    if _own(play, runner) and (member := play.member(runner.pk)):
        group.leave(play, member, freely=False)
        go_on(play)
    else:
        group.finish(play, f"{play.card} ended it.")
