"""Trackers, their starting numbers, and tables."""

import re
from dataclasses import dataclass
from fractions import Fraction
from graphlib import CycleError, TopologicalSorter
from typing import NamedTuple

from megagame.core.kit.sheets import fold
from megagame.core.kit.system import UNBOUNDED, Tracker
from megagame.core.kit.words import count
from megagame.systems.custom import sheets
from megagame.systems.custom.design.cast import Cast, Crowd
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.lexicon import (
    CONTROL,
    EVERYONE,
    PLACE,
    SEAT,
    TEAM,
    WORLD,
    Bands,
    Measure,
    Named,
    Number,
    Table,
    family,
    unknown,
)
from megagame.systems.custom.formulas.names import RESERVED
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.formulas.scope import NUMBER, Scope, Value, described
from megagame.systems.custom.formulas.values import constant

MOST_TRACKERS, MOST_ON_A_TRACK = 100, 30
OWNER, NEIGHBOURS = "owner", "neighbours"
FIGURE = re.compile(r"-?[0-9.]+")


class Watchers(NamedTuple):
    """Who sees a number or a place: any of EVERYONE, OWNER, TEAM and NEIGHBOURS, and others."""

    words: frozenset[str]
    crowd: Crowd


@dataclass
class Tally:
    """All that the sheets say of a tracker."""

    code: str
    measure: Measure
    start: int
    seen_by: Watchers
    edited_by: Crowd
    projector: str


def watchers(cast: Cast, line: Line, usual: str) -> Watchers:
    special = {EVERYONE, OWNER, TEAM, NEIGHBOURS, CONTROL, "public", "all", "neighbors"}
    words = {fold(each) for each in line.names("seen_by") or [usual]} & special
    crowd = cast.crowd(line, "seen_by", but=special, open_only=True)
    for each in (it for it in crowd.named if family(it.sort) == SEAT):
        line.complain(
            "seen_by", f"Name a role or a team here, and not one seat such as {each.name}."
        )
    spelt = {"public": EVERYONE, "all": EVERYONE, "neighbors": NEIGHBOURS}
    return Watchers(frozenset(spelt.get(each, each) for each in words), crowd)


def units(tracker: Tracker, typed: str, bounded: bool = True) -> int:
    levels = [fold(each) for each in tracker.levels]
    if not FIGURE.fullmatch(typed):
        if not levels:
            raise Unreadable(f"“{typed}” isn't a number in plain digits.")
        if fold(typed) not in levels:
            raise unknown(f"level of {tracker.label}", typed, tracker.levels)
        return (tracker.least or 0) + levels.index(fold(typed))
    if (scaled := Fraction(typed) * 10**tracker.decimals).denominator > 1:
        raise Unreadable(
            f"{tracker.label} has {count(tracker.decimals, 'decimal place')}. "
            "Give it more under decimals, on the trackers sheet."
        )
    least, most = (tracker.least or 0, tracker.most) if bounded else (-UNBOUNDED, UNBOUNDED)
    if not least <= scaled <= most:
        edge = f"below {tracker.shown(least)}" if scaled < least else f"above {tracker.shown(most)}"
        raise Unreadable(f"{tracker.label} can't go {edge}.")
    return int(scaled)


def _tracker(line: Line) -> Tracker:
    name, levels = fold(line["name"]), tuple(line.names("labels"))
    plain = Tracker(name, line["name"], decimals=int(line["decimals"] or 0))
    least, most = (line.read(it, lambda typed: units(plain, typed, False)) for it in ("min", "max"))
    if levels:
        least = 1 if least is None else least
        most = least + len(levels) - 1 if most is None else most
        if plain.decimals or len(levels) != most - least + 1:
            line.complain("labels", f"It needs one for each whole number from {least} to {most}.")
        if any(len(each) > 30 for each in levels):
            line.complain("labels", "Each may have 30 characters.")
    least, most = -UNBOUNDED if least is None else least, UNBOUNDED if most is None else most
    if least > most:
        line.complain("max", "This is less than min.")
    return Tracker(
        name,
        line["name"],
        currency=line.is_on("currency"),
        least=least,
        most=max(least, most),
        decimals=plain.decimals,
        levels=levels,
        formula=" ".join(line["formula"].split()),
    )


def _tally(cast: Cast, line: Line) -> Tally:
    tracker, sorts = _tracker(line), cast.sorts_in(line, "of")
    if tracker.name in RESERVED | sheets.COLUMNS:
        line.complain(
            "name", f"“{line['name']}” is a column's name or a formula's word. Choose another."
        )
    if not line["of"]:
        line.complain("of", "Say whose it is: world, place, or a kind of team or a role.")
    seen_by = watchers(cast, line, EVERYONE if sorts == {WORLD} or line["projector"] else OWNER)
    if NEIGHBOURS in seen_by.words and sorts and PLACE not in map(family, sorts):
        line.complain("seen_by", "Only places have neighbours.")
    start = line.read("start", lambda typed: units(tracker, typed))
    editors = cast.crowd(line, "edited_by", but={OWNER, CONTROL}, open_only=True)
    if OWNER in map(fold, line.names("edited_by")):
        editors = Crowd(cast.lexicon.sorts(SEAT))
    measure = Measure(tracker, sorts, EVERYONE in seen_by.words)
    nearest_to_zero = max(tracker.least or 0, min(0, tracker.most))
    tally = Tally(
        line["code"],
        measure,
        nearest_to_zero if start is None else start,
        seen_by,
        editors,
        line["projector"],
    )
    _check(line, tally)
    return tally


def _check(line: Line, tally: Tally) -> None:
    tracker, sorts = tally.measure.tracker, tally.measure.sorts
    for column in ("start", "edited_by") if tracker.formula else ():
        if line[column]:
            line.complain(column, "A tracker with a formula is always what that gives.")
    spendable = {*map(family, sorts)} <= {TEAM, SEAT} and tally.seen_by.words & {
        OWNER,
        TEAM,
        EVERYONE,
    }
    if tracker.currency and (tracker.formula or tracker.levels or not spendable):
        line.complain(
            "currency",
            "A currency belongs to teams or seats who see it, and has no formula or labels.",
        )
    if tally.projector and not tally.measure.is_public:
        line.complain("projector", "Only what everyone sees can go on the projector.")
    steps = tracker.most - (tracker.least or 0)
    if tally.projector in ("bar", "track") and UNBOUNDED in (tracker.most, -(tracker.least or 0)):
        line.complain("projector", f"A {tally.projector} needs a min and a max.")
    elif tally.projector == "track" and steps > MOST_ON_A_TRACK:
        line.complain("projector", f"A track has room for {MOST_ON_A_TRACK} steps. Make it a bar.")


def read(book: Workbook, cast: Cast) -> dict[str, Tally]:
    lexicon, lines = cast.lexicon, [*book.distinct(sheets.TRACKERS, MOST_TRACKERS)]
    tallies = {fold(line["name"]): _tally(cast, line) for line in lines}
    # One that is nobody's is left out, so that what uses it isn't blamed as well.
    lexicon.measures = {name: it.measure for name, it in tallies.items() if it.measure.sorts}
    lexicon.tables = _tables(book, cast)
    derived = {fold(line["name"]): line for line in lines if line["formula"] and line.is_sound}
    needs = {}
    for name, line in derived.items():
        scope = Scope.of(lexicon, lexicon.measures[name].sorts)
        with line.checking("formula"):
            formula = cells.formula(scope, line["formula"], dice=False)
            lexicon.measures[name].formula = Value(formula.run, NUMBER)
            lexicon.measures[name].reads = frozenset(formula.uses)
            needs[name] = formula.uses & derived.keys()
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        circle = [derived[each]["name"] for each in reversed(error.args[1])]
        derived[fold(circle[0])].complain(
            "formula", f"These go round in a circle: {' needs '.join(circle[:12])}."
        )
    return tallies


def starts(cast: Cast, tallies: dict[str, Tally]) -> dict[tuple[str, str], dict[str, int]]:
    """By family and code: the numbers that a row gives for itself."""
    found: dict[tuple[str, str], dict[str, int]] = {}
    for named, line in cast.lines.items():
        own = found[family(named.sort), named.code] = {}
        for name in sorted(tallies.keys() & line.cells.keys() - sheets.COLUMNS):
            measure = tallies[name].measure
            with line.checking(name):
                if named.sort in measure.sorts:
                    own[name] = units(measure.tracker, line[name])
                elif measure.sorts and line[name] != "0":
                    has, this = described(measure.sorts), described(frozenset({named.sort}))
                    raise Unreadable(
                        f"{measure.tracker.label} belongs to {has}, and this is {this}."
                    )
    return found


def _tables(book: Workbook, cast: Cast) -> dict[str, Table]:
    tables: dict[str, Table] = {}
    rows: dict[tuple[str, Named | None], dict[Number, Number | str]] = {}
    for line in book[sheets.TABLES]:
        is_text = not FIGURE.fullmatch(line["value"])
        table = tables.setdefault(name := fold(line["table"]), Table(line["table"], is_text, {}))
        key = line.read("key", lambda typed: cast.thing(typed, TEAM, SEAT, PLACE))
        if is_text and not table.is_text:
            line.complain("value", f"“{line['value']}” isn't a number, as the table's first is.")
        elif line.is_sound:
            bands = rows.setdefault((name, key), {})
            if (start := constant(line["from"])) in bands:
                line.complain("from", f"{table.name} already has a row from {line['from']}.")
            bands[start] = line["value"] if table.is_text else constant(line["value"])
    for (name, key), bands in rows.items():
        tables[name].bands[key] = Bands(sorted(bands), [bands[each] for each in sorted(bands)])
    return tables
