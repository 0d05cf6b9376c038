import hmac
from collections.abc import Iterable
from typing import TypeVar

from megagame.core.models import Game, recording

T = TypeVar("T")


def roll(game: Game, purpose: str, dice: int, sides: int) -> list[int]:
    """Faces that depend only on the game's secret seed and what they are rolled for.

    An undone roll therefore comes up the same, whatever other tables have rolled since, unless
    Control has ordered a reroll.
    """
    recording.note_roll(purpose)
    seed = game.seed.encode()
    if rerolls := game.rerolls.get(purpose):
        purpose += f"/reroll {rerolls}"
    digests = (hmac.digest(seed, f"{purpose}#{die}".encode(), "sha256") for die in range(dice))
    return [int.from_bytes(digest) % sides + 1 for digest in digests]


def shuffled(game: Game, purpose: str, things: Iterable[T]) -> list[T]:
    pile = list(things)
    lots = roll(game, purpose, len(pile), 2**32)
    return [pile[place] for place in sorted(range(len(pile)), key=lots.__getitem__)]
