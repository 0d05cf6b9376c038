"""Answering what a card asks outside a consequence."""

from django.db.models import Q, QuerySet

from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import command
from megagame.core.kit.fields import Pick, Text, scoped
from megagame.core.kit.scene import Act
from runs import deeds
from runs.commands import abilities
from runs.models import Deed, Pending, Status
from runs.play import queue, tricks, triggers
from runs.play.causes import Cause
from runs.play.table import Play


@scoped
def open_questions(act: Act) -> QuerySet[Pending]:
    every = Pending.objects.filter(game=act.game).select_related("seat")
    if act.overrules:
        return every
    return every.filter(Q(seat=act.player) | Q(holds_up=True, run__leader=act.player))


@command(
    "card.answer",
    who=EVERYONE,
    offered=lambda act: open_questions(act).exists(),
    question=Pick(open_questions),
    answer=Text(20),
)
def answer(act: Act, question: Pending, answer: str) -> str:
    """Make a choice that a card leaves to you. A Run Leader may make one that holds up the run."""
    return _settle(act, question, answer)


def _settle(act: Act, question: Pending, answer: str) -> str:
    cause, label = (
        Cause(**question.cause),
        next((it[1] for it in question.options if it[0] == answer), ""),
    )
    summary = f"{question} {question.seat} chose: {label}"
    if question.run_id is None:
        result = abilities.follow_through(act, cause, triggers.answer(act, None, question, answer))
        deeds.record(act, question.seat, Deed.Kind.ABILITY, f"{cause.name}: {result}")
        return summary
    play = Play(act, queue.runs_of(act).get(pk=question.run_id))
    was_running = play.run.status == Status.RUNNING
    if question.holds_up:
        play.touch()
    tricks.follow_through(play, cause, triggers.answer(act, play, question, answer))
    if was_running and play.run.status == Status.OVER:
        queue.admit(act, play.run.facility)
    return summary


def lapse(act: Act) -> None:
    """Each choice that a card is still waiting for goes to its first option."""
    while question := Pending.objects.filter(game=act.game).first():
        _settle(act, question, question.options[0][0])
