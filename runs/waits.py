"""The moves that runs, work and research wait for."""

from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL, roles, seats
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.panel import seats as all_seats
from megagame.core.kit.system import Wait
from megagame.running_hot_base.roles import SECURITY
from research import waits as research
from runs import deeds
from runs.models import Deed, Member, Run, Shift, Status, Step, Worker
from runs.panels.abilities import pending
from runs.panels.view import table_of
from runs.play import moves, queue
from runs.play.table import RunState

ASKS: dict[str, str] = {
    Step.ACTIVATE: "Activate the next card?",
    Step.DECLARE: "Say what this card does.",
    Step.CHALLENGE: "Roll the challenge.",
    Step.CHARGE: "Charge the card?",
    Step.CHOICE: "The card gives you a choice.",
    Step.CONSEQUENCE: "Take the consequence.",
    Step.ENDING: "Ignore End the Run, or let it end?",
    Step.BREATHER: "Press on, or leave?",
    Step.ACCESS: "Spend an access.",
    Step.TECHNOLOGY: "Copy, steal or destroy it?",
}


def steps(look: Look) -> Iterator[Wait]:
    look.follow(Run, Status.RUNNING)
    running = Run.objects.filter(game=look.game, status=Status.RUNNING)
    rows = running.values_list("decide_by", "key", "pk")
    return (_step(look, pk) for *_, pk in sorted((by or 0, key, pk) for by, key, pk in rows))


@shared
def _step(look: Look, run_id: str) -> Wait:
    table = table_of(look, run_id)
    run = table.run
    text, link = f"{run.facility}: {ASKS[run.step]}", f"now/run-{run.pk}"
    if not moves.waits_on_security(table):
        # One key for all of the leader's steps, so that their own taps make no sound.
        text = f"{run.facility}: a card gives you a choice." if table.questions else text
        return Wait(seats(run.leader_id, *moves.asked(table)), text, link, f"lead-{run.pk}")
    key = f"secure-{run.pk}-{run.step}-{run.since}"
    if guards := _guards(look, table):
        return Wait(seats(*guards), text, link, key)
    return Wait(roles(CONTROL), text, f"lookup/run_desk/?run={run.pk}", key)


def _guards(look: Look, table: RunState) -> list[str]:
    """The Security seats who may decide this step. Where there are none, it falls to Control."""
    if table.run.step != Step.DECLARE:
        return [each.pk for each in table.directors]
    theirs = (SECURITY, table.facility.owner_id)
    guards = [seat.pk for seat in all_seats(look).values() if (seat.role, seat.purse_id) == theirs]
    return [*guards, *(each.pk for each in table.directors)]


def questions(look: Look) -> Iterator[Wait]:
    for each in (it for it in pending(look) if not it.holds_up):
        where = f"question-{each.pk}"
        yield Wait(
            seats(each.seat_id), f"{each.cause['name']} gives you a choice.", f"now/{where}", where
        )


@shared
def _members(look: Look) -> list[Member]:
    look.watch(Member)
    look.follow(Run, *queue.WAITING)
    this_turn = Member.objects.filter(game=look.game, run__turn=look.clock.turn)
    return list(this_turn.select_related("run__leader"))


@shared
def _spent(look: Look) -> set[str]:
    """The runners who have had their action, and so have nothing to answer."""
    look.watch(Deed)
    done = deeds.done(look.scene, Deed.Kind.ACTION)
    return {each.seat_id for each in done} | {m.seat_id for m in _members(look) if m.run.key}


def groups(look: Look) -> Iterator[Wait]:
    members = _members(look)
    joined = [each for each in members if each.state == Member.State.IN]
    followed = {each.run_id for each in joined if each.seat_id != each.run.leader_id}
    for member in members:
        run, invited = member.run, member.state == Member.State.INVITED
        if invited and run.is_open and member.seat_id not in _spent(look):
            text, where = f"{run.leader} wants you on a run.", f"invitation-{run.pk}"
            yield Wait(seats(member.seat_id), text, f"now/{where}", where)
    for run in dict.fromkeys(each.run for each in joined):
        # In Setup, a leader who is alone keeps nobody waiting.
        if run.status == Status.FORMING and (run.pk in followed or look.clock.phase == "action"):
            text = "Your group needs a target."
            yield Wait(seats(run.leader_id), text, "now/target", f"target-{run.pk}")


def crews(look: Look) -> Iterator[Wait]:
    look.watch(Shift, Worker)
    if not (workers := Worker.objects.filter(game=look.game).select_related("shift__leader")):
        return
    shifts = list(dict.fromkeys(each.shift for each in workers))
    busy = _spent(look) | {each.leader_id for each in shifts}
    busy |= {each.seat_id for each in _members(look) if each.state == Member.State.IN}
    for shift in shifts:
        where = f"shift-{shift.pk}"
        asked = [w for w in workers if w.shift == shift and w.seat_id != shift.leader_id]
        undecided = (w.seat_id for w in asked if not w.willing and w.seat_id not in busy)
        yield Wait(seats(*undecided), f"{shift.leader} wants you for work.", f"now/{where}", where)
        # Not by who is busy: that is their secret.
        if not asked or any(each.willing for each in asked):
            text = "Go to work, or call your crew off."
            yield Wait(seats(shift.leader_id), text, f"now/{where}", where)


WAITS = (steps, questions, research.equations, groups, crews, research.proposals)
