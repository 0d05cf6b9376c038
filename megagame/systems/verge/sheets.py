"""A Verge pack: the players, and a network to start from."""

from typing import Any

from django import forms

from megagame.core.audiences import CONTROL
from megagame.core.models import Seat
from megagame.core.scene import Act
from megagame.decks.cells import Code, OneOf, Words, YesNo
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Row, Sheet
from megagame.systems.verge import network, rules, table
from megagame.systems.verge.models import Element


class Marks(Words):
    def __init__(self) -> None:
        super().__init__(rules.MOST_MARKS, required=False)

    def to_python(self, value: Any) -> str:
        try:
            return rules.tidy(super().to_python(value))
        except ValueError as fault:
            raise forms.ValidationError(str(fault)) from None


class PlayerRow(forms.Form):
    code = Code()
    name = Words()


class NodeRow(forms.Form):
    code = Code()
    name = Words()
    marks = Marks()
    controller = Words(required=False)
    character = YesNo()


class EdgeRow(forms.Form):
    code = Code()
    source = Words()
    name = Words()
    target = Words()
    marks = Marks()
    attitude = OneOf(["friendly", "hostile"], required=False)


PLAYERS = Sheet("players", PlayerRow, also=["roster", "seats"], headings={"player": "name"})
NODES = Sheet(
    "nodes", NodeRow, also=["node"], headings={"node": "name"}, refers={"controller": ["players"]}
)
EDGES = Sheet(
    "edges",
    EdgeRow,
    also=["edge", "relationships"],
    headings={"from": "source", "to": "target", "edge": "name", "relationship": "name"},
    named_by=["source", "name", "target"],
    refers={"source": ["nodes"], "target": ["nodes"]},
)


def _split(written: str) -> tuple[str, str]:
    """On paper, the marks follow the name."""
    name = written.rstrip("!? ") or written
    return name, written[len(name) :].replace(" ", "")


def set_up(act: Act, pack: Pack) -> None:
    seats = {seat.code: seat for seat in table.seats(act)}
    if not seats:
        seats["gm"] = table.sit_down(act, "gm", "GM", CONTROL)
    for number, row in enumerate(pack[PLAYERS]):
        if number >= table.MOST_PLAYERS:
            pack.report(row, "name", f"The table seats {table.MOST_PLAYERS} players.")
            return
        if seat := seats.get(row["code"]):
            seat.correct(name=row["name"])
            table.purse(seat).correct(name=row["name"])
        else:
            seats[row["code"]] = table.sit_down(act, row["code"], row["name"])
    if len(rows := [*pack[NODES], *pack[EDGES]]) > network.MOST_ELEMENTS:
        pack.report(rows[-1], "", f"A network may have {network.MOST_ELEMENTS} nodes and edges.")
        return

    people = Index(pack, "player", ((seat.code, seat.name, seat) for seat in seats.values()))
    _load_nodes(act, pack, people, seats["gm"])
    drawn = network.elements(act).filter(source=None)
    _load_edges(act, pack, Index(pack, "node", ((each.code, each.name, each) for each in drawn)))
    for sheet in (EDGES, NODES):
        gone = network.elements(act).filter(code__in=map(sheet.key_of, pack.removed[sheet]))
        for element in gone.filter(source__isnull=sheet is NODES):
            network.erase(element)


def _write(act: Act, row: Row, old: Element | None, cells: dict[str, dict[str, Any]]) -> None:
    """Only the cells that have changed are written, so that a correction keeps what was played."""
    name, marks = _split(row["name"])
    cells |= {"name": {"name": name}, "marks": {"marks": row["marks"] or marks or rules.SURGE}}
    moved = {c for c in cells if old is None or row.moved(c)}
    if row.was and marks != _split(str(row.was["name"]))[1]:
        moved.add("marks")
    fields = {field: value for column in moved for field, value in cells[column].items()}
    if old:
        old.correct(**fields)
    else:
        Element.objects.create(game=act.game, code=row["code"], order=0, **fields)


def _load_nodes(act: Act, pack: Pack, people: Index[Seat], game_master: Seat) -> None:
    have = {each.code: each for each in network.elements(act).filter(source=None)}
    for row in (each for each in pack[NODES] if each.was != each.cells):
        owner = people.find(row, "controller") if row["controller"] else game_master
        if owner == game_master and row["character"] == "yes":
            pack.report(row, "controller", "A character needs a player to control it.")
        elif owner:
            cells: dict[str, dict[str, Any]] = {
                "controller": {"controller": owner},
                "character": {"character": row["character"] == "yes"},
            }
            _write(act, row, have.get(row["code"]), cells)


def _load_edges(act: Act, pack: Pack, nodes: Index[Element]) -> None:
    have = {each.code: each for each in network.elements(act).exclude(source=None)}
    for row in (each for each in pack[EDGES] if each.was != each.cells):
        source, target = (
            nodes.get(row[end]) or nodes.find(row, end, _split(row[end])[0])
            for end in ("source", "target")
        )
        if source and source == target:
            pack.report(row, "target", "An edge joins two different nodes.")
        elif source and target:
            cells: dict[str, dict[str, Any]] = {
                "source": {"source": source},
                "target": {"target": target},
                "attitude": {"hostile": row["attitude"] == "hostile"},
            }
            _write(act, row, have.get(row["code"]), cells)
