"""What a cost can be paid with, and the cheapest way."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from megagame.systems.metrorunner.rules.box import (
    ANY,
    COLOURS,
    DISCOUNT,
    SUBSTITUTE,
    Ability,
    Illegal,
    Job,
)
from megagame.systems.metrorunner.rules.wording import things_in_words


class Payment(NamedTuple):
    cubes: Sequence[str] = ()
    # A job card, in place of one cube.
    discard: str = ""


class Price(NamedTuple):
    cubes: tuple[str, ...]
    # A colour for each cube that may stand in for another.
    substitutes: tuple[str, ...] = ()
    # What discounts have already taken off.
    saved: tuple[str, ...] = ()

    @classmethod
    def any(cls, cubes: int) -> "Price":
        return cls((ANY,) * cubes)

    @classmethod
    def of(cls, job: Job, abilities: Iterable[Ability]) -> "Price":
        cubes, substitutes, saved = list(job.cost), [], []
        for kind, colour in abilities:
            if kind == SUBSTITUTE:
                substitutes.append(colour)
            elif kind == DISCOUNT and colour in cubes:
                cubes.remove(colour)
                saved.append(colour)
        return cls(tuple(cubes), tuple(substitutes), tuple(saved))

    def check(self, paid: Payment) -> None:
        asked = things_in_words(self.cubes) if self.cubes else "nothing"
        if (given := len(paid.cubes) + bool(paid.discard)) != len(self.cubes):
            raise Illegal(f"That costs {asked}, and you have chosen {given} to pay with.")
        strays = Counter(paid.cubes) - Counter(self.cubes) - Counter(self.substitutes)
        if strays.total() > self.cubes.count(ANY):
            raise Illegal(f"That costs {asked}: {things_in_words(strays.elements())} won't do.")

    def cheapest(self, held: Sequence[str], hand: Sequence[Job]) -> Payment | None:
        """It keeps a card if it can, and then the cubes that the hand's jobs have most use for."""
        spare, wanted = Counter(held), Counter(colour for job in hand for colour in job.cost)
        paid = spare & Counter(self.cubes)
        spare -= paid
        standing_in, wild = Counter(self.substitutes), self.cubes.count(ANY)
        while paid.total() < len(self.cubes):
            if not (usable := [it for it in COLOURS if spare[it] and (wild or standing_in[it])]):
                break
            colour = max(usable, key=lambda it: spare[it] - wanted[it])
            if standing_in[colour]:
                standing_in[colour] -= 1
            else:
                wild -= 1
            paid[colour] += 1
            spare[colour] -= 1
        cubes, short = sorted(paid.elements()), len(self.cubes) - paid.total()
        if short == 1 and hand:
            return Payment(cubes, least_wanted(hand, spare.elements())[0].code)
        return None if short else Payment(cubes)


def least_wanted(hand: Sequence[Job], cubes: Iterable[str]) -> list[Job]:
    """First the one that is furthest from being paid for, against what it scores."""
    held = Counter(cubes)
    return sorted(hand, key=lambda it: it.points + len(it.advances) - 1.5 * _lacking(it, held))


def _lacking(job: Job, held: Counter[str]) -> int:
    return (Counter(job.cost) - held).total()
