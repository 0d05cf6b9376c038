"""What is printed on components, as a sheet spells it and as the story tells it."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from difflib import get_close_matches

from megagame.systems.metrorunner.rules.box import (
    ABILITIES,
    ANY,
    BRUTE_FORCE,
    COLOURS,
    CREDIT,
    CREDIT_OR_CUBES,
    CUBE,
    JOB,
    OFFER,
    TOKENS,
    TRACKS,
)
from megagame.systems.metrorunner.rules.grid import PORTS, SIDES, SKULL, turned
from megagame.systems.metrorunner.rules.manipulations import ANYONES

MOST_OF_A_KIND = 9
COSTS = (*COLOURS, ANY)
REWARDS = (CUBE, CREDIT, CREDIT_OR_CUBES, JOB, BRUTE_FORCE, *TRACKS, *COLOURS)
ONGOING = [f"{kind} {colour}" for kind in ABILITIES for colour in COLOURS]
PLACINGS = [f"{cube} in {district}" for cube in COLOURS for district in COLOURS]
ROGUE_MOVES = [
    f"{token} {way} {spaces}"
    for token in TOKENS
    for way in ("forward", "ahead", "behind")
    for spaces in range(1, 10)
]
ROGUE_ACTIONS = [
    *(f"discard {place}" for place in range(1, OFFER + 1)),
    *("cycle 1", "cycle 2", *ANYONES),
    *(f"place {each}" for each in PLACINGS),
    *(f"clear {token}" for token in TOKENS),
]
_AS_NOUNS = {
    CUBE: "cube{s} of their choice",
    ANY: "cube{s} of any colour",
    CREDIT: "credit{s}",
    JOB: "job card{s}",
    BRUTE_FORCE: "brute force token{s}",
    **{colour: f"{colour} cube{{s}}" for colour in COLOURS},
}
_NUMBERED = re.compile(r"(?:(\d{1,3}) ?[x×]? ?)?(\D.*?)(?: [x×] ?(\d{1,3}))?")


def _plain(phrase: str) -> str:
    """Without what a person may add: "Red cubes" is "red", and "a job card" is "job"."""
    said = re.sub(r"s\b", "", " ".join(re.findall(r"[^\W_]+", phrase.lower())))
    said = re.sub(r"^(a|an|one) |\b(2|two) (?=cube)| of (your )?choice$", "", said)
    return re.sub(r"(?<!\bor) (cube|card|token|colou?r)\b", "", said)


def _parts(cell: str) -> list[str]:
    """Colours need only a space between them."""
    colours = "|".join(COSTS)
    parted = re.sub(rf"(?i)\b({colours}) +(?=\d* *x? *(?:{colours})\b)", r"\1;", cell)
    return [said for each in re.split(r"[;,+\n]", parted) if (said := " ".join(each.split()))]


def _known(phrase: str, among: Collection[str], like: str) -> str:
    known = {_plain(each): each for each in among}
    said = re.sub(
        r"^swap (\d) (\d)$", lambda it: "swap {} {}".format(*sorted(it.groups())), _plain(phrase)
    )
    if said in known:
        return known[said]
    if close := get_close_matches(said, known, n=1, cutoff=0.8):
        advice = f"Did you mean “{known[close[0]]}”?"
    else:
        advice = (
            f"It takes: {', '.join(among)}." if len(among) < 13 else f"Write it like this: {like}."
        )
    raise ValueError(f"“{phrase[:40]}” isn't understood. {advice}")


def phrases(cell: str, among: Collection[str], like: str) -> tuple[str, ...]:
    return tuple(_known(each, among, like) for each in _parts(cell))


def counted(cell: str, among: Collection[str], like: str) -> tuple[str, ...]:
    """One for each: "2 red; blue" is red, red and blue."""
    found: list[str] = []
    for each in _parts(cell):
        parts = _NUMBERED.fullmatch(each.lower())
        before, name, after = parts.groups() if parts else (None, each, None)
        if not 1 <= (many := int(before or after or 1)) <= MOST_OF_A_KIND:
            raise ValueError(f"“{each[:40]}” needs a number from 1 to {MOST_OF_A_KIND}.")
        found += [_known(name, among, like)] * many
    return tuple(found)


def written(things: Iterable[str]) -> str:
    """As `counted` reads it back."""
    return "; ".join(f"{many} {it}" if many > 1 else it for it, many in Counter(things).items())


def unwritten(cell: str) -> tuple[str, ...]:
    """Reads what `written` wrote, with nothing to check."""
    parts = (re.fullmatch(r"(?:(\d+) )?(.+)", each) for each in cell.split("; ") if each)
    return tuple(it[2] for it in parts if it for _ in range(int(it[1] or 1)))


def tile(cell: str) -> str:
    paths = re.findall(r"[^\s,;/+]+", cell.upper().replace("-", ""))
    if paths in ([SKULL], ["SKULL"]):
        return SKULL
    sides = "".join(paths)
    if (
        not {*sides} <= {*SIDES}
        or len({*sides}) < len(sides)
        or min(map(len, paths), default=0) < 2
    ):
        raise ValueError(
            f"“{cell[:40]}” isn't a tile. Give the sides that each path joins, such as NS or "
            "NE SW, or X for the skull."
        )
    return turned(" ".join(paths), 0)


def ports(cell: str) -> list[str]:
    found = re.findall(r"[^\s,;/+-]+", re.sub(r"(?<=[NESW]) (?=\d)", "", cell.upper()))
    if strays := [each for each in found if each not in PORTS]:
        raise ValueError(f"“{strays[0][:40]}” isn't a port. They are N1 to N3, and so for E, S, W.")
    return found


def in_a_list(things: Iterable[str]) -> str:
    *most, last = list(things) or ["nothing"]
    return f"{', '.join(most)} and {last}" if most else last


def things_in_words(things: Iterable[str]) -> str:
    def said(name: str, many: int) -> str:
        if name == CREDIT_OR_CUBES:
            return "a credit or 2 cubes" + (f", {many} times" if many > 1 else "")
        return f"{many} {_AS_NOUNS.get(name, name).format(s='s' * (many > 1))}"

    return in_a_list(said(*each) for each in Counter(things).items())
