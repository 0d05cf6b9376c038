from bisect import bisect_left
from collections.abc import Hashable, Sequence

BASE_SLOTS = 3


def reorder_cost(before: Sequence[Hashable], after: Sequence[Hashable]) -> int:
    """1 Credit for each card that must move: all but the longest sequence left in order."""
    tails: list[int] = []
    for place in map(before.index, after):
        length = bisect_left(tails, place)
        tails[length : length + 1] = [place]
    return len(before) - len(tails)


def removal_cost(removed_this_turn: int) -> int:
    return 1 if removed_this_turn else 0


def activation_cost(kind: str, active_cyber: int) -> int:
    return active_cyber if kind == "cyber" else 0


def boost_cost(boosts_so_far: int, more: int = 1) -> int:
    """A card's first Boost costs 1, its second 2, and so on."""
    return sum(range(boosts_so_far + 1, boosts_so_far + more + 1))
