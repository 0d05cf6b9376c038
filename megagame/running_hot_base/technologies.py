"""Which of a corporation's technologies work, and what their texts say besides unlocks."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from megagame.core.kit.models import Holder
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy

TECHNOLOGY = "technology"
# A fact of a technology card: its text less its unlocks.
REST = "rest"
# In a copy's detail. Without it the copy is from a game in which Control applied its text by hand.
PLAYS = "plays"


class Piece(NamedTuple):
    """A technology's name, read. One that isn't split is part 1 of 1."""

    whole: str
    part: int = 1
    of: int = 1


def piece(name: str) -> Piece:
    found = re.fullmatch(r"(.+?) ?\(part (\d{1,2}) ?(?:/|of) ?(\d{1,2})\)", name, re.IGNORECASE)
    return Piece(found[1], int(found[2]), int(found[3])) if found else Piece(name)


def is_native(card: Card, owner: Holder) -> bool:
    return card.facts["tree"] in ("", owner.team.code if owner.team else None)


def working_copies(owner: Holder, held: Iterable[Copy] | None = None) -> dict[str, Copy]:
    """By name, folded: one piece of a technology of its own, or all of another's."""
    parts: dict[str, set[int]] = {}
    found: dict[str, Copy] = {}
    for copy in cards.held(owner.pk, TECHNOLOGY) if held is None else held:
        if not copy.form:
            whole, part, of = piece(copy.card.name)
            parts.setdefault(whole, set()).add(part)
            if is_native(copy.card, owner) or len(parts[whole]) >= of:
                found.setdefault(whole.casefold(), copy)
    return found


def working(owner: Holder, held: Iterable[Copy] | None = None) -> set[str]:
    return set(working_copies(owner, held))


def rest_of(card: Card) -> str:
    if REST in card.facts:
        return str(card.facts[REST])
    clauses = map(str.strip, re.split(r"[;\n]", card.facts["effect"]))
    return "; ".join(each for each in clauses if each and not each.lower().startswith("unlock"))
