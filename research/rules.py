"""Equations and discounts, as pure functions."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from megagame.running_hot_base.wording.lingo import USUAL

SUITS = USUAL.suits
WILD = "wild"
HAND, POOL = 5, 6
SETS = ("A", "B")


class Face(NamedTuple):
    suit: str
    value: int
    no_single: bool = False
    # The suit that the other set must be.
    other_side: str = ""

    def __str__(self) -> str:
        return f"{self.value} {self.suit.title()}"


class Illegal(Exception):
    pass


class Side(NamedTuple):
    total: int
    # More than one only for a set that is all wild.
    suits: tuple[str, ...]


class Score(NamedTuple):
    sides: tuple[Side, Side]
    bonus: int
    # The game's, in their order.
    suits: Sequence[str] = SUITS

    def takings(self) -> list[tuple[str, int]]:
        """Each suit that could be taken, with the most that it would give, the best first."""
        best = {suit: side.total for side in sorted(self.sides) for suit in side.suits}
        return sorted(best.items(), key=lambda each: (-each[1], self.suits.index(each[0])))

    def points(self, suit: str, bonus: Mapping[str, int]) -> dict[str, int]:
        """One set's total in this suit, and the bonus shared among the equation's suits."""
        if sum(bonus.values()) != self.bonus:
            raise Illegal(f"The bonus is {self.bonus}, and that shares out {sum(bonus.values())}.")
        wanted = {suit, *(name for name, amount in bonus.items() if amount)}
        first, second = self.sides
        if not any(wanted <= {a, b} for a in first.suits for b in second.suits):
            raise Illegal("Points come only in the suits of the equation's two sets.")
        taken = {**bonus, suit: dict(self.takings())[suit] + bonus.get(suit, 0)}
        return {name: taken[name] for name in self.suits if name in taken}


def balance_bonus(cards_per_side: int) -> int:
    return cards_per_side * (cards_per_side + 1) // 2


def _side(name: str, cards: Sequence[Face], other: Sequence[Face], every: Sequence[str]) -> Side:
    plain = [suit for suit in every if any(card.suit == suit for card in cards)]
    if len(plain) > 1:
        raise Illegal(f"Set {name} mixes {plain[0].title()} and {plain[1].title()}.")
    if len(cards) == 1 and cards[0].no_single:
        raise Illegal(f"That {cards[0]} can't be alone in its set.")
    suits = plain or list(every)
    for card in other:
        if card.other_side and not (suits := [s for s in suits if s == card.other_side]):
            raise Illegal(f"The {card} needs set {name} to be {card.other_side.title()}.")
    return Side(sum(card.value for card in cards), tuple(suits))


def judge(left: Sequence[Face], right: Sequence[Face], suits: Sequence[str] = SUITS) -> Score:
    if len(left) != len(right) or not left:
        raise Illegal(
            f"The sets need the same number of cards: A has {len(left)} and B has {len(right)}."
        )
    a, b = _side(SETS[0], left, right, suits), _side(SETS[1], right, left, suits)
    return Score((a, b), balance_bonus(len(left)) if a.total == b.total else 0, suits)


def discounted(cost: int, percent: int) -> int:
    """One suit's cost, rounded up."""
    return -(-cost * (100 - percent) // 100)
