"""Moves in an operation: a side's, and a GM's."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit import notices
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.command import command, deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import (
    Choice,
    Pick,
    Reference,
    Shown,
    Text,
    Whole,
    one_of,
    public,
    scoped,
)
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Due
from megagame.core.kit.words import listed
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.commands.giving import faction_of, fields_for, terms_of
from megagame.systems.fan_council.commands.running import HOUR_MS
from megagame.systems.fan_council.models import Faction, Operation
from megagame.systems.fan_council.operations import catalogue, ending, flow, story
from megagame.systems.fan_council.operations.fight import ATTACK, DECLARE, DEFENCE, Fight
from megagame.systems.fan_council.operations.moves import Move, Mover
from megagame.systems.fan_council.orders import kinds
from megagame.systems.fan_council.orders.books import Illegal
from megagame.systems.fan_council.play.world import World, audience_of
from megagame.systems.fan_council.terms import PLAYERS

State = Operation.State


def known_to(game_id: str, team_id: str | None) -> QuerySet[Operation]:
    """Its own once they are reported, those that have met it, and those in the open."""
    met = Q(attacker__team=team_id) | Q(defender__team=team_id) | Q(thread__board=story.BOARD)
    return Operation.objects.filter(met, game=game_id).exclude(state=State.SEALED)


class Live(Pick):
    """Lists only those that are going on."""

    def options(self, act: Act) -> list[tuple[str, str]]:
        going = self._rows(act).filter(state__in=(State.READY, State.OPEN)).select_related("thread")
        return [
            (it.pk, _title(act, it)) for it in going.order_by("code") if isinstance(it, Operation)
        ]


def _title(act: Act, op: Operation) -> str:
    """Where a force is bound is its own secret until it gets there."""
    is_known = act.overrules or op.attacker.team_id == act.viewer.team_id
    return str(op) if is_known else str(op.thread)


@scoped
def operations(act: Act) -> QuerySet[Operation]:
    known = Operation.objects.all() if act.overrules else known_to(act.game.pk, act.viewer.team_id)
    return known.order_by("code")


def fight_of(scene: Scene, op: Operation) -> Fight:
    """Each move has dice of its own, so an undone one comes up the same."""
    world = World(scene, rolling=f"operation {op.code} {op.tick}")
    if (found := world.operations.get(op.code)) is None:
        raise Refused("That operation is over.")
    return Fight(world, found)


def _why_not(mover: Mover, chosen: Move) -> str:
    op, world = mover.fight.op, mover.world
    if op.state != State.OPEN:
        return "That operation hasn't been opened."
    if chosen.answers and not mover.is_awaited:
        awaited = listed(world.factions[it] for it in op.waiting)
        return (
            f"It is waiting for {awaited}, and not for you."
            if awaited
            else "It isn't waiting for you."
        )
    offered = listed((it.label for it in catalogue.open_to(mover)), "or")
    return f"“{chosen.label}” isn't open to you now.{offered and f' You may choose {offered}.'}"


def _keep(act: Act, fight: Fight, rounds_before: int, was_fresh: bool) -> None:
    """With the entry that began each round, for a GM to undo it by."""
    if was_fresh:
        fight.remember(round_began=act.entry.pk)
    if fight.battle.round != rounds_before:
        fight.remember(last_round_began=fight.op.facts.get("round_began", act.entry.pk))
    story.write(act, fight.world)


@command(
    "campaign.declare",
    who=PLAYERS,
    operation=Live(operations),
    move=Choice(lambda act: catalogue.MOVES, optional=True),
    tick=Shown(default=None),
    side=Pick(public(lambda act: Faction.objects.order_by("team__order")), optional=True),
    **fields_for(catalogue.MOVES),
)
def declare(
    act: Act,
    operation: Operation,
    move: Move | None,
    tick: int | None,
    side: Faction | None,
    **given: Any,
) -> str:
    """Make a move in an operation. The `operation` lookup lists those that are open.

    A GM names the `side` that it is for. With no `move`, it is the usual one.
    """
    fight = fight_of(act, operation)
    if tick not in (None, operation.tick):
        raise Refused("The operation has moved on. Look at it again.")
    if side and not act.overrules:
        raise Refused("Only a GM can move for another side.")
    whose = (
        (side.pk if side else next(iter(operation.waiting), operation.attacker_id))
        if act.overrules
        else faction_of(act).pk
    )
    mover = Mover(fight, fight.world.factions[whose])
    if (move := move or catalogue.usual(mover)) is None:
        raise Refused("It isn't waiting for that side.")
    if move not in catalogue.open_to(mover):
        raise Refused(_why_not(mover, move))
    rounds, was_fresh = (
        fight.battle.round,
        operation.step == DECLARE and not any(it.order for it in fight.sides),
    )
    if act.overrules and "venue" in operation.facts:
        fight.say(f"A GM moves for {mover.faction}.")
    try:
        things = kinds.read(mover, move.asks, terms_of(move, given), [])
        flow.carry_on(fight, lambda fight: move.make(mover, **things))
    except Illegal as illegal:
        raise Refused(str(illegal)) from None
    if move.name == "screen":
        # Nobody else is to know of it.
        fight.op.tick -= 1
    _keep(act, fight, rounds, was_fresh)
    return f"{mover.faction}, at {operation.target}: {move.label}."


@command(
    "campaign.overrule",
    operation=Live(operations),
    reason=Text(2000),
    side=one_of(ATTACK, DEFENCE, optional=True),
    modifier=Whole(-10, 10, default=None),
    roll=Whole(2, 13, default=None),
    absent=Whole(0, 100, default=None),
    outcome=one_of("wins", "called_off", optional=True),
)
def overrule(
    act: Act,
    operation: Operation,
    reason: str,
    side: str | None,
    modifier: int | None,
    roll: int | None,
    absent: int | None,
    outcome: str | None,
) -> str:
    """Set a special scenario, with the reason in the thread.

    A side may be given a `modifier`, its next `roll`, a percentage `absent`, or the victory.
    """
    fight = fight_of(act, operation)
    if operation.state != State.OPEN and outcome != "called_off":
        raise Refused("That operation hasn't been opened.")
    changes = {"modifier": modifier, "set_roll": roll, "absent": absent}
    changes = {name: it for name, it in changes.items() if it is not None}
    if (changes or outcome == "wins") and not (
        side and fight.battle.at and fight.side(side).commander
    ):
        raise Refused("Say which side that is for, once the two have met.")

    def rule(fight: Fight) -> None:
        chosen = fight.side(side or ATTACK)
        for name, value in changes.items():
            setattr(chosen, name, value)
        said = listed(f"{name.replace('set_', 'next ')} {it}" for name, it in changes.items())
        fight.say(f"A GM rules{said and f', giving {fight.called(chosen)} {said}'}: {reason}")
        if outcome == "wins":
            flow.concede(fight, fight.other(chosen))
        elif outcome and fight.battle.at:
            ending.conclude(fight, fight.defence)
        elif outcome:
            ending.finish(fight, f"The GMs have called off the operation at {operation.target}.")

    flow.carry_on(fight, rule)
    story.write(act, fight.world)
    return f"Ruled on {operation}: {reason}"


def timers(scene: Scene) -> Iterator[Due]:
    """A side that hasn't moved is reminded."""
    going = Operation.objects.filter(game=scene.game, state=State.OPEN, reminded=False)
    rows = (
        going.order_by("since", "code").values_list("pk", "since", "waiting")
        if scene.clock.running
        else ()
    )
    for pk, since, _ in [it for it in rows if it[2]][:1]:
        yield Due(
            since + scene.setting(terms.PATIENCE_HOURS) * HOUR_MS, chase.name, {"operation": pk}
        )


@command(
    "campaign.chase",
    who=deadlines_only,
    final="A reminder can't be called back.",
    operation=Reference(lambda act: Operation.objects.all()),
)
def chase(act: Act, operation: Operation) -> str:
    """Remind a side that an operation is waiting for it, and tell the GMs."""
    operation.change(reminded=True)
    late = list(Faction.objects.filter(pk__in=operation.waiting).order_by("team__order"))
    said, link = (
        "An operation is still waiting for you. A GM may now move for you.",
        story.link(operation),
    )
    notices.notify(act, audience_of(*late), said, link)
    notices.mail(act, Seat.objects.filter(team__in=[it.team_id for it in late]), said)
    notices.notify(act, roles(CONTROL), f"{listed(late)} hasn't moved in this: {operation}.", link)
    return f"Reminded {listed(late)} of {operation}."
