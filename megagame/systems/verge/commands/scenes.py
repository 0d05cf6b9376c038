"""Turns round the table."""

from megagame.core.kit import clock, ledger
from megagame.core.kit.audiences import CONTROL_ONLY
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Text, Whole
from megagame.core.kit.models import Clock, Entry, Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.systems.verge import network, rules, table
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Spotlight, Step
from megagame.systems.verge.table import in_play, in_the_spotlight, move, not_begun


def _cast(act: Act) -> list[Seat]:
    characters = network.nodes(act).filter(character=True)
    return list(table.seats(act).filter(pk__in=characters.values("controller")))


def _open_scene(act: Act, turn: int, focus: Seat) -> str:
    if focus.is_control:
        raise Refused("A scene belongs to a player.")
    clock.open_phase(act, turn, table.PLAY, f"scene {turn} ({focus})")
    Spotlight.objects.create(game=act.game, turn=turn, focus=focus)
    for seat in (focus, table.game_master(act)):
        ledger.adjust(act, table.purse(seat), table.TOKENS, rules.PAY, f"Paid for scene {turn}")
    said = f"Scene {turn} is {focus}’s. They and the GM are paid {rules.PAY} tokens each."
    return table.tell(act, focus, said, table.SCENE)


@move("begin", who=CONTROL_ONLY, when=[not_begun], first=Pick(table.seats, optional=True))
def begin(act: Act, first: Seat | None) -> str:
    """Begin play: with the player named, or else with the last to have drawn an edge."""
    if not (cast := _cast(act)):
        raise Refused("Nobody has taken a character yet.")
    drawn = Entry.objects.filter(command="verge.draw_edge", seat__in=cast, undone=False).first()
    act.clock.change(status=Clock.Status.RUNNING)
    return _open_scene(act, 1, first or (drawn and drawn.seat) or cast[0])


@move(
    "end_scene",
    who=CONTROL_ONLY,
    when=[in_play],
    turn=Whole(1),
    next=Pick(table.seats, optional=True),
)
def end_scene(act: Act, turn: int, next: Seat | None) -> str:
    """End the numbered scene, with whatever is unsettled in it, and begin the next player's."""
    now = table.spotlight(act)
    assert now
    if turn != now.turn:
        raise Refused(f"This is scene {now.turn}.")
    table.drop_asks(act, "the scene has ended")
    if fight := Fight.now(act):
        if fight.conflict.step != Step.OVER:
            table.tell(act, fight.seats, f"Scene {turn} has ended, with its conflict unsettled.")
        fight.note(step=Step.OVER, current=None)
    in_order = sorted(_cast(act), key=lambda seat: seat.order <= now.focus.order)
    return _open_scene(act, turn + 1, next or [*in_order, now.focus][0])


@move("frame", when=[in_the_spotlight], stage=Text(optional=True), goal=Text(optional=True))
def frame(act: Act, stage: str, goal: str) -> str:
    """Note where the scene is, what its goal is, or both."""
    now = table.spotlight(act)
    assert now
    new = {k: v for k, v in (("stage", stage), ("goal", goal)) if v and v != getattr(now, k)}
    if not new:
        raise Refused("That changes neither the stage nor the goal.")
    now.change(**new)
    said = " ".join(f"The {name}: {text.rstrip('.')}." for name, text in new.items())
    return table.tell(act, now.focus, said, table.SCENE)


@move("narrate")
def narrate(act: Act) -> str:
    """Add to the story, with `say`, and change nothing else."""
    return f"{act.player} narrates."


@move("give", when=[in_play], to=Pick(table.seats), tokens=Whole(1, 999))
def give(act: Act, to: Seat, tokens: int) -> str:
    """Give some of your tokens to anyone, in any scene."""
    if to == act.player:
        raise Refused("Choose someone else.")
    table.pay(act, act.player, tokens, f"From {act.player} to {to}", to)
    return table.tell(act, to, f"{act.player} gives {to} {count(tokens, 'token')}.")
