import hmac

from megagame.core.models import Game


def roll(game: Game, purpose: str, dice: int, sides: int) -> list[int]:
    """Faces that depend only on the game's secret seed and what they are rolled for.

    An undone roll therefore comes up the same, whatever other tables have rolled since.
    """
    seed = game.seed.encode()
    digests = (hmac.digest(seed, f"{purpose}#{die}".encode(), "sha256") for die in range(dice))
    return [int.from_bytes(digest) % sides + 1 for digest in digests]
