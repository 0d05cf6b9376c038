"""A Verge pack: the players and the network, as sheets."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from django import forms

from megagame.core.kit import sheets
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import (
    Attachments,
    Base,
    Cells,
    Code,
    Email,
    Handle,
    Markdown,
    OneOf,
    Sheet,
    Words,
    YesNo,
    name_key,
)
from megagame.systems.verge import network, rules, table
from megagame.systems.verge.models import Element

# A blank cell is one surge, so having no marks needs a word.
UNMARKED = "none"
# Play may buy more marks than anyone may type at the table.
MOST_MARKS = 1000


class Marks(Words):
    # A dash might be either one surge or no marks.
    blanks = frozenset()

    def __init__(self) -> None:
        super().__init__(MOST_MARKS, required=False)

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        try:
            return UNMARKED if typed.casefold() == UNMARKED else rules.tidy(typed)
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None


class PlayerRow(forms.Form):
    code = Code()
    name = Words()
    email = Email()
    discord = Handle()
    briefing = Markdown()
    attachments = Attachments()


class NodeRow(forms.Form):
    code = Code()
    name = Words()
    marks = Marks()
    controller = Words(required=False)
    character = YesNo()
    destroyed = YesNo()


class EdgeRow(forms.Form):
    code = Code()
    source = Words()
    name = Words()
    target = Words()
    marks = Marks()
    attitude = OneOf(["friendly", "hostile"], required=False)
    destroyed = YesNo()


def marks_in(cell: str) -> str:
    return "" if cell == UNMARKED else cell or rules.SURGE


def split(written: str) -> tuple[str, str]:
    """On paper, the marks follow the name."""
    name = written.rstrip("!? ") or written
    return name, written[len(name) :].replace(" ", "")


def _marks_apart(typed: dict[str, str]) -> dict[str, str]:
    name, marks = split(typed.get("name", ""))
    if marks and not typed.get("marks", "").strip():
        return typed | {"name": name, "marks": marks}
    return typed


def _with_those_bought(*cells: str) -> str:
    """A file's marks, and after them those that play has added since the last import."""
    last, now, typed = map(marks_in, cells)
    if not now.startswith(last) or typed.startswith(now):
        return typed or UNMARKED
    from_an_export = typed.startswith(last) and now.startswith(typed)
    return (now if from_an_export else typed + now.removeprefix(last)) or UNMARKED


PLAYERS = Sheet(
    "players", PlayerRow, also=["roster", "seats"], headings={"player": "name"}, stays=True
)
NODES = Sheet(
    "nodes",
    NodeRow,
    also=["node"],
    headings={"node": "name"},
    refers={"controller": ["players"]},
    tidy=_marks_apart,
    blends={"marks": _with_those_bought},
)
EDGES = Sheet(
    "edges",
    EdgeRow,
    also=["edge", "relationships"],
    headings={"from": "source", "to": "target", "edge": "name", "relationship": "name"},
    named_by=["source", "name", "target"],
    refers={"source": ["nodes"], "target": ["nodes"]},
    tidy=_marks_apart,
    blends={"marks": _with_those_bought},
)


def code_of(thing: Seat | Element) -> str:
    """What is made at the table has its code in lower case, and a sheet's are in upper."""
    return thing.code.upper()


def as_played(scene: Scene, only: str) -> Base:
    """The table as it is now. A player removed from the pack is in it only for a node of theirs."""
    elements = list(network.elements(scene))
    nodes = [each for each in elements if not each.is_edge]
    removed = {cells["code"] for cells in sheets.removed(scene.game).get(PLAYERS.name, ())}
    holding = {node.controller_id for node in nodes}
    players = [
        seat
        for seat in table.seats(scene)
        if not seat.is_control and (code_of(seat) not in removed or seat.pk in holding)
    ]
    called = _mentions(players) | _mentions(nodes)
    rows = {
        PLAYERS.name: [_player_row(seat) for seat in players],
        NODES.name: [
            _element_row(
                node,
                controller=called.get(node.controller_id, ""),
                character="yes" if node.character else "",
            )
            for node in nodes
        ],
        EDGES.name: [
            _element_row(
                edge,
                source=called[edge.source_id],
                target=called[edge.target_id],
                attitude="hostile" if edge.hostile else "friendly",
            )
            for edge in elements
            if edge.is_edge
        ],
    }
    return {name: listed for name, listed in rows.items() if listed and only in ("", name)}


def _name_of(thing: Seat | Element) -> str:
    return str(PLAYERS.columns["name"].to_python(thing.name)) or code_of(thing)


def _row(thing: Seat | Element) -> Cells:
    return {"code": code_of(thing), "name": _name_of(thing)}


def _player_row(seat: Seat) -> Cells:
    cells = {name: getattr(seat, name) for name in ("email", "discord", "briefing", "attachments")}
    return _row(seat) | {name: value for name, value in cells.items() if value}


def _element_row(element: Element, **cells: str) -> Cells:
    cells |= {"marks": element.marks or UNMARKED, "destroyed": "yes" if element.destroyed else ""}
    return _row(element) | {name: value for name, value in cells.items() if value}


def _mentions(things: Sequence[Seat | Element]) -> dict[str | None, str]:
    """By id, what another row calls each: its name, unless that could mean something else."""
    names = {each: _name_of(each) for each in things}
    meanings = Counter(
        word for each in things for word in {name_key(each.code), name_key(names[each])}
    )
    return {
        each.pk: name if meanings[name_key(name)] == 1 else code_of(each)
        for each, name in names.items()
    }
