from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from typing import TypedDict, TypeVar

DEALT, KEPT, MOST_ITEMS = 3, 2, 5
FEWEST_RESOLUTIONS, MOST_RESOLUTIONS = 2, 5
SECRET_WAIT_MS = 60_000

T = TypeVar("T")


class Resolution(TypedDict):
    # It keeps this when others are added or removed.
    number: int
    text: str
    effects: str


class OutOfOrder(Exception):
    pass


def check_count(resolutions: int) -> None:
    if not FEWEST_RESOLUTIONS <= resolutions <= MOST_RESOLUTIONS:
        raise OutOfOrder(
            f"An agenda has {FEWEST_RESOLUTIONS} to {MOST_RESOLUTIONS} resolutions, "
            f"and this would make {resolutions}."
        )


def amended(
    resolutions: Sequence[Resolution], number: int, text: str, new: bool
) -> list[Resolution]:
    """Add resolution `number`, reword it or, with no text, remove it."""
    if new:
        result = [*resolutions, Resolution(number=number, text=text, effects="")]
    elif all(each["number"] != number for each in resolutions):
        raise OutOfOrder("That resolution is no longer there.")
    elif text:
        result = [
            each | {"text": text} if each["number"] == number else each for each in resolutions
        ]
    else:
        result = [each for each in resolutions if each["number"] != number]
    check_count(len(result))
    return result


def redrafted(before: Sequence[Resolution], texts: Iterable[str]) -> list[Resolution]:
    """A resolution whose words are the same keeps its number and its effects."""
    left = list(before)
    numbers = count(max((each["number"] for each in before), default=0) + 1)
    result = []
    for text in texts:
        if same := next((each for each in left if each["text"] == text), None):
            left.remove(same)
        result.append(same or Resolution(number=next(numbers), text=text, effects=""))
    return result


def with_effects(resolutions: Sequence[Resolution], effects: Mapping[int, str]) -> list[Resolution]:
    if not effects.keys() <= {each["number"] for each in resolutions}:
        raise OutOfOrder("That resolution is no longer there.")
    return [
        each | {"effects": effects.get(each["number"], each["effects"])} for each in resolutions
    ]


def totals(ballots: Iterable[Sequence[int]], resolutions: int) -> list[int]:
    return [sum(shares) for shares in zip([0] * resolutions, *ballots, strict=True)]


def leading(totals: Sequence[int]) -> list[int]:
    """The places of the resolutions with the highest total. The Chair picks among several."""
    return [place for place, total in enumerate(totals) if total == max(totals)]


def settle(totals: Sequence[int], chairs_ballot: Sequence[int], lots: Sequence[int]) -> int:
    """The winner's place where the Chair is silent: by total, then their own ballot, then lot."""
    return max(range(len(totals)), key=lambda at: (totals[at], chairs_ballot[at], lots[at]))


def next_chair(rotation: Sequence[T], last: T | None) -> T | None:
    if last in rotation:
        return rotation[(rotation.index(last) + 1) % len(rotation)]
    return next(iter(rotation), None)
