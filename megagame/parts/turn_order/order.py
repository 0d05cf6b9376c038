"""Whose turn it is, with no database."""

from typing import NamedTuple


class Order(NamedTuple):
    players: int
    # The start player's place is 0.
    place: int = 0
    round: int = 1
    # It is 0 until the end has been called.
    last_round: int = 0

    @property
    def is_last_round(self) -> bool:
        return self.round == self.last_round

    def ending(self) -> "Order":
        """This round is played out, so that turns are equal, and then there is one more."""
        return self if self.last_round else self._replace(last_round=self.round + 1)

    def following(self) -> "Order | None":
        """None if this is the game's last turn."""
        if self.place + 1 < self.players:
            return self._replace(place=self.place + 1)
        return None if self.is_last_round else self._replace(place=0, round=self.round + 1)
