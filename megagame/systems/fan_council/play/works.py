"""Things that take time to build, and what each does when it is finished."""

from decimal import Decimal
from typing import Any

from megagame.systems.fan_council.models import Element, Faction, Project
from megagame.systems.fan_council.play import forces, land, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy, elements, formations
from megagame.systems.fan_council.rules.numbers import in_quarters

UNIT, TEAM, ELEMENT, UPGRADE = "unit", "team", "element", "upgrade"
NUKE, HPG, EQUIPMENT, DESIGN = "nuke", "hpg", "equipment", "design"
PACKING, RETOOLING = "packing", "retooling"


def when(world: World, turns: int) -> str:
    return f"Ready as turn {world.turn + max(turns, 1) - 1} ends."


def begin(
    world: World,
    faction: Faction,
    kind: str,
    name: str,
    at: str = "",
    turns: int = 1,
    /,
    **terms: Any,
) -> Project:
    project = Project(game=world.game, code=world.new_code(faction), faction_id=faction.pk)
    project.kind, project.name, project.at = kind, name, at
    project.terms, project.ready = terms | {"begun": world.turn}, world.turn + max(turns, 1) - 1
    return world.projects.add(project)


def earlier(world: World, faction: Faction, kind: str, at: str = "", /, **terms: object) -> int:
    """How many such it began in earlier turns. This turn's are counted by their orders' claims."""
    return sum(
        (it.kind, it.terms["begun"] < world.turn) == (kind, True)
        and at in ("", it.at)
        and terms.items() <= it.terms.items()
        for it in world.projects.having("faction_id", faction.pk)
    )


def finish(world: World, project: Project) -> None:
    faction, terms = world.factions[project.faction_id], project.terms
    world.projects.remove(project)
    if why := _lost(world, faction, project):
        return world.tell(faction, f"{project} has come to nothing: {why}.")
    if project.kind == UNIT:
        makeup = world.tables.makeup(terms["parts"])
        made = {"arm": makeup.arm, "movement": terms["movement"], "parts": terms["parts"]}
        forces.raise_unit(world, faction, makeup.fp(), name=project.name, at=project.at, **made)
    elif project.kind == TEAM:
        made = {"arm": formations.TEAM, "movement": economy.LFB_MOBILE, "quality": terms["quality"]}
        forces.raise_unit(world, faction, Decimal(1), name=project.name, at=project.at, **made)
    elif project.kind == EQUIPMENT:
        stock(faction, terms["item"], terms["count"])
    elif project.kind == DESIGN:
        faction.designs = sorted({*faction.designs, terms["design"]})
    elif project.kind in (PACKING, RETOOLING):
        _change_the_element(world, faction, project)
    else:
        _change_the_hex(world, faction, project)
    return world.tell(faction, f"Finished: {project}{project.at and f', at {project.at}'}.")


def stock(faction: Faction, item: str, more: int) -> None:
    faction.equipment = faction.equipment | {item: faction.equipment.get(item, 0) + more}


def _lost(world: World, faction: Faction, project: Project) -> str:
    at, terms = project.at, project.terms
    if project.kind == DESIGN:
        return "" if terms["genuine"] else "the plans were false"
    if terms.get("element") == elements.STATION:
        is_taken = world.elements.having("at", at) or world.owners[at] not in (None, faction.pk)
        return "another has settled that hex" if is_taken else ""
    if project.kind in (PACKING, RETOOLING):
        return "" if _element_of(world, project) else "it is no longer yours"
    if ship := terms.get("fields", {}).get("ship"):
        return "" if world.units.get(ship) else "the yardship is gone"
    if project.kind == UPGRADE and not land.found_in(world, at, terms["from"]):
        return "that world is no longer as it was"
    if terms.get("element") == elements.IC and land.found_in(world, at, elements.IC):
        return "the hex has one already"
    has_a_foothold = any(it.owner_id == faction.pk for it in world.elements.having("at", at))
    if (
        at
        and project.kind != HPG
        and not (has_a_foothold or pacts.may_build_in(world, faction, at))
    ):
        return f"you no longer hold {at}"
    return ""


def _change_the_hex(world: World, faction: Faction, project: Project) -> None:
    place, terms = world.hex(project.at), project.terms
    if project.kind == NUKE:
        place.nukes += 1
    elif project.kind == HPG:
        place.hpg = True
    elif project.kind == UPGRADE:
        worlds = land.found_in(world, place.code, terms["from"])
        min(worlds, key=lambda it: it.locked_until).kind = terms["to"]
    else:
        if terms["element"] == elements.STATION and not faction.is_mercenary:
            land.give_hex(world, place, faction)
        land.add(world, place.code, terms["element"], faction, **terms.get("fields", {}))
    land.settle(world, place.code)


def _element_of(world: World, project: Project) -> Element | None:
    own = (
        it for it in world.elements.having("at", project.at) if it.owner_id == project.faction_id
    )
    return next((it for it in own if it.order == project.terms["order"]), None)


def _change_the_element(world: World, faction: Faction, project: Project) -> None:
    element = _element_of(world, project)
    assert element
    if project.kind == RETOOLING:
        element.clan = faction.clan
        return
    land.remove(world, element)
    if not element.ship:
        name, size = (
            f"Packed {elements.LABELS[element.kind].lower()}",
            world.tables[f"{element.kind}_cost"],
        )
        carried = {"arm": formations.GROUND, "movement": economy.TRANSPORTED, "at": element.at}
        cargo = {"cargo": element.kind, "clan_cargo": element.clan}
        forces.raise_unit(world, faction, in_quarters(size), name=name, **carried, **cargo)
