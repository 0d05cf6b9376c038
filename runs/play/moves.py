"""Who may make which move at which step. Pages list moves from here, and commands gate on it."""

from enum import Enum, auto
from typing import NamedTuple

from megagame.core.kit.audiences import Viewer
from runs import settings
from runs.models import Member, Status, Step
from runs.play import ending, sums
from runs.play.table import RunState


class By(Enum):
    LEADER = auto()
    # The leader, or a runner whose own choice it is.
    ASKED = auto()
    RUNNER = auto()
    DIRECTOR = auto()
    # Security reads out a manual card; if they don't in time, the leader may.
    READER = auto()
    CONTROL = auto()
    CLOCK = auto()


class Move(NamedTuple):
    by: By
    steps: tuple[Step, ...]
    otherwise: str = "The run has moved on."


ANY = tuple(Step)
NOT_IN_YET = "Accesses come once the runners are in, one at a time."
MOVES = {
    "activate": Move(By.DIRECTOR, (Step.ACTIVATE,), "This card's Activate step is over."),
    "skip": Move(By.DIRECTOR, (Step.ACTIVATE,), "This card's Activate step is over."),
    "boost": Move(
        By.DIRECTOR, (Step.ACTIVATE,), "A Boost is made in the Activate step, before the roll."
    ),
    "charge": Move(
        By.DIRECTOR, (Step.CHARGE,), "A Charge is made just after the runners lose a roll."
    ),
    "no_charge": Move(By.DIRECTOR, (Step.CHARGE,)),
    "add": Move(By.DIRECTOR, (Step.CHARGE,), "That is added just after the runners lose a roll."),
    "pay_from": Move(By.DIRECTOR, (Step.ACTIVATE, Step.CHARGE)),
    "choose": Move(By.DIRECTOR, (Step.CHOICE,)),
    "declare_challenge": Move(By.READER, (Step.DECLARE,)),
    "declare_consequence": Move(By.READER, (Step.DECLARE,)),
    "roll": Move(By.LEADER, (Step.CHALLENGE,), "There is no challenge to roll for now."),
    "take": Move(By.ASKED, (Step.CONSEQUENCE,), "There is no consequence to take now."),
    "ignore_end": Move(By.ASKED, (Step.ENDING,)),
    "accept_end": Move(By.ASKED, (Step.ENDING,)),
    "press_on": Move(By.LEADER, (Step.BREATHER,), "The runners press on from the Breather."),
    "leave": Move(By.RUNNER, (Step.BREATHER,), "Runners may leave only at the Breather."),
    "play": Move(By.RUNNER, ANY),
    "access": Move(By.ASKED, (Step.ACCESS,), NOT_IN_YET),
    "use_location": Move(By.RUNNER, (Step.ACCESS,), NOT_IN_YET),
    "plant": Move(By.ASKED, (Step.ACCESS,), NOT_IN_YET),
    "take_credits": Move(By.ASKED, (Step.ACCESS,), NOT_IN_YET),
    "use_effect": Move(By.ASKED, (Step.ACCESS,), NOT_IN_YET),
    "get_out": Move(By.LEADER, (Step.ACCESS,), NOT_IN_YET),
    "attempt": Move(By.ASKED, (Step.TECHNOLOGY,), "Access a technology first."),
    "put_back": Move(By.ASKED, (Step.TECHNOLOGY,), "Access a technology first."),
    "modify": Move(By.CONTROL, ANY),
    "enter_dice": Move(By.CONTROL, (Step.CHALLENGE, Step.TECHNOLOGY), "No roll is due now."),
    "time_out": Move(By.CLOCK, (Step.ACTIVATE, Step.CHARGE, Step.CHOICE, Step.DECLARE)),
}


def objection(table: RunState, name: str, viewer: Viewer) -> str:
    """Why this viewer can't make this move now; blank if they can."""
    move, run = MOVES[name], table.run
    if run.status == Status.OVER:
        return "That run is over."
    if run.status != Status.RUNNING:
        return "That run hasn't started."
    if not viewer.is_control and (reason := _wrong_seat(table, move.by, viewer)):
        return reason
    if run.step not in move.steps:
        return move.otherwise
    if move.by in (By.LEADER, By.ASKED, By.RUNNER) and table.questions:
        return f"{table.questions[0].cause['name']} needs an answer first."
    if name == "pay_from" and not table.scene.setting(settings.PAYER_CHOOSES):
        return "In this game Alerts always pay before the budget."
    if move.by is By.READER and bool(table.encounter.skill) == (name == "declare_challenge"):
        return move.otherwise
    return ""


def _wrong_seat(table: RunState, by: By, viewer: Viewer) -> str:
    run, member = table.run, table.member(viewer.seat_id)
    if member and member.state != Member.State.IN:
        return "You are out of this run."
    if by is By.RUNNER:
        return "" if member else "Only the runners do that."
    if by is By.DIRECTOR:
        directing = table.is_directed_by(viewer.seat_id)
        return "" if directing else "Only whoever is Directing Security here does that."
    if by is By.READER and member is None:
        return ""
    if by is By.READER and run.decide_by is not None:
        return "Security reads this card out. If they don't in time, the Run Leader may."
    if by in (By.CONTROL, By.CLOCK):
        return "Only Control does that."
    if by is By.ASKED and viewer.seat_id in asked(table):
        return ""
    return "" if run.leader_id == viewer.seat_id else f"That is up to {run.leader}, the Run Leader."


def asked(table: RunState) -> list[str]:
    """The seats that the runners' next move is up to. The leader may make it for them."""
    own: list[str | None] = []
    if table.questions:
        own = [table.questions[0].seat_id]
    elif table.run.won:
        own = [sums.spender(table)]
    elif table.run.step == Step.CONSEQUENCE:
        own = [table.encounter.asked]
    elif table.run.step == Step.ENDING:
        own = [edge.seat_id for edge in ending.alone(table)]
    return [*filter(None, own)] or [table.run.leader_id]


def open_to(table: RunState, viewer: Viewer) -> list[str]:
    return [name for name in MOVES if not objection(table, name, viewer)]


def waits_on_security(table: RunState) -> bool:
    step = table.run.step
    timed = step in (Step.ACTIVATE, Step.CHARGE, Step.CHOICE)
    return timed or (step == Step.DECLARE and table.run.decide_by is not None)
