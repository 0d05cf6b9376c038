"""The map: the ways across it, what its hexes hold, and what happens when that changes."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain, pairwise
from typing import Any

from megagame.systems.fan_council.models import Element, Faction, Hex
from megagame.systems.fan_council.play import pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements, hexes
from megagame.systems.fan_council.rules.dice import Dice

# As far from a lost IC as its outage is looked for.
ROUTING_RINGS = 4
FURTHEST_HAVEN = 12


def exits(world: World, code: str) -> Mapping[str, int]:
    found = {it: 1 for it in hexes.neighbours(code) if it in world.owners}
    for *ends, length in world.campaign.routes:
        if code in ends:
            found.setdefault(ends[ends[0] == code], length)
    return found


def length(world: World, path: Sequence[str]) -> int:
    return sum(exits(world, one)[other] for one, other in pairwise(path))


def is_hostile(world: World, faction: Faction, code: str) -> bool:
    owner = world.owners[code]
    return owner is not None and not pacts.are_friends(world, owner, faction.pk)


def reach(
    world: World, faction: Faction, start: str, most: int = hexes.FAR
) -> Iterator[tuple[str, int, tuple[str, ...]]]:
    """Of equal paths, it takes the one through least foreign territory."""

    def dislike(code: str) -> int:
        if world.owners[code] in (None, faction.pk):
            return 0
        return 10 if is_hostile(world, faction, code) else 1

    return hexes.spread(start, lambda code: exits(world, code), most, dislike)


def path_through(
    world: World, faction: Faction, stops: Sequence[str], most: int
) -> list[str] | None:
    """The gaps are filled in. None if one is wider than `most`."""
    path = list(stops[:1])
    for stop in stops[1:]:
        if stop in exits(world, path[-1]):
            path.append(stop)
        elif leg := next(
            (p for it, _, p in reach(world, faction, path[-1], most) if it == stop), ()
        ):
            path += leg[1:]
        else:
            return None
    return path


def nearest_friendly(
    world: World, faction: Faction, start: str, liked: str | None = None
) -> str | None:
    """Neither contested, blockaded nor `start` itself. The `liked` hex first, if it will do."""
    near = (code for code, steps, _ in reach(world, faction, start, FURTHEST_HAVEN) if steps)
    for code in chain(filter(None, [liked]), near):
        owner = world.owners[code]
        if owner and code != start and pacts.are_friends(world, owner, faction.pk):
            place = world.hex(code)
            if not place.contested and place.blockader_id in (None, faction.pk):
                return code
    return None


def border(world: World, faction: Faction) -> set[str]:
    """Its neighbours' hexes that touch its own."""
    own = (it.code for it in world.hexes.having("owner_id", faction.pk))
    near = {code for each in own for code in hexes.neighbours(each)}
    return {code for code in near if world.owners.get(code) not in (None, faction.pk)}


def found_in(world: World, code: str, *kinds: str) -> list[Element]:
    return [it for it in world.elements.having("at", code) if it.kind in kinds]


def is_foreign_made(world: World, element: Element) -> bool:
    owner = world.factions.get(element.owner_id or "")
    return element.kind in elements.FACTORIES and owner is not None and element.clan != owner.clan


def is_online(world: World, element: Element) -> bool:
    has_parts = not is_foreign_made(world, element) or element.parts_until >= world.turn
    return has_parts and element.offline_until < world.turn


def working(world: World, faction: Faction, *kinds: str) -> list[Element]:
    owned = [it for it in world.elements.having("owner_id", faction.pk) if it.kind in kinds]
    contested = {
        it.code for it in world.hexes.having("code", *(e.at for e in owned)) if it.contested
    }
    return [it for it in owned if is_online(world, it) and it.at not in contested]


def capital_of(world: World, faction: Faction) -> Element | None:
    owned = world.elements.having("owner_id", faction.pk)
    return next((it for it in owned if it.kind == elements.NATIONAL), None)


def give_hex(world: World, place: Hex, to: Faction | None) -> None:
    """Guests' facilities stay theirs. A factory of the other technology has parts for one turn."""
    was, now = place.owner_id, to.pk if to else None
    has_capital = to is None or capital_of(world, to) is not None
    for element in world.elements.having("at", place.code):
        if element.kind == elements.NATIONAL and has_capital:
            element.kind = elements.REGIONAL
        if element.owner_id == was and not element.ship:
            world.elements.set(element, owner_id=now, parts_until=world.turn + 1)
    world.hexes.set(place, owner_id=now)
    world.owners[place.code] = now


def add(world: World, code: str, kind: str, owner: Faction | None, **fields: Any) -> Element:
    last = max((it.order for it in world.elements.having("at", code)), default=0)
    fields = {"clan": bool(owner and owner.clan), "owner_id": owner and owner.pk} | fields
    return world.elements.add(
        Element(game=world.game, at=code, kind=kind, order=last + 1, **fields)
    )


def settle(world: World, code: str) -> None:
    """What follows from a hex's having gained something."""
    place, owner = world.hex(code), world.owner_of(code)
    if found_in(world, code, elements.IC):
        for each in world.hexes.having("code", *hexes.within(code, ROUTING_RINGS)):
            if each.cut_by == code:
                each.cut_until, each.cut_by = 0, ""
    for station in found_in(world, code, elements.STATION):
        built = len(found_in(world, code, *elements.IMPROVEMENTS))
        if found_in(world, code, *elements.CAPITALS, elements.CONTROL):
            station.kind = elements.MEMBER
        elif built >= world.tables["station_improvements_for_pf"] and not place.had_station_pf:
            place.had_station_pf = True
            add(world, code, elements.PF, owner, fixed=True)
            world.tell(owner, f"The station at {place} has become a prestigious facility.")


def remove(world: World, element: Element) -> None:
    world.elements.remove(element)
    if element.kind == elements.IC:
        _cut_routing(world, element.at)
    if ship := element.ship and world.units.get(element.ship):
        ship.state = ""


def _cut_routing(world: World, code: str) -> None:
    dice, tables = world.dice(f"routing {code}"), world.tables
    until, left = world.turn + max(dice.roll() - 2, 1), tables.whole("routing_hexes")
    for near in hexes.within(code, ROUTING_RINGS)[1:]:
        if not left or near not in world.owners or found_in(world, near, elements.IC):
            continue
        if dice.roll() < tables["routing_survives"]:
            place, left = world.hex(near), left - 1
            place.cut_until, place.cut_by = max(until, place.cut_until), code
            place.cut_since = place.cut_since or world.turn + 1
            world.tell(
                world.owner_of(near),
                f"With the IC at {code} gone, {place} is cut off until turn {until} ends.",
            )


def terrorise(world: World, code: str, turns: int, cause: str) -> None:
    place = world.hex(code)
    place.terror_until = max(place.terror_until, world.turn + turns)
    told = (
        f"{cause}: {place} is terrorised, and yields nothing until turn {place.terror_until} ends."
    )
    world.tell(world.owner_of(code), told)


def knock_out(world: World, element: Element, turns: int | None) -> str:
    """For so many turns, or for good. Returns that in words."""
    if turns is None:
        remove(world, element)
        return f"{element} is destroyed."
    element.offline_until = max(element.offline_until, world.turn + turns)
    return f"{element} is offline until turn {element.offline_until} ends."


def sabotage(world: World, element: Element, result: str, dice: Dice) -> str:
    offline = {"offline_1d6": 1, "offline_2d6": 2}.get(result)
    return knock_out(world, element, dice.roll(offline) if offline else None)
