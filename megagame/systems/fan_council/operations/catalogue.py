"""Every move in an operation, by name, in the order that a page offers them."""

from megagame.systems.fan_council.operations import aside, declaring, nukes, passing
from megagame.systems.fan_council.operations.moves import Move, Mover

MOVES = {
    it.name: it
    for module in (passing, declaring, nukes, aside)
    for it in vars(module).values()
    if isinstance(it, Move)
}


def open_to(mover: Mover) -> list[Move]:
    is_live = mover.fight.op.state in ("ready", "open")
    return [it for it in MOVES.values() if is_live and it.is_open(mover)]


def usual(mover: Mover) -> Move | None:
    """What a GM gives for a side that doesn't answer."""
    return next((it for it in open_to(mover) if it.answers), None)
