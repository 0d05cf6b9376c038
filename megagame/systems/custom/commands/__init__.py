"""What the commands' fields offer."""

from collections.abc import Iterator
from contextlib import contextmanager

from megagame.core.kit.audiences import Viewer
from megagame.core.kit.errors import Refused
from megagame.core.kit.panel import Look
from megagame.core.kit.scene import Act
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.play import seeing
from megagame.systems.custom.play.seeing import Sight


def sight_of(act: Act) -> Sight:
    """As the command begins."""
    return seeing.sight(Look(act, Viewer(), {}))


def me(act: Act) -> Thing:
    return sight_of(act).atlas.things[act.player.purse_id or ""]


def known(act: Act, *families: str) -> dict[str, Thing]:
    """By id, the things of these families that the seat knows of."""
    sight = sight_of(act)
    things = (each for each in sight.atlas.things.values() if each.family in families)
    return {it.id: it for it in things if act.overrules or sight.sees(act.viewer.keys, it)}


@contextmanager
def readable() -> Iterator[None]:
    """Around compiling what Control has typed."""
    try:
        yield
    except Unreadable as error:
        raise Refused(str(error)) from None
