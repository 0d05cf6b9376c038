"""Bodies that vote."""

from typing import NamedTuple

from megagame.core.kit.sheets import fold
from megagame.systems.custom import sheets
from megagame.systems.custom.design import ranges
from megagame.systems.custom.design.cast import Cast, Crowd
from megagame.systems.custom.design.orders import PICKS
from megagame.systems.custom.design.phases import Timetable
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.lexicon import Lexicon, unknown
from megagame.systems.custom.formulas.scope import Scope

MOST_BODIES = 50


class Body(NamedTuple):
    code: str
    label: str
    # Each team that it names has one vote between its seats, and each seat its own.
    voters: Crowd
    phases: list[str]
    weight: cells.Formula | None
    quorum: ranges.Share | None
    threshold: ranges.Share
    veto: Crowd
    secret: bool
    # Only its voters know what it votes on.
    closed: bool
    proposers: Crowd
    deck: str


def _deck(lexicon: Lexicon, typed: str) -> str:
    if fold(typed) not in lexicon.decks:
        raise unknown("deck", typed, lexicon.decks.values())
    return fold(typed)


def _body(line: Line, cast: Cast, timetable: Timetable) -> Body:
    voters = cast.crowd(line, "voters", open_only=True)
    if not line["voters"]:
        line.complain("voters", "Say who votes: a kind of team, a role, or some by name.")
    scope = Scope.of(cast.lexicon, voters.sorts | {each.sort for each in voters.named})
    weight = (
        line.read("weight", lambda it: cells.formula(scope, it, dice=False)) if voters else None
    )
    proposers = cast.crowd(line, "proposers", but={"nobody", "control"})
    return Body(
        code=line["code"],
        label=line["name"],
        voters=voters,
        phases=line.read_each("phase", timetable.named),
        weight=weight,
        quorum=line.read("quorum", ranges.share),
        threshold=line.read("threshold", ranges.share) or ranges.MAJORITY,
        veto=cast.crowd(line, "veto", open_only=True),
        secret=line["secret"] == "yes",
        closed=line["secret"] == "closed",
        proposers=proposers if line["proposers"] or line["deck"] else voters,
        deck=line.read("deck", lambda typed: _deck(cast.lexicon, typed)) or "",
    )


def read(book: Workbook, cast: Cast, timetable: Timetable) -> dict[str, Body]:
    lines = book.distinct(sheets.VOTES, MOST_BODIES)
    bodies = {line["code"]: _body(line, cast, timetable) for line in lines}
    decks = {each.deck for each in bodies.values()}
    for line in (each for each in book[sheets.CARDS] if fold(each["deck"]) in decks):
        for column in (
            it for it in (*PICKS, "amount", "asks", "cost", "requires", "roll") if line[it]
        ):
            line.complain(column, "A motion can't have this: the vote says if it succeeds.")
    return bodies
