"""Operations: a faction's list, the GMs' board, and one operation with its moves and its thread."""

from collections.abc import Iterator

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Concern, Wait
from megagame.core.kit.words import count, listed
from megagame.parts.messages import threads
from megagame.parts.messages.models import Post
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.commands import fighting
from megagame.systems.fan_council.models import Operation
from megagame.systems.fan_council.operations import catalogue, story
from megagame.systems.fan_council.operations import fight as steps
from megagame.systems.fan_council.operations.fight import Fight, Side
from megagame.systems.fan_council.operations.moves import Move, Mover
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.panels.orders import ask_data
from megagame.systems.fan_council.panels.record import unit_data
from megagame.systems.fan_council.play import travel
from megagame.systems.fan_council.play.world import audience_of
from megagame.systems.fan_council.rules import missions
from megagame.systems.fan_council.terms import PLAYERS

State = Operation.State
LIVE = (State.READY, State.OPEN)
QUESTIONS = {
    travel.PERMISSION: "to give or refuse leave",
    travel.PASSAGE: "to engage or let them pass",
    travel.BLOCKADE: "to deal with a blockade",
    steps.PRESS: "to press on or withdraw",
    steps.DECLARE: "to declare",
    steps.CRITICAL: "to choose",
    steps.MEGAMEK: "to enter the MegaMek result",
    steps.CONFIRM: "to confirm the MegaMek result",
    steps.PURSUIT: "to bar their retreat or let them go",
}
# These are asked about first.
GRAVE = ("retreat", "surrender", "nuke", "scuttle", "call_off", "quit_fight", "accept_terms")
IDLE = {
    steps.QUEUED: "Waiting for another fight in that hex to end",
    steps.SPILLED: "It goes on next turn",
}


def _status(look: Look, op: Operation) -> str:
    known = reading.factions(look)
    if op.state != State.OPEN:
        return (
            "Ready to open"
            if op.state == State.READY
            else "Over"
            if op.state == State.DONE
            else "Not yet reported"
        )
    return (
        IDLE.get(op.step)
        or f"Waiting for {listed(known[it] for it in op.waiting)} {QUESTIONS[op.step]}"
    )


def _row(look: Look, op: Operation) -> Data:
    """Until it is in the open, only its own faction knows what it is for."""
    own, attacker = reading.own(look), reading.factions(look)[op.attacker_id]
    is_known = (
        look.viewer.is_control or attacker == own or (op.thread is not None and op.thread.board)
    )
    label = missions.EVERY[op.mission].label
    return {
        "id": op.pk,
        "title": f"{label} at {op.target}"
        if is_known
        else f"Movement at {op.facts.get('halted_at')}",
        "attacker": reading.badge(attacker),
        "status": _status(look, op),
        "is_ours": own is not None
        and (own.pk in op.waiting or (op.state == State.READY and attacker == own)),
    }


@panel("fan_council/operations", PLAYERS, Per.TEAM)
def own_operations(look: Look) -> Data:
    look.watch(Operation)
    going = fighting.known_to(look.game.pk, look.viewer.team_id).filter(state__in=LIVE)
    rows = [_row(look, it) for it in going.select_related("thread").order_by("code")]
    is_posting = look.clock.phase == terms.POSTING
    return {
        "operations": sorted(rows, key=lambda it: not it["is_ours"]),
        "deadline": is_posting and reading.deadline(look),
    }


@panel("fan_council/operations_board")
def operations_board(look: Look) -> Data:
    look.watch(Operation)
    going = Operation.objects.filter(game=look.game, state__in=LIVE).select_related("thread")
    return {
        "operations": [
            _row(look, it)
            | {
                "since": it.waiting and look.game.real_time_of(it.since),
                "overdue": it.reminded,
                "tick": it.tick,
            }
            for it in sorted(going.order_by("since", "code"), key=lambda it: not it.waiting)
        ]
    }


def _move(mover: Mover, move: Move) -> Data:
    odds = move.odds(mover).items() if move.odds else ()
    return {
        "name": move.name,
        "label": move.label,
        "about": move.about,
        "grave": move.name in GRAVE,
        "answers": bool(move.answers) or move.name == "begin",
        "odds": [
            {"result": it, "ways": ways, "percent": round(ways * 100 / 36)} for it, ways in odds
        ],
        "asks": [ask_data(mover, name, ask, "") for name, ask in move.asks.items()],
    }


def _moves(mover: Mover) -> list[Data]:
    """The usual one is unfolded."""
    moves = [_move(mover, it) for it in catalogue.open_to(mover)]
    return [it | {"first": it["answers"] and not place} for place, it in enumerate(moves)]


def _side(look: Look, fight: Fight, side: Side) -> Data:
    """Its units are shown to those who fight beside them."""
    own = reading.own(look)
    is_ours = look.viewer.is_control or (own is not None and fight.side_of(own) is side)
    return {
        "name": side.name,
        "faction": reading.badge(fight.leader(side)),
        "wins": side.wins,
        "modifier": side.modifier,
        "units": [unit_data(fight.world, it) for it in fight.units(side)] if is_ours else [],
        "screen": [it.name for it in fight.units(side) if is_ours and it.code in side.screen],
    }


def _in_play(look: Look, op: Operation) -> Data:
    fight, own = fighting.fight_of(look.scene, op), reading.own(look)
    movers = [own.pk] if own else op.waiting or [op.attacker_id]
    offers = [Mover(fight, fight.world.factions[it]) for it in movers]
    return {
        "tick": op.tick,
        "round": fight.battle.round,
        "battles": fight.is_invasion and fight.battle.battles,
        "sides": [_side(look, fight, it) for it in fight.sides if it.commander],
        "movers": [
            {
                "side": "" if own else it.faction.pk,
                "name": it.faction.name,
                "moves": _moves(it),
            }
            for it in offers
        ],
    }


@panel("fan_council/operation", EVERYONE, Per.SEAT)
def operation(look: Look) -> Data:
    """By its own id, or by its thread's."""
    every = Operation.objects.filter(game=look.game)
    known = (
        every if look.viewer.is_control else fighting.known_to(look.game.pk, look.viewer.team_id)
    )
    thread_id = look.query.get("thread")
    op = known.filter(
        **({"thread": thread_id} if thread_id else {"pk": look.query.get("operation")})
    ).first()
    data: Data = {"thread": threads.data(look, thread_id or (op and op.thread_id) or "")}
    if op:
        data |= _row(look, op) | (_in_play(look, op) if op.state in LIVE else {})
    if op and data["thread"]:
        told = Post.objects.filter(thread=op.thread_id, seat=None, removed=False).reverse()
        data["latest"] = list(told.values_list("text", flat=True)[:3])
    if op and look.viewer.is_control:
        data |= {"is_control": True, "last_round": op.facts.get("last_round_began")}
    return data


def waits(look: Look) -> Iterator[Wait]:
    look.watch(Operation)
    known = reading.factions(look)
    for op in Operation.objects.filter(game=look.game, state__in=LIVE).order_by("since", "code"):
        # Each new question sounds.
        key = f"{op.pk}-{op.step}-{op.facts.get('battle', {}).get('round', 0)}"
        if op.state == State.READY:
            yield Wait(
                audience_of(known[op.attacker_id]),
                f"Your force is ready to go in at {op.target}.",
                story.link(op),
                key,
            )
        elif op.waiting:
            awaited = audience_of(*(known[it] for it in op.waiting))
            yield Wait(
                awaited,
                f"An operation is waiting for you {QUESTIONS[op.step]}.",
                story.link(op),
                key,
            )


def concerns(scene: Scene) -> Iterator[Concern]:
    going = Operation.objects.filter(game=scene.game, state=State.OPEN).exclude(step=steps.SPILLED)
    if scene.clock.phase == terms.RESOLVING and (
        left := list(going.select_related("attacker__team").order_by("code"))
    ):
        then = "If the month closes now, invasions spill over and the rest are called off."
        yield Concern(
            "unresolved",
            f"{count(len(left), 'operation')} unresolved: {'; '.join(map(str, left))}. {then}",
        )
