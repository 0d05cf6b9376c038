"""The campaign as it stands, as a pack's rows."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from megagame.core.kit import sheets as kit
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import Base, Cells, code_for
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import (
    Campaign,
    Character,
    Element,
    Faction,
    Hex,
    Pact,
    Unit,
)
from megagame.systems.fan_council.packs import sheets
from megagame.systems.fan_council.play import forces, networks
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements
from megagame.systems.fan_council.rules.formations import Formation
from megagame.systems.fan_council.rules.numbers import plain


def _filled(**cells: object) -> Cells:
    return {
        name: "yes" if it is True else it if isinstance(it, int) else str(it)
        for name, it in cells.items()
        if it
    }


def _listed(counts: Mapping[str, int]) -> str:
    return "; ".join(name if n == 1 else f"{n} x {name}" for name, n in counts.items() if n)


def _called(world: World, pk: str | None) -> str:
    return world.factions[pk].team.code if pk else ""


def notes_on(world: World, it: Element) -> str:
    notes, owner = [], world.factions.get(it.owner_id or "")
    if owner and owner.pk != world.owners[it.at]:
        notes.append(f"guest {owner.team.code}")
    if it.kind in elements.FACTORIES and it.clan != bool(owner and owner.clan):
        notes.append("Clan" if it.clan else "Inner Sphere")
    for word, until in (("offline", it.offline_until), ("locked", it.locked_until)):
        if until >= world.turn:
            notes.append(f"{word} {until - world.turn + 1}")
    return "".join(f" ({each})" for each in notes)


def element(world: World, it: Element) -> str:
    name = it.kind.upper() if len(it.kind) == 2 else elements.LABELS[it.kind]
    return name + notes_on(world, it)


def status_of(world: World, place: Hex) -> list[str]:
    turn = world.turn
    status = {
        "contested": place.contested,
        "biohazard": place.biohazard,
        "uncharted": place.uncharted,
        "no HPG": not place.hpg,
        f"terrorised {place.terror_until - turn + 1}": place.terror_until >= turn,
        f"cut off {place.cut_until - turn + 1}": place.cut_until >= turn,
        f"blockaded by {_called(world, place.blockader_id)}": place.blockader_id,
    }
    return [word for word, has in status.items() if has]


def hex_cells(world: World, place: Hex) -> Cells:
    held = Counter(element(world, it) for it in world.elements.having("at", place.code))
    return _filled(
        code=place.code,
        name=place.name,
        owner=_called(world, place.owner_id),
        elements=_listed(held),
        status="; ".join(status_of(world, place)),
        nukes=place.nukes,
    )


def unit_cells(world: World, unit: Unit) -> Cells:
    makeup = forces.makeup(world, unit)
    recent = world.turn - world.tables.whole("experience_turns")
    return _filled(
        code=unit.code,
        name=unit.name,
        faction=_called(world, unit.faction_id),
        hex=unit.at,
        formations=_listed({it.name: n for it, n in makeup.parts}),
        fp=(not unit.parts or unit.base != makeup.fp()) and plain(unit.base),
        arm=unit.arm,
        movement=unit.movement,
        quality=unit.quality,
        lost=unit.lost and plain(unit.lost),
        state=unit.state,
        cargo=unit.cargo,
        nukes=unit.nukes,
        operations=min(sum(unit.is_team or it >= recent for it in unit.fought), 20),
        mending=unit.mending,
        clandestine=unit.clandestine,
        npc_mercenary=unit.hired,
    )


def character_cells(world: World, it: Character) -> Cells:
    whose = {"faction": _called(world, it.faction_id), "held_by": _called(world, it.captor_id)}
    return _filled(
        code=it.code, name=it.name, hex=it.at, vip=it.vip, build=it.build, dead=it.dead, **whose
    )


def faction_cells(world: World, faction: Faction) -> Cells:
    team = faction.team
    return _filled(
        code=team.code,
        name=team.name,
        kind=team.kind,
        colour=team.colour,
        technology="clan" if faction.clan else "inner_sphere",
        **{it.name: plain(world.has(faction, it)) for it in (terms.RP, terms.PERMANENT)},
        standing_income=faction.standing and plain(faction.standing),
        designs="; ".join(faction.designs),
        blueprints="; ".join(sorted(faction.blueprints)),
        hpg=faction.hpg != "none" and faction.hpg,
        hpg_progress=faction.hpg_progress,
        black_boxes=faction.boxes != "none" and faction.boxes,
        box_progress=faction.boxes_progress,
        equipment=_listed(
            {it: faction.equipment.get(item, 0) for item, it in networks.EQUIPMENT.items()}
        ),
        interdicted=bool(faction.blacked_out),
        briefing=team.briefing,
        attachments=team.attachments,
    )


def _pact(world: World, it: Pact) -> Cells:
    sides = {"faction": _called(world, it.maker_id), "other": _called(world, it.other_id)}
    said = {"rp": it.terms.get("rp"), "hex": it.terms.get("hex"), "peering": it.terms.get("option")}
    return _filled(code=it.code, kind=it.kind, **sides, **said)


def formation_cells(it: Formation) -> Cells:
    figures = {
        "fp": plain(it.fp),
        "weight": it.weight is not None and plain(it.weight),
        "yard": it.yard and plain(it.yard),
    }
    return _filled(code=code_for(it.name), **(it._asdict() | figures))


def _tables(world: World) -> dict[str, Iterable[Cells]]:
    tables = world.tables
    return {
        sheets.PRICE_LIST.name: (
            {"price": name, "value": plain(it)} for name, it in tables.prices.items()
        ),
        sheets.TABLES.name: (
            {"code": code_for(f"{name} {roll}"), "table": name, "roll": roll, "result": result}
            for name, rows in tables.charts.items()
            for roll, result in rows.items()
        ),
        sheets.FORMATIONS.name: map(formation_cells, tables.formations.values()),
    }


def as_played(scene: Scene, only: str) -> Base:
    written = kit.written(scene.game, only)
    if not Campaign.objects.filter(game=scene.game).exists():
        return written
    world = World(scene)
    if only in ("", sheets.MAP.name):
        world.read_everything()
    gone = {it["code"] for it in kit.removed(scene.game).get(sheets.FACTIONS.name, ())}
    in_force = (it for it in world.pacts.all() if it.state == Pact.State.AGREED)
    played: dict[str, Callable[[], Iterable[Cells]]] = {
        sheets.FACTIONS.name: lambda: (
            faction_cells(world, it) for it in world.factions.values() if it.team.code not in gone
        ),
        sheets.MAP.name: lambda: (hex_cells(world, it) for it in world.hexes.all()),
        sheets.UNITS.name: lambda: (unit_cells(world, it) for it in world.units.all()),
        sheets.CHARACTERS.name: lambda: (
            character_cells(world, it) for it in world.characters.all()
        ),
        sheets.PACTS.name: lambda: (
            _pact(world, it) for it in in_force if it.kind in sheets.STANDING_PACTS
        ),
    }
    wanted = {name: rows() for name, rows in played.items() if only in ("", name)}
    every = {**written, **wanted, **_tables(world)}
    return {name: rows for name, found in every.items() if (rows := list(found))}
