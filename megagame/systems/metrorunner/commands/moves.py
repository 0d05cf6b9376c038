"""A player's turn."""

from collections.abc import Callable
from typing import Any

from megagame.core.kit.command import Command, players
from megagame.core.kit.errors import Malformed
from megagame.core.kit.fields import Field, Flag, Shown, Texts, one_of
from megagame.core.kit.scene import Act
from megagame.parts.turn_order import turns
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.commands import choices
from megagame.systems.metrorunner.rules import boosts, gains, hacking, turn
from megagame.systems.metrorunner.rules.box import COLOURS, CREDIT, OFFER, TRACKS
from megagame.systems.metrorunner.rules.openings import why_not
from megagame.systems.metrorunner.rules.paying import Payment

MOST_PIECES = 100
PAYING: dict[str, Field] = {
    "cubes": Texts(MOST_PIECES, optional=True),
    "discard": choices.in_hand(optional=True),
    "exact": Flag(default=False),
}


def _for_the_rules(fields: dict[str, Any]) -> dict[str, Any]:
    given = {name: getattr(it, "value", it) for name, it in fields.items() if it is not None}
    if strays := [each for each in given.get("cubes", ()) if each not in COLOURS]:
        raise Malformed(f"Cubes: “{strays[0]}” isn't a colour. They are {', '.join(COLOURS)}.")
    if "exact" in given:
        paid = Payment(given.pop("cubes"), given.pop("discard", ""))
        given["paid"] = paid if given.pop("exact") or any(paid) else None
    return given


def _move(rule: Callable[..., None], doc: str, /, **fields: Field) -> Command:
    """The command that makes this move of the rules."""

    def perform(act: Act, step: int | None, **given: Any) -> str:
        with table.playing(act, colour := act.player.code, step) as play:
            rule(play, play.state.runner(colour), **_for_the_rules(given))
        return table.pass_on(act, play, act.player) if rule is turn.end_turn else table.said(play)

    def offered(act: Act) -> bool:
        play = table.in_hand(act)
        return play is not None and not why_not(play, play.state.runner(act.player.code), rule)

    perform.__doc__ = doc
    name, fields = f"metro.{rule.__name__}", fields | {"step": Shown(default=None)}
    return Command(name, perform, fields, players, [turns.my_turn], final="", offered=offered)


move = _move(
    turn.move,
    "Ride to a space, or go by Car Service. With no payment named, you pay the cheapest way.",
    to=choices.space(),
    car=Flag(default=False),
    **PAYING,
)
visit = _move(turn.visit, "Acquire Jobs, Collect Assets or Contact Agents, as your space has it.")
collect = _move(
    turn.collect,
    "Collect the district’s asset. On a border, name the district.",
    district=one_of(*COLOURS, optional=True),
)
complete = _move(
    turn.complete,
    "Complete a job, and tuck it into a slot. For a freelance job on a border, name the district.",
    job=choices.in_hand(),
    slot=choices.slot(),
    district=one_of(*COLOURS, optional=True),
    **PAYING,
)
cycle = _move(turn.cycle, "Begin a hack by cycling a network card.", stack=choices.stack())
hack = _move(
    turn.hack,
    "Commit a hack. Its steps are such as “rotate 5 left”, “swap 1 2”, “shift N1” and “force 3”.",
    stack=choices.stack(),
    steps=Texts(hacking.MOST_STEPS, optional=True),
    **PAYING,
)
choose = _move(
    gains.choose, "Choose a cube that you are owed, or the credit.", thing=one_of(*COLOURS, CREDIT)
)
draw = _move(
    gains.draw,
    "Take a job card from the offer or, with none named, the deck.",
    job=choices.on_offer(),
)
crash_job_boards = _move(
    boosts.crash_job_boards,
    "Buy Crash Job Boards. The offer goes under the deck, in the order given.",
    order=Texts(OFFER, optional=True),
)
viral_marketing = _move(
    boosts.viral_marketing,
    "Buy Viral Marketing. If your markers are level, name the track.",
    track=one_of(*TRACKS, optional=True),
)
strong_arm = _move(boosts.strong_arm, "Buy Strong Arm Locals, for a second action.")
end_turn = _move(
    turn.end_turn,
    "End your turn. Name any cubes and job cards that are over the limits.",
    cubes=Texts(MOST_PIECES, optional=True),
    jobs=Texts(MOST_PIECES, optional=True),
)
