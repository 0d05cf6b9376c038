"""Proposing, voting, and Control's say over both."""

from django.db.models import QuerySet

from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import clock_running, command, players, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, by_id, one_of, scoped
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.systems.custom.commands import me, readable
from megagame.systems.custom.design.votes import Body
from megagame.systems.custom.models import Ballot, Motion
from megagame.systems.custom.play import hands, motions
from megagame.systems.custom.play.boards import CARD, design_of
from megagame.systems.custom.play.decks import IN_PLAY
from megagame.systems.custom.play.motions import State
from megagame.systems.custom.play.table import Table

MOST_OPEN, MOST_IN_A_TURN = 2, 10


def _bodies(act: Act) -> dict[str, Body]:
    design = design_of(act)
    if act.overrules:
        return design.bodies
    held = list(hands.of(act.player))
    return {
        it.code: it
        for it in design.bodies.values()
        if motions.may_propose(design, it, me(act), held)
    }


@scoped
def _in_hand(act: Act) -> QuerySet[Copy]:
    return cards.everywhere(act, CARD).none() if act.overrules else hands.of(act.player)


def _check_may_propose(act: Act, body: Body, card: Copy | None) -> None:
    design, mine = design_of(act), Motion.objects.filter(proposer=act.seat, turn=act.clock.turn)
    if not motions.is_sitting(act, body) and not act.any_time:
        phases = (act.system.phase(each).label for each in body.phases)
        raise Refused(f"{body.label} sits in {listed(phases, 'or')}.")
    if card and design.cards[card.card.code].face.deck != body.deck:
        raise Refused(f"{card} isn't a motion for {body.label}.")
    if not card and not body.proposers.has(
        me(act), hands.hidden_roles(design, hands.of(act.player))
    ):
        raise Refused(f"You can put only a card before {body.label}.")
    if mine.filter(state=State.OPEN).count() >= MOST_OPEN or mine.count() >= MOST_IN_A_TURN:
        raise Refused(f"You may have {MOST_OPEN} motions open, and {MOST_IN_A_TURN} in a turn.")


@command(
    "motion.propose",
    who=EVERYONE,
    when=[unfinished, clock_running],
    offered=lambda act: any(
        act.any_time or motions.is_sitting(act, it) for it in _bodies(act).values()
    ),
    body=Choice(_bodies),
    title=Text(80, optional=True),
    text=Text(1000, optional=True),
    card=Pick(_in_hand, optional=True),
)
def propose(act: Act, body: Body, title: str, text: str, card: Copy | None) -> str:
    """Put a motion to the vote: in your own words, or a card from its body's deck."""
    if not act.overrules:
        _check_may_propose(act, body, card)
    if not (title or card):
        raise Refused("Give the motion a title.")
    table = Table(act)
    if card:
        title, text = card.card.name, table.decks.type_of(card).action.description
        table.take(card, IN_PLAY)
    motions.put(table, body, title, text, None if act.overrules else act.seat, card)
    table.commit()
    return f"{act.player} put “{title}” to {body.label}."


@command(
    "motion.draw",
    when=[unfinished],
    body=Choice(lambda act: {k: it for k, it in _bodies(act).items() if it.deck}),
)
def draw(act: Act, body: Body) -> str:
    """Put another motion from a body's deck to the vote."""
    if (motion := motions.draw(table := Table(act), body)) is None:
        raise Refused("Its deck has no cards left.")
    table.commit()
    return f"Put “{motion}” to {body.label}."


def _known(act: Act) -> dict[str, object]:
    """Those that have just closed too, so that a late tap is told why not."""
    rows = Motion.objects.filter(game=act.game, turn__gte=act.clock.turn - 1)
    return by_id(
        it for it in rows.select_related("card") if act.viewer.within(frozenset(it.audience))
    )


def _check_open(motion: Motion) -> None:
    if motion.state != State.OPEN:
        raise Refused(f"The vote on “{motion}” is over. {motion.result}")


def _any_open(act: Act) -> bool:
    return any(act.viewer.within(frozenset(each.audience)) for each in motions.on_the_floor(act))


@command(
    "motion.vote",
    who=players,
    offered=lambda act: any(motions.voter_for(it, me(act)) for it in motions.on_the_floor(act)),
    motion=Choice(_known),
    choice=one_of(*Ballot.Choice.values),
)
def vote(act: Act, motion: Motion, choice: str) -> str:
    """Vote, or change your vote or your team's. The count is made when the last vote is in."""
    _check_open(motion)
    if (voter := motions.voter_for(motion, me(act))) is None:
        raise Refused(f"You have no vote on “{motion}”.")
    Ballot.objects.update_or_create(
        {"choice": choice}, game=act.game, motion=motion, voter_id=voter.id
    )
    said = f"{act.player} voted {choice} on “{motion}”."
    if motion.ballots.count() < len(motion.weights):
        return said
    result = motions.close(table := Table(act), motion)
    table.commit()
    return f"{said} {result}"


@command("motion.withdraw", who=EVERYONE, offered=_any_open, motion=Choice(_known))
def withdraw(act: Act, motion: Motion) -> str:
    """Take your own motion off the floor. Its card is discarded."""
    _check_open(motion)
    if not act.overrules and motion.proposer != act.seat:
        raise Refused(f"“{motion}” isn't your motion.")
    motions.end(Table(act), motion, State.WITHDRAWN, "It was withdrawn.")
    notify(act, frozenset(motion.audience), f"“{motion}” was withdrawn.")
    return f"{act.player} withdrew “{motion}”."


@command(
    "motion.attach", offered=_any_open, motion=Choice(_known), effects=Text(500, optional=True)
)
def attach(act: Act, motion: Motion, effects: str) -> str:
    """Say what a motion does if it passes. There, `seat` and `team` are its proposer's."""
    _check_open(motion)
    if effects:
        with readable():
            motions.effects_of(design_of(act), effects)
    motion.change(effects=effects)
    return f"If “{motion}” passes: {effects or 'nothing more'}."


@command(
    "motion.close",
    offered=_any_open,
    motion=Choice(_known),
    result=one_of("passed", "fell", optional=True),
)
def close(act: Act, motion: Motion, result: str | None) -> str:
    """Count the votes so far or, with a `result`, overrule them."""
    _check_open(motion)
    said = motions.close(
        table := Table(act), motion, None if result is None else result == "passed"
    )
    table.commit()
    return f"Closed the vote on “{motion}”. {said}"
