"""Cells with a small form of their own: turns, amounts, limits and shares."""

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from megagame.systems.custom.formulas.parsing import Unreadable

FOR_EVER = 10**6
TO = r"\s*(?:-|–|—|to|\.\.)\s*"


@dataclass(frozen=True)
class Turns:
    spans: tuple[range, ...] = (range(1, FOR_EVER),)

    def __contains__(self, turn: object) -> bool:
        return any(turn in each for each in self.spans)

    @property
    def highest(self) -> int:
        """The last turn that it names."""
        return max(each.start if each.stop == FOR_EVER else each.stop - 1 for each in self.spans)


def turns(text: str) -> Turns:
    spans = []
    for part in re.split(r"[;,]|\band\b", re.sub(r"\bturns?\b", "", text.lower())):
        named = {"odd": (1, 2), "even": (2, 2), "all": (1, 1), "": (1, 1)}.get(part.strip())
        found = re.fullmatch(rf"\s*([0-9]{{1,3}})?({TO}|\s*\+|\s+on\w*)?([0-9]{{1,3}})?\s*", part)
        if named and (part.strip() or not text):
            spans.append(range(named[0], FOR_EVER, named[1]))
        elif found and (found[1] or found[3]) and (found[2] or not found[3]):
            first = int(found[1] or 1)
            spans.append(
                range(first, int(found[3]) + 1 if found[3] else FOR_EVER if found[2] else first + 1)
            )
        if not (named or found) or (spans and (not spans[-1] or spans[-1].start < 1)):
            spans = []
            break
    if not spans:
        raise Unreadable(f"“{text}” isn't some turns. Write 1, 2-4, 3- or odd, parted by commas.")
    return Turns(tuple(spans))


def span(text: str) -> range:
    """One number is the most, from 1."""
    found = re.fullmatch(
        rf"(?:(-?[0-9]{{1,6}}){TO})?(-?[0-9]{{1,6}})", text.lower().replace("−", "-")
    )
    if not (found and (amounts := range(int(found[1] or 1), int(found[2]) + 1))):
        raise Unreadable(f"“{text}” isn't the least and the most, such as 1-9.")
    return amounts


class Limit(NamedTuple):
    times: int
    # Otherwise, for each seat and in each turn.
    by_team: bool = False
    in_all: bool = False


def limit(text: str) -> Limit:
    times, *rest = re.findall(r"\w+", text.lower()) or [""]
    words = {*rest} - {"per", "a", "each", "for", "in", "time", "times", "and"}
    times = {"once": "1", "twice": "2"}.get(times, times)
    if not re.fullmatch(r"[1-9][0-9]?", times) or words - {"team", "seat", "turn", "game"}:
        raise Unreadable(f"“{text}” isn't how often. Write 2, 1 per team or 1 per game.")
    return Limit(int(times), "team" in words, "game" in words)


class Share(NamedTuple):
    """Of some weight, or else so much weight."""

    part: Fraction
    exceeded: bool = False
    is_count: bool = False

    def is_met(self, has: Fraction, of: Fraction) -> bool:
        needed = self.part if self.is_count else self.part * of
        return has > needed if self.exceeded else has >= needed

    def __str__(self) -> str:
        if self.is_count:
            return f"at least {self.part}"
        named = {1: "all", Fraction(1, 2): "half"}.get(self.part)
        plain = f"{self.part * 100}%" if (self.part * 100).denominator == 1 else str(self.part)
        return f"{'more than ' * self.exceeded}{named or plain}"


MAJORITY = Share(Fraction(1, 2), exceeded=True)
SHARES = {
    **dict.fromkeys(("majority", "simple majority"), MAJORITY),
    **dict.fromkeys(("unanimous", "all"), Share(Fraction(1))),
    "half": Share(Fraction(1, 2)),
    "two thirds": Share(Fraction(2, 3)),
    "three quarters": Share(Fraction(3, 4)),
}


def share(text: str) -> Share:
    typed = text.lower().replace("-", " ").replace(",", ".")
    if typed in SHARES:
        return SHARES[typed]
    if re.fullmatch(r"[0-9]{1,6}", typed):
        return Share(Fraction(typed), is_count=True)
    if re.fullmatch(r"[0-9]{1,3}(\.[0-9]{1,9})? ?%|0?\.[0-9]{1,20}|[0-9]{1,3}/[1-9][0-9]?", typed):
        part = Fraction(typed.rstrip(" %")) / (100 if "%" in typed else 1)
        if 0 < (part := part.limit_denominator(1000)) <= 1:
            return Share(part)
    raise Unreadable(f"“{text}” isn't majority, unanimous, two thirds, 60% or a whole number.")
