"""Control's finder, which narrows a long list by some words, a kind, or the pinned teams."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Generic, NamedTuple, TypeVar
from unicodedata import combining, normalize

from django.http import QueryDict

from megagame.core.kit.panel import Data, Look
from megagame.core.models import Holder

T = TypeVar("T")
Query = tuple[tuple[str, str], ...]

PINNED = "pinned"
BRIEFLY: Query = (("brief", "1"),)
# So short a list has no finder.
FEW = 12
# A brief list that is longer than this keeps only so many of each kind, and all that are pinned.
FITS, MOST = 80, 15


class Listed(NamedTuple, Generic[T]):
    row: T
    kind: str
    team_id: str | None
    # What it is found by.
    words: str


def query_in(asked: QueryDict) -> Query:
    names = ("brief", "find", "pins", "show")
    return tuple((name, value) for name in names if (value := asked.get(name, "").strip()))


def _plain(text: str) -> str:
    return "".join(each for each in normalize("NFKD", text.casefold()) if not combining(each))


def narrowed(
    look: Look, every: Sequence[Listed[T]], kinds: Mapping[str, str]
) -> tuple[list[T], Data]:
    """The rows to show, the pinned first, and what `<c-finder>` needs."""
    if len(every) <= FEW:
        return [each.row for each in every], {}
    present, pins = {each.kind for each in every}, set(look.query.get("pins", "").split())
    kinds = {kind: label for kind, label in kinds.items() if kind in present}
    found = sorted(_matching(look, every, kinds, pins), key=lambda each: each.team_id not in pins)
    is_cut, shown, counted = "brief" in look.query and len(found) > FITS, [], Counter[str]()
    for each in found:
        counted[each.kind] += 1
        if not is_cut or counted[each.kind] <= MOST or each.team_id in pins:
            shown.append(each.row)
    return shown, {
        "kinds": kinds if len(kinds) > 1 else {},
        "teams": any(each.team_id for each in every),
        "shown": len(shown),
        "found": len(found),
        "of": len(every),
        "widened": len(found) > FITS and not is_cut,
    }


def _matching(
    look: Look, every: Sequence[Listed[T]], kinds: Collection[str], pins: Collection[str]
) -> Iterable[Listed[T]]:
    """Words look past the filter: whoever types a name wants it found."""
    show = look.query.get("show")
    if words := _plain(look.query.get("find", "")).split():
        said = ((each, _plain(each.words)) for each in every)
        return (each for each, text in said if all(word in text for word in words))
    if show == PINNED and pins:
        return (each for each in every if each.team_id in pins or each.kind == Holder.WORLD)
    return (each for each in every if show not in kinds or each.kind == show)
