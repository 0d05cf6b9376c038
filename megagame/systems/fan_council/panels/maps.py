"""The map. A turn's chart is fetched once, and only what has changed since is pushed."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Q

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel, still
from megagame.core.kit.sheets import fingerprint
from megagame.systems.fan_council.models import Campaign, Chart, Hex, Unit
from megagame.systems.fan_council.month import charts, planning
from megagame.systems.fan_council.orders import movement
from megagame.systems.fan_council.orders.books import Books, Illegal
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.packs import exporting
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.panels.orders import AND, quoted
from megagame.systems.fan_council.panels.record import unit_data
from megagame.systems.fan_council.play import income, land
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements, hexes
from megagame.systems.fan_council.rules.numbers import plain

MOST_FOUND = 8

frame = still("fan_council/map", EVERYONE)


@panel("fan_council/overlay", EVERYONE)
def overlay(look: Look) -> Data:
    """Before the first turn there is no chart, so its key is made from the map itself."""
    look.watch(Campaign)
    now, kept, campaign = (
        reading.public_map(look),
        reading.chart(look),
        Campaign.objects.get(game=look.game),
    )
    letters = sorted({hexes.map_of(it) for it in now})
    teams = (it.team for it in reading.factions(look).values())
    return {
        "overlay": {
            "key": kept.pk if kept else fingerprint(now),
            "turn": kept.turn if kept else 0,
            "changes": {
                code: it for code, it in now.items() if kept and kept.hexes.get(code) != it
            },
            "factions": {it.code: [it.name, it.colour] for it in teams},
            "maps": [
                [it, campaign.maps.get(it, {}).get("name", it or "The map")] for it in letters
            ],
            "routes": campaign.routes,
        }
    }


@panel("fan_council/pieces", EVERYONE, Per.TEAM)
def pieces(look: Look) -> Data:
    """How many units the viewer has in each hex. A GM has all of them."""
    units, faction = Unit.objects.filter(game=look.game), reading.own(look)
    if look.viewer.is_control:
        look.watch(Unit)
    else:
        look.follow(Unit, faction.pk if faction else None)
        units = units.filter(faction=faction)
    counts = Counter(units.order_by("at").values_list("at", flat=True))
    return {"pieces": {"own": faction.team.code if faction else "", "units": dict(counts)}}


@panel("fan_council/chart", EVERYONE)
def chart(look: Look) -> Data:
    """As `turn` opened, or as it is now."""
    kept = _replayed(look)
    return {"hexes": kept.hexes if kept else reading.public_map(look)}


def _replayed(look: Look) -> Chart | None:
    turn = look.query.get("turn", "")[:4]
    return Chart.objects.filter(game=look.game, turn=turn).first() if turn.isdecimal() else None


def _found(look: Look, world: World, sought: str) -> list[Data]:
    """Hexes by their codes, names and owners; and the viewer's own units."""
    wanted = Q(name__icontains=sought) | Q(code=hexes.code_of(sought) or "")
    places = list(Hex.objects.filter(wanted, game=look.game).order_by("name", "code")[:MOST_FOUND])
    named = (it for it in world.factions.values() if sought.casefold() in it.name.casefold())
    capitals = [
        (f"The capital of {it}", seat) for it in named if (seat := land.capital_of(world, it))
    ]
    units = [it for it in world.units.all() if sought.casefold() in it.name.casefold()]
    return [
        *({"at": it.code, "name": str(it)} for it in places),
        *({"at": seat.at, "name": name} for name, seat in capitals[:MOST_FOUND]),
        *({"at": it.at, "name": f"{it}, at {it.at}"} for it in units[:MOST_FOUND]),
    ]


def _counted(names: Iterable[str]) -> list[str]:
    return [name if n == 1 else f"{name} × {n}" for name, n in Counter(names).items()]


def _hex(look: Look, world: World, code: str) -> Data:
    place, owner = world.hex(code), world.owner_of(code)
    held = _counted(
        elements.LABELS[it.kind] + exporting.notes_on(world, it)
        for it in world.elements.having("at", code)
    )
    is_ours = look.viewer.is_control or (owner is not None and owner == reading.own(look))
    return {
        "code": code,
        "name": str(place),
        "owner": owner and reading.badge(owner),
        "elements": held,
        "status": exporting.status_of(world, place)
        + ["interdicted"] * bool(owner and owner.blacked_out),
        "income": plain(income.output(world, code)),
        "nukes": place.nukes if is_ours else 0,
        "routes": [
            {"at": to, "length": n}
            for to, n in land.exits(world, code).items()
            if to not in hexes.neighbours(code)
        ],
        "units": [
            unit_data(world, it)
            | {
                "faction": look.viewer.is_control and reading.badge(world.factions[it.faction_id]),
                "can_move": movement.can_move(it),
            }
            for it in world.units.having("at", code)
        ],
    }


def _as_charted(world: World, kept: Chart, code: str) -> Data:
    name, whose, kinds, marks, offline = kept.hexes.get(code, [""] * 5)
    working = Counter(kinds.split()) - Counter(offline.split())
    owner = next((it for it in world.factions.values() if it.team.code == whose), None)
    return {
        "code": code,
        "name": str(Hex(code=code, name=name)),
        "as_of": kept.turn,
        "owner": owner and reading.badge(owner),
        "elements": _counted(elements.LABELS[it] for it in working.elements())
        + _counted(f"{elements.LABELS[it]} (offline)" for it in offline.split()),
        "status": [charts.MARKS[it].lower() for it in marks],
        "income": None,
    }


def _trip(look: Look, books: Books, units: list[Unit]) -> Data:
    world, stops = books.world, look.query.get("path", "")
    most, codes = min(movement.reach_of(books, it) for it in units), [it.code for it in units]
    trip: Data = {
        "units": AND.join(codes),
        "codes": codes,
        "names": [it.name for it in units],
        "most": most,
        "range": [code for code, *_ in land.reach(world, books.faction, units[0].at, most)],
        "path": [],
    }
    if known := [it for it in stops.split()[:40] if it in world.owners]:
        with suppress(Illegal):
            trip["path"] = movement.path_from(
                books, units[0].at, known, books.tables.whole("circuit_hexes")
            )
        trip["stops"] = " ".join(trip["path"][1:] or known)
        trip["quote"] = quoted(look, ORDERS["move"], {"units": codes, "path": trip["stops"]})
    return trip


@panel("fan_council/survey", EVERYONE, Per.TEAM)
def survey(look: Look) -> Data:
    """Under the map: what `find` finds, or the hex `at`, with any `units` and their `path`.

    With `turn`, it is the hex as that opened.
    """
    faction, query = reading.own(look), look.query
    if not (faction or look.viewer.is_control):
        return {}
    books = planning.books_of(look.scene, faction.pk) if faction else None
    world = books.world if books else World(look.scene)
    if sought := query.get("find", "").strip():
        return {"sought": sought, "found": _found(look, world, sought)}
    if query.get("at") not in world.owners:
        return {}
    if kept := _replayed(look):
        return {"hex": _as_charted(world, kept, query["at"])}
    place = _hex(look, world, query["at"])
    if not look.viewer.is_control and (kept := reading.held_chart(look)):
        place |= _as_charted(world, kept, query["at"])
    chosen = [
        it
        for it in world.units.having("at", query["at"])
        if it.code in query.get("units", "").split(AND)
    ]
    trip = _trip(look, books, chosen) if books and chosen else None
    return {
        "hex": place,
        "trip": trip,
        "is_control": look.viewer.is_control,
    }
