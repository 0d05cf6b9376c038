"""Laying a pack on the table. Only the cells that it changes are written, so play stands."""

from typing import Any

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import CheckedPack, Index, Row
from megagame.systems.verge import network, table
from megagame.systems.verge.models import Element
from megagame.systems.verge.sheets import EDGES, NODES, PLAYERS, code_of, marks_in, split

# By column, the field that it sets and to what.
Fields = dict[str, tuple[str, Any]]


def set_up(act: Act, pack: CheckedPack) -> None:
    seats = {code_of(seat): seat for seat in table.seats(act).exclude(role=CONTROL)}
    if any(row["code"] not in seats for row in pack[PLAYERS]):
        return  # The table is full, and the roster has said so.
    players = Index(
        pack, "player", ((r["code"], r["name"], seats[r["code"]]) for r in pack[PLAYERS])
    )
    if len(rows := [*pack[NODES], *pack[EDGES]]) > network.MOST_ELEMENTS:
        pack.report(rows[-1], "", f"A network may have {network.MOST_ELEMENTS} nodes and edges.")
        return
    _load_nodes(act, pack, players)
    _load_edges(act, pack)
    for sheet, have in ((EDGES, _edges(act)), (NODES, _nodes(act))):
        for cells in pack.removed[sheet]:
            network.erase(have[sheet.key_of(cells)])


def _nodes(act: Act) -> dict[str, Element]:
    return {code_of(each): each for each in network.elements(act).filter(source=None)}


def _edges(act: Act) -> dict[str, Element]:
    return {code_of(each): each for each in network.elements(act).exclude(source=None)}


def _changed(rows: list[Row]) -> list[Row]:
    return [row for row in rows if row.was != row.cells]


def _load_nodes(act: Act, pack: CheckedPack, players: Index[Seat]) -> None:
    have, game_master = _nodes(act), table.game_master(act)
    for row in _changed(pack[NODES]):
        named, old = row["controller"], have.get(row["code"])
        owner = players.get(named)
        if owner is None and named.casefold() in ("", "gm", game_master.name.casefold()):
            owner = game_master
        if (owner := owner or players.find(row, "controller")) is None:
            continue
        if owner == game_master and row["character"] == "yes":
            pack.report(row, "controller", "A character needs a player to control it.")
            continue
        if old and old.destroyed != (destroyed := row["destroyed"] == "yes"):
            Element.objects.filter(source=old).update(destroyed=destroyed)
        fields: Fields = {
            "controller": ("controller", owner),
            "character": ("character", row["character"] == "yes"),
        }
        _write(act, row, old, fields)


def _load_edges(act: Act, pack: CheckedPack) -> None:
    have, drawn = _edges(act), _nodes(act)
    named = (row for row in pack[NODES] if row["code"] in drawn)
    nodes = Index(pack, "node", ((r["code"], r["name"], drawn[r["code"]]) for r in named))
    for row in _changed(pack[EDGES]):
        source, target = (
            nodes.get(row[end]) or nodes.find(row, end, split(row[end])[0])
            for end in ("source", "target")
        )
        if source and source == target:
            pack.report(row, "target", "An edge joins two different nodes.")
        elif source and target:
            fields: Fields = {
                "source": ("source", source),
                "target": ("target", target),
                "attitude": ("hostile", row["attitude"] == "hostile"),
            }
            _write(act, row, have.get(row["code"]), fields)


def _write(act: Act, row: Row, old: Element | None, fields: Fields) -> None:
    fields |= {
        "name": ("name", row["name"]),
        "marks": ("marks", marks_in(row["marks"])),
        "destroyed": ("destroyed", row["destroyed"] == "yes"),
    }
    moved = dict(field for column, field in fields.items() if row.moved(column))
    if old:
        old.correct(**moved)
    else:
        Element.objects.create(game=act.game, code=row["code"], order=0, **moved)
