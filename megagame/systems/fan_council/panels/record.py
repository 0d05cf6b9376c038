"""The record sheet: all that a faction has."""

from itertools import groupby

from django.db.models import Q

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, Look, panel, seats
from megagame.core.kit.system import Wait
from megagame.systems.fan_council.commands.dealing import LINK
from megagame.systems.fan_council.models import Character, Faction, Pact, Unit
from megagame.systems.fan_council.month import planning
from megagame.systems.fan_council.orders.books import Books
from megagame.systems.fan_council.orders.catalogue import PACTS
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.play import forces, land, networks, pacts
from megagame.systems.fan_council.play.world import World, audience_of
from megagame.systems.fan_council.rules import duels, economy, elements
from megagame.systems.fan_council.rules.numbers import plain
from megagame.systems.fan_council.terms import PLAYERS


def unit_data(world: World, unit: Unit) -> Data:
    notes = {
        "Special forces": unit.is_team,
        Unit.State(unit.state).label: unit.state,
        "Clandestine": unit.clandestine,
        "NPC mercenary": unit.hired,
        "Shaken": unit.shaken,
        f"Mending: {unit.mending}": unit.mending,
        f"Nuclear tokens: {unit.nukes}": unit.nukes,
    }
    return {
        "code": unit.code,
        "name": unit.name,
        "hex": unit.at,
        "arm": unit.arm,
        "fp": plain(forces.fp(world, unit)),
        "full": plain(forces.full(world, unit)),
        "quality": unit.quality.capitalize(),
        "movement": economy.MOVEMENTS[unit.movement],
        "formations": str(forces.makeup(world, unit)),
        "notes": ", ".join(note for note, has in notes.items() if has),
    }


def _character(world: World, it: Character) -> Data:
    captor, unit = world.factions.get(it.captor_id or ""), world.units.get(it.rides)
    notes = {
        "VIP": it.vip,
        "Dead": it.dead,
        f"Held by {captor}": captor,
        f"With {unit or 'an ally’s unit'}": it.rides,
        f"Out of action to the end of turn {it.out_until}": it.out_until >= world.turn,
        **{hurt.capitalize(): until >= world.turn for hurt, until in it.injuries},
    }
    said = ", ".join(note for note, has in notes.items() if has)
    return {"code": it.code, "name": it.name, "hex": it.at, "dead": it.dead, "notes": said}


def _facts(books: Books) -> list[tuple[str, str]]:
    world, faction = books.world, books.faction
    provider = world.factions.get(networks.provider_of(world, faction) or "", "The common carrier")
    held = world.hexes.having("owner_id", faction.pk)
    facts = {
        "Technology": "Clan" if faction.clan else "Inner Sphere",
        "Hexes": str(len(held)),
        "Capital": getattr(land.capital_of(world, faction), "at", "None"),
        **{f"{pool.capitalize()} capacity": plain(n) for pool, n in books.capacity.items() if n},
        "Prestigious facilities": str(len(land.working(world, faction, elements.PF))),
        "HPG status": networks.HPG_LEVELS[faction.hpg],
        "HPG provider": f"{provider}{', interdicted' if faction.blacked_out else ''}",
        "Black boxes": networks.BOX_LEVELS[faction.boxes],
        **{label: str(faction.equipment.get(it) or "") for it, label in networks.EQUIPMENT.items()},
        "Designs": ", ".join(faction.designs),
        "Blueprints": ", ".join(sorted(faction.blueprints)),
        "Nuclear stockpiles": ", ".join(f"{it.nukes} at {it.code}" for it in held if it.nukes),
    }
    return [(label, value) for label, value in facts.items() if value]


def sheet_of(look: Look, faction: Faction) -> Data:
    reading.follow(look, faction)
    books = planning.books_of(look.scene, faction.pk)
    world, faction = books.world, books.faction
    units = sorted(world.units_of(faction), key=lambda it: (it.at, it.name))
    stacks = {code: list(stack) for code, stack in groupby(units, lambda it: it.at)}
    names = {it.code: str(it) for it in world.hexes.having("code", *(it.at for it in units))}
    return {
        "faction": reading.badge(faction) | {"code": faction.team.code},
        "is_control": look.viewer.is_control,
        "players": [
            {"id": it.pk, "name": it.name, "bot": it.bot}
            for it in seats(look).values()
            if it.team_id == faction.team_id
        ],
        "income": plain(faction.income),
        "working": faction.working,
        "facts": _facts(books),
        "fp": plain(forces.strength(world, units)),
        "stacks": [
            {
                "code": code,
                "name": names[code],
                "fp": plain(forces.strength(world, stack)),
                "units": [unit_data(world, it) for it in stack],
            }
            for code, stack in stacks.items()
        ],
        "works": [
            {
                "code": it.code,
                "name": it.name,
                "hex": it.at,
                "owed": (it.owed and plain(it.owed)) or "",
                "ready": it.ready,
            }
            for it in world.projects.all()
        ],
        "characters": [_character(world, it) for it in world.characters.all()],
        "builds": [{"id": it, "name": it.capitalize()} for it in duels.BUILDS],
    }


@panel("fan_council/record", PLAYERS, Per.TEAM)
def record(look: Look) -> Data:
    faction = reading.own(look)
    return sheet_of(look, faction) if faction else {}


@panel("fan_council/record_of")
def record_of(look: Look) -> Data:
    faction = reading.asked_about(look)
    return sheet_of(look, faction) | pacts_of(look, faction) if faction else {}


def pacts_of(look: Look, faction: Faction) -> Data:
    look.follow(Pact, faction.pk)
    ours = (
        Pact.objects.filter(Q(maker=faction) | Q(other=faction))
        .exclude(state=Pact.State.OVER)
        .exclude(kind=pacts.DUEL)
    )
    return {
        "pacts": [
            {
                "id": it.pk,
                "text": it.text,
                "note": it.terms.get("text", "") if it.kind == pacts.TRADE else "",
                "makes_friends": it.kind in (pacts.ALLIANCE, pacts.CONTRACT),
                "state": it.state,
                "is_trade": it.kind == pacts.TRADE,
                "ours_to_answer": it.state == Pact.State.OFFERED and it.other_id == faction.pk,
                "binding": (it.kind, it.state) == (pacts.TRADE, Pact.State.AGREED),
            }
            for it in ours.order_by("-state", "code")
        ]
    }


@panel("fan_council/pacts", PLAYERS, Per.TEAM)
def own_pacts(look: Look) -> Data:
    if (faction := reading.own(look)) is None:
        return {}
    return pacts_of(look, faction) | {
        "kinds": [{"kind": it.name, "label": it.label} for it in PACTS.values()]
    }


def offers(look: Look) -> list[Wait]:
    look.watch(Pact)
    known = reading.factions(look)
    waits = []
    for it in Pact.objects.filter(game=look.game, state=Pact.State.OFFERED).order_by("code"):
        what, link = (
            ("challenged you", "war/panel-duels")
            if it.kind == pacts.DUEL
            else ("made you an offer", LINK)
        )
        waits.append(
            Wait(audience_of(known[it.other_id]), f"{known[it.maker_id]} has {what}.", link, it.pk)
        )
    return waits
