"""From opening a vote to the law that it makes."""

from collections.abc import Iterator

from django.db.models import QuerySet

from council import effects, rules, settings, sittings, telling
from council.models import Agenda, Ballot, State
from council.terms import Stage, stage
from megagame.core.kit import dice
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Clock, Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due, Fault
from megagame.core.kit.words import count
from megagame.parts.upkeep import staging


def open_vote(act: Act, agenda: Agenda) -> None:
    sitting = sittings.sitting(act)
    sittings.lapse_amendments(act, agenda)
    agenda.change(
        state=State.VOTING,
        revision=agenda.revision + 1,
        chair=sitting.chair if sitting else None,
        weights=sittings.weights(act),
        closable_at=act.now + 1000 * act.setting(settings.VOTE),
    )


def _to_open(scene: Scene) -> QuerySet[Agenda]:
    # Stepping back can leave an item tabled for a turn that is yet to come.
    return sittings.agendas(scene, State.TABLED).filter(turn__lte=scene.clock.turn)


def open_all(act: Act) -> None:
    for agenda in _to_open(act):
        open_vote(act, agenda)


def weight_of(seat: Seat, agenda: Agenda) -> int:
    if agenda.state != State.VOTING:
        when = "has not opened" if agenda.closable_at is None else "has closed"
        raise Refused(f"Voting on “{agenda}” {when}.")
    if agenda.ballots.filter(seat=seat).exists():
        raise Refused(f"You have already voted on “{agenda}”.")
    if not (weight := agenda.weights.get(seat.pk)):
        raise Refused("You had no votes to cast when this vote opened.")
    return int(weight)


def cast(act: Act, agenda: Agenda, shares: list[int]) -> str:
    Ballot.objects.create(
        game=act.game, agenda=agenda, seat=act.player, shares=shares, secret=agenda.secret
    )
    given = zip(shares, agenda.resolutions, strict=True)
    how = ", ".join(f"{share} for “{each['text']}”" for share, each in given if share)
    # Control's log is often on a screen that others walk past.
    said = f"{act.player} voted on “{agenda}”: {'in secret' if agenda.secret else how}."
    return f"{said} {close_if_complete(act, agenda)}".strip()


def close_if_complete(act: Act, agenda: Agenda) -> str:
    voted = set(agenda.ballots.values_list("seat", flat=True))
    excused = voted | set(sittings.absences(act).values_list("seat", flat=True))
    if voted and all(seat in excused for seat, weight in agenda.weights.items() if weight):
        return close(act, agenda)
    return ""


def _totals(agenda: Agenda) -> list[int]:
    return rules.totals(agenda.ballots.values_list("shares", flat=True), len(agenda.resolutions))


def close(act: Act, agenda: Agenda) -> str:
    agenda.change(state=State.COUNTED, totals=_totals(agenda))
    # Every secret vote waits, and for as long, or the wait itself would tell of a tie.
    if agenda.secret:
        _wait_for_the_chair(act, agenda)
    elif len(agenda.leading) == 1:
        return enact(act, agenda, agenda.leading[0])
    return "The result is with the Chair."


def _wait_for_the_chair(act: Act, agenda: Agenda) -> None:
    agenda.change(closable_at=act.now + rules.SECRET_WAIT_MS)


def unannounced(scene: Scene) -> QuerySet[Agenda]:
    return sittings.agendas(scene, State.COUNTED).filter(secret=True)


def check_announced(act: Act) -> None:
    if agenda := unannounced(act).order_by("closable_at").last():
        left = count(-(-((agenda.announce_at or 0) - act.now) // 1000), "second")
        raise Refused(
            f"The secret vote on “{agenda}” is announced within {left}, and belongs on this "
            "sheet. Wait for it, or announce it under Council."
        )


def announce(act: Act, agenda: Agenda) -> str:
    """Announce a secret vote for its Chair. A tie takes the same steps, and gets the same words."""
    totals = _totals(agenda)
    own = agenda.ballots.filter(seat=agenda.chair_id).first()
    lots = dice.roll(act.game, f"council/{agenda.turn}/{agenda.title}", len(totals), 2**32)
    return enact(act, agenda, rules.settle(totals, own.shares if own else [0] * len(totals), lots))


def announce_all(act: Act) -> None:
    """Votes still with their Chairs are announced, so that their laws are on the turn’s sheet."""
    for agenda in unannounced(act):
        announce(act, agenda)


def enact(act: Act, agenda: Agenda, winner: int) -> str:
    agenda.change(state=State.PASSED, winner=winner, decided=act.entry.number)
    law, source = agenda.resolutions[winner], f"Law: {agenda}"
    staging.to_do(act, source, law["text"])
    try:
        for effect in effects.read(act, law["effects"]):
            for holder in effect.holders:
                staging.stage(act, holder, effect.what, effect.amount, source)
    except Refused:
        # Whoever it names has been renamed since. That mustn't stop the bell.
        staging.to_do(act, source, f"Stage this by hand: {law['effects']}")
    else:
        if law["effects"] and (turn := staging.working_turn(act)) > agenda.turn:
            late = f"It missed turn {agenda.turn}’s sheet, so this is on turn {turn}’s"
            staging.to_do(act, source, f"{late}: {law['effects']}")
    return telling.members_and_author(act, agenda, f"The Council decided “{agenda}”: {law['text']}")


def ring_bell(act: Act) -> None:
    """The Council’s votes close. Ties and secret votes are then with their Chairs."""
    open_all(act)
    for agenda in sittings.agendas(act, State.VOTING):
        close(act, agenda)


def deadlines(scene: Scene) -> Iterator[Due]:
    """The Council’s recess, last call and unannounced results fall due."""
    clock = scene.clock
    for agenda in unannounced(scene):
        # In a finished game time stands still, so the minute would never be up.
        at = 0 if clock.status == Clock.Status.FINISHED else agenda.announce_at
        yield Due(at or 0, "council.time_out", {"item": agenda.pk})
    if stage(scene) == Stage.RISEN or not clock.running or not (sitting := sittings.sitting(scene)):
        return
    if stage(scene) == Stage.AGENDA and not sitting.in_recess:
        yield Due(sitting.recess_at, "council.recess")
    if stage(scene) == Stage.VOTING and not sitting.last_called and _to_open(scene).exists():
        at = (clock.ends_at or 0) - 1000 * scene.setting(settings.LAST_CALL)
        yield Due(at, "council.last_call")


def rearm(act: Act) -> None:
    """Control has just undone it, so it mustn't happen again at once."""
    for agenda in unannounced(act).filter(closable_at__lte=act.now):
        _wait_for_the_chair(act, agenda)
    for due in deadlines(act):
        if (
            due.command == "council.last_call"
            and due.at <= act.now
            and (now := sittings.sitting(act))
        ):
            now.change(last_called=True)


def faults(scene: Scene) -> Iterator[Fault]:
    for agenda in Agenda.objects.filter(game=scene.game).prefetch_related("ballots"):
        ballots = agenda.ballots.all()
        if any(agenda.closable_at is None or each.secret != agenda.secret for each in ballots):
            yield Fault(f"Ballots on “{agenda}” would have been cast on other terms.", *ballots)
        elif agenda.totals not in (
            None,
            rules.totals((b.shares for b in ballots), len(agenda.resolutions)),
        ):
            yield Fault(f"The result of “{agenda}” would not match its ballots.", agenda)
