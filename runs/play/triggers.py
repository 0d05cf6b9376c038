"""Setting rules off: at their moment, or once a question that they raised has been answered."""

from collections.abc import Sequence
from dataclasses import asdict

from megagame.core.kit import dice, notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.wording import recall
from megagame.running_hot_base.wording.effects import Alerts, Effect, When, reads
from megagame.running_hot_base.wording.perks import FOR_A_ROLL, Perk
from megagame.running_hot_base.wording.rules import Rule
from runs.models import Edge, Pending, Status
from runs.play import causes, outcomes
from runs.play.causes import Cause
from runs.play.table import LATER, RULE, Play, RunState
from runs.rules.consequence import resolve
from runs.rules.outcome import Outcome, Question, Situation
from runs.rules.tables import SECURITY_SIDES

# Edges that were stored before rules were.
SPELT_OUT = {
    "late_toll": "When the run ends: You take {0.amount} {0.what}.",
    "payout": "On a successful run: Gain {0.amount} Credits.",
}
WAITING = (RULE, LATER, *SPELT_OUT)


def rule_of(table: RunState, edge: Edge) -> Rule:
    text = SPELT_OUT[edge.kind].format(edge) if edge.kind in SPELT_OUT else edge.what
    return recall(text, table.lingo)


def waiting_for(table: RunState, when: When) -> list[Edge]:
    return [it for it in table.edges if it.kind in WAITING and rule_of(table, it).moment is when]


def fire(
    play: Play, when: When, seat_id: str = "", times: int = 1, edges: Sequence[Edge] | None = None
) -> None:
    """With a seat, it is that runner's moment: other runners' own cards sit it out."""
    edges = waiting_for(play, when) if edges is None else edges
    if when is When.ROLLING and (sources := {each.copy for each in edges}):
        # What they gave for a roll that had no use for it doesn't pile up.
        play.drop(
            it for it in play.edges if it.copy in sources and it.once and it.kind in FOR_A_ROLL
        )
    for edge in edges:
        if edge.kind == LATER:
            cause = Cause(edge.source, edge.copy, that=edge.seat_id or seat_id)
        elif when is not When.LEAVING or edge.seat_id == seat_id:
            cause = Cause(edge.source, edge.copy, edge.seat_id or "", that=seat_id)
        else:
            continue
        do(play.act, play, rule_of(play, edge), cause, times)


def raise_alerts(play: Play, number: int) -> None:
    play.raise_alerts(number)
    if number > 0:
        fire(play, When.ALERTED, times=number)


def carry_out(act: Act, play: Play | None, cause: Cause, outcome: Outcome) -> None:
    # A rule that this very outcome leaves is for later Alerts.
    alerted = waiting_for(play, When.ALERTED) if play and outcome.alerts else []
    outcomes.apply(act, play, cause, outcome)
    if play and alerted:
        fire(play, When.ALERTED, times=outcome.alerts, edges=alerted)


def rolling(
    act: Act,
    play: Play | None,
    cause: Cause,
    effects: Sequence[Effect],
    situation: Situation,
    answers: list[str],
) -> Outcome | Question:
    """Resolve as far as a question for a person. The dice's answers are added to the list."""
    while isinstance(result := resolve(effects, situation, answers), Question):
        del answers[result.answered :]
        if (throw := result.throw) is None:
            break
        pools = ((throw.dice, throw.sides), (throw.against, SECURITY_SIDES))
        key = f"{cause.aim.get('key')}/{len(answers)}"
        faces = (
            play.roll(*it) if play else dice.roll(act.game, f"{key}/{i}", *it)
            for i, it in enumerate(pools)
        )
        answers.append(throw.answer(*faces))
    return result


def do(
    act: Act,
    play: Play | None,
    rule: Rule,
    cause: Cause,
    times: int = 1,
    answers: Sequence[str] = (),
) -> Outcome | None:
    """Play a rule. With None, it waits for an answer."""
    effects, given = rule.effects * times, list(answers)
    result = rolling(act, play, cause, effects, causes.situation(act, play, cause, effects), given)
    if isinstance(result, Question):
        # Under any one trigger, its effects read back as a single rule.
        stored = str(Rule(rule.effects, when=When.FINISHING))
        _ask(act, play, result, cause, rule=stored, times=times, answers=given)
        return None
    # A card that has just been played has said as much itself.
    is_news = rule.when or not all(
        isinstance(it, Perk | Alerts) and not reads(it) for it in effects
    )
    if play and is_news and not result.is_nothing:
        play.say(text := f"{cause.name}: {' '.join(result.lines())}", play.watching)
        # Whoever is no longer on the run won't read its story.
        touched = {seat_id for seat_id, _ in (*result.taken, *result.healed)}
        away = [it.seat for it in play.members if it.seat_id in touched and it not in play.present]
        notices.notify(act, away, text)
    carry_out(act, play, cause, result)
    return result


def _ask(act: Act, play: Play | None, question: Question, cause: Cause, **fields: object) -> None:
    seat_id = question.of or (play.run.leader_id if play else cause.you)
    inside = play and play.run.status == Status.RUNNING and play.member(seat_id) in play.present
    Pending.objects.create(
        game=act.game,
        run=play.run if play else None,
        seat=Seat.objects.get(pk=seat_id),
        order=act.entry.number,
        cause=asdict(cause),
        prompt=question.prompt,
        options=[
            [value, label, value in question.private] for value, label in question.options.items()
        ],
        holds_up=bool(inside),
        **fields,
    )
    if play:
        play.reread()


def answer(act: Act, play: Play | None, pending: Pending, value: str) -> Outcome | None:
    if value not in (each[0] for each in pending.options):
        raise Refused(f"That isn't one of the options. {pending.prompt}")
    pending.delete()
    if play:
        play.reread()
    return do(
        act,
        play,
        recall(pending.rule, Talents.of(act).lingo),
        Cause(**pending.cause),
        pending.times,
        [*pending.answers, value],
    )
