"""What commands offer. Each is broad, so that it is the rules that say why a move can't be made."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from megagame.core.kit.fields import Choice
from megagame.core.kit.scene import Act
from megagame.systems.metrorunner import table
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.turn import place_name


class Option(NamedTuple):
    # As the rules take it.
    value: Any
    label: str


def _in_play(offer: Callable[[Play, Act], dict[str, Option]], optional: bool = False) -> Choice:
    return Choice(lambda act: offer(play, act) if (play := table.in_hand(act)) else {}, optional)


def _numbered(labels: Iterable[str]) -> dict[str, Option]:
    """People count from 1, and the rules from 0."""
    return {str(at + 1): Option(at, label) for at, label in enumerate(labels)}


def _jobs(play: Play, codes: Iterable[str]) -> dict[str, Option]:
    return {code: Option(code, play.box.jobs[code].name) for code in codes if code}


def space() -> Choice:
    return _in_play(lambda play, act: _numbered(place_name(play, each) for each in play.loop))


def stack() -> Choice:
    return _in_play(lambda play, act: _numbered(play.target(each).name for each in (0, 1)))


def slot() -> Choice:
    return Choice(lambda act: _numbered(f"Slot {each}" for each in (1, 2, 3)))


def in_hand(optional: bool = False) -> Choice:
    return _in_play(
        lambda play, act: _jobs(play, play.state.runner(act.player.code).hand), optional
    )


def on_offer() -> Choice:
    return _in_play(lambda play, act: _jobs(play, play.state.offer), optional=True)
