"""The A.I.'s turn."""

from megagame.core.kit.command import command, deadlines_only, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Shown
from megagame.core.kit.scene import Act
from megagame.parts.turn_order import turns
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.rules import rogue


def _its_turn(act: Act) -> None:
    if (row := table.row_of(act)) is None or row.rogue_at is None:
        raise Refused("It isn't the A.I.’s turn.")


def _go_on(act: Act, to_the_end: bool) -> str:
    with table.playing(act) as play:
        ai = play.state.rogue
        assert ai
        rogue.take_step(play, ai)
        while to_the_end and ai.steps:
            rogue.take_step(play, ai)
    if not ai.steps:
        turns.pass_on(act)
    return table.said(play)


@command("metro.rogue", who=deadlines_only, when=[_its_turn], step=Shown())
def next_step(act: Act, step: int) -> str:
    """Take the A.I.’s next step."""
    return _go_on(act, to_the_end=False)


@command("metro.hurry", who=players, when=[turns.in_play, _its_turn])
def hurry(act: Act) -> str:
    """Have the A.I. take the rest of its steps at once."""
    return _go_on(act, to_the_end=True)
