"""Who and what is in a game: its teams, seats and places, and the words for groups of them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from megagame.core.kit.sheets import REMOVED, code_for, fold
from megagame.systems.custom import sheets
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.lexicon import (
    CONTROL,
    EVERYONE,
    PLACE,
    SEAT,
    TEAM,
    WORLD,
    Face,
    Group,
    Lexicon,
    Named,
    family,
    unknown,
)
from megagame.systems.custom.formulas.parsing import Unreadable

MOST_PLACES = 1000
# No kind of team, role or kind of place may be called any of these.
TAKEN = {WORLD, PLACE, SEAT, CONTROL, EVERYONE, "bank", "owner", "neighbours"}


class Crowd(NamedTuple):
    """Some seats: by their sort or their team's, by name or their team's, or by a hidden role."""

    sorts: frozenset[str] = frozenset()
    named: frozenset[Named] = frozenset()
    hidden_roles: frozenset[str] = frozenset()

    def __bool__(self) -> bool:
        return any(self)

    def names(self, thing: Thing) -> bool:
        return thing.sort in self.sorts or thing.named in self.named

    def has(self, seat: Thing, roles: Collection[str] = ()) -> bool:
        openly = self.names(seat) or (seat.side is not None and self.names(seat.side))
        return openly or not self.hidden_roles.isdisjoint(roles)


@dataclass
class Cast:
    lexicon: Lexicon = field(default_factory=Lexicon)
    lines: dict[Named, Line] = field(default_factory=dict)
    # In the order of their first rows.
    sorts: dict[str, None] = field(default_factory=dict)

    def of(self, wanted: str) -> list[str]:
        """The kinds or roles in a family."""
        return [each.rpartition(":")[2] for each in self.sorts if family(each) == wanted]

    def add(self, named: Named, line: Line) -> None:
        self.lines[named], self.sorts[named.sort] = line, None
        for key in {fold(named.name), fold(named.code)}:
            self.lexicon.things.setdefault(key, []).append(named)

    def thing(self, typed: str, *families: str) -> Named:
        for each in families:
            if found := self.lexicon.thing(typed, each):
                return found
        names = (each.name for each in self.lines if family(each.sort) in families)
        raise unknown(" or ".join(families), typed, names)

    def crowd(
        self, line: Line, column: str, but: Collection[str] = (), open_only: bool = False
    ) -> Crowd:
        """`but` are words that the caller sees to."""
        sorts, named, hidden = set[str](), set[Named](), set[str]()
        for typed in (each for each in line.names(column) if fold(each) not in but):
            group = self.lexicon.group_called(
                SEAT if fold(typed) in (EVERYONE, "all", "anyone") else typed
            )
            with line.checking(column):
                if group and group.hidden_role and open_only:
                    raise Unreadable(f"That would show who is the {typed}, which is a hidden role.")
                if group and group.hidden_role:
                    hidden.add(group.hidden_role)
                elif group and {*map(family, group.sorts)} <= {TEAM, SEAT}:
                    sorts |= group.sorts
                elif found := self.lexicon.thing(typed, TEAM) or self.lexicon.thing(typed, SEAT):
                    named.add(found)
                else:
                    known = [*self.lexicon.groups, *self.lexicon.names, *but]
                    raise unknown("role, kind of team, team or seat", typed, known)
        return Crowd(frozenset(sorts), frozenset(named), frozenset(hidden))

    def sorts_in(self, line: Line, column: str) -> frozenset[str]:
        groups = line.read_each(column, self.lexicon.group)
        for each in (it.hidden_role for it in groups if it.hidden_role):
            line.complain(column, f"That would show who is the {each}, which is a hidden role.")
        return frozenset(sort for each in groups for sort in each.sorts)


def _kind(line: Line, column: str, usual: str, *allowed: str) -> str:
    if (kind := fold(line[column] or usual)) in TAKEN - {usual, *allowed}:
        line.complain(
            column, f"“{line[column]}” means something else in formulas. Choose another word."
        )
        return usual
    return kind


def read(book: Workbook) -> Cast:
    cast = Cast(sorts={WORLD: None})
    for line in book[sheets.TEAMS]:
        cast.add(Named(_kind(line, "kind", TEAM), line["code"], line["name"]), line)
    for line in book[sheets.ROSTER]:
        if (role := _kind(line, "role", "player", CONTROL)) == CONTROL:
            continue
        cast.add(Named(f"{SEAT}:{role}", line["code"], line["name"]), line)
        if (
            line["team"]
            and not book.rows.get("teams")
            and not cast.lexicon.thing(line["team"], TEAM)
        ):
            cast.add(
                Named(TEAM, code_for(line["team"]), line["team"]),
                Line(line.sheet, line.place, {}, book.flaws),
            )
    for line in book.distinct(sheets.PLACES, MOST_PLACES):
        cast.add(Named(f"{PLACE}:{_kind(line, 'kind', PLACE)}", line["code"], line["name"]), line)
    # A seat or a team that leaves the pack plays on.
    for gone in book.rows.get(REMOVED, ()):
        row = gone["row"]
        assert isinstance(row, dict)
        if gone["sheet"] == "teams" or (gone["sheet"] == "roster" and row["role"] != CONTROL):
            cast.sorts[row.get("kind") or f"{SEAT}:{row['role']}"] = None
    _group(cast)
    _add_cards(cast, book)
    return cast


def _group(cast: Cast) -> None:
    """A word that is both a kind of team and a role means the team."""
    groups: dict[str, set[str]] = defaultdict(set, {each: set() for each in (TEAM, SEAT, PLACE)})
    for sort in sorted(cast.sorts, key=lambda each: family(each) != TEAM):
        groups[family(sort)].add(sort)
        groups.setdefault(sort.rpartition(":")[2], {sort})
    groups.setdefault("player", groups[SEAT])
    cast.lexicon.groups = {word: Group(frozenset(sorts)) for word, sorts in groups.items()}


def _add_cards(cast: Cast, book: Workbook) -> None:
    lexicon = cast.lexicon
    for line in book[sheets.CARDS]:
        face = Face(line["code"], line["name"], fold(line["deck"]), fold(line["role"]))
        lexicon.decks.setdefault(face.deck, line["deck"])
        lexicon.cards.setdefault(fold(face.name), face)
        hidden = Group(lexicon.sorts(SEAT), face.role)
        if face.role and (
            face.role in TAKEN or lexicon.groups.setdefault(face.role, hidden) != hidden
        ):
            line.complain(
                "role",
                f"“{line['role']}” is already a role or a kind. A hidden one needs its own name.",
            )
