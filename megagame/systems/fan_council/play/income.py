"""A turn's opening: income with its working, and the two pools of movement points."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from decimal import Decimal

from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Hex, Unit
from megagame.systems.fan_council.play import forces, land, networks
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy, elements
from megagame.systems.fan_council.rules.numbers import ZERO, in_cents, plain, total
from megagame.systems.fan_council.terms import MP, PERMANENT, RP

Line = tuple[str, Decimal]


def output(world: World, code: str) -> Decimal:
    """What a hex yields with nothing amiss."""
    online = (it for it in world.elements.having("at", code) if land.is_online(world, it))
    return total(world.tables[f"{it.kind}_income"] for it in online)


def _setback(world: World, place: Hex, yields: Decimal) -> Line | None:
    for stopped, why in (
        (place.contested, "Contested"),
        (place.terror_until >= world.turn, "Terrorised"),
        (place.idle_until >= world.turn, "Disrupted by a muster or a lost capital"),
        (place.blockader_id not in (None, place.owner_id), "Held by a blockade"),
    ):
        if stopped:
            return why, yields
    if networks.is_cut(world, place):
        percent = economy.outage_percent(networks.turns_out(world, place.cut_since), world.tables)
        return f"No communications, {percent}%", yields * percent / 100
    return None


def _from_hexes(world: World, faction: Faction) -> Iterator[Line]:
    places = world.hexes.having("owner_id", faction.pk)
    held = world.elements.having("at", *(it.code for it in places))
    counts = Counter(it.kind for it in held if land.is_online(world, it))
    for kind, label in elements.LABELS.items():
        if counts[kind] and (price := world.tables[f"{kind}_income"]):
            yield f"{label}: {counts[kind]} × {plain(price)}", counts[kind] * price
    losses: dict[str, dict[str, Decimal]] = defaultdict(dict)
    for place in places:
        yields = output(world, place.code)
        why, lost = _setback(world, place, yields) or ("", ZERO)
        losses[why][place.code] = lost
        is_held = why == "Held by a blockade"
        if place.held and not is_held:
            yield f"Held by last turn’s blockade of {place.code}", place.held
        place.held = in_cents(yields) if is_held else ZERO
        if place.drain_until >= world.turn:
            losses["Commerce disrupted"][place.code] = min(place.drain, yields - lost)
    for why, by_hex in losses.items():
        if codes := [code for code, lost in by_hex.items() if lost]:
            yield f"{why}: {', '.join(codes)}", -total(by_hex.values())


def _income(world: World, faction: Faction) -> list[Line]:
    lines = [(why, in_cents(amount)) for why, amount in _from_hexes(world, faction)]

    def cut(why: str, percent: Decimal | int) -> None:
        lost = in_cents(max(total(it for _, it in lines), ZERO) * percent / 100)
        lines.append((f"{why}, {plain(percent)}%", -lost))

    blocked, of = networks.blockage(world, faction)
    so_far = networks.turns_out(world, faction.blocked)
    percent = economy.blockage_percent(blocked, of, so_far, world.tables)
    faction.blocked = (faction.blocked or world.turn) if percent else 0
    if faction.blacked_out:
        so_far = networks.turns_out(world, faction.blacked_out)
        cut("Communications interdicted", economy.outage_percent(so_far, world.tables))
    elif percent:
        cut(f"No traffic with {blocked} of {of} border hexes", percent)
    return [line for line in (*lines, ("Standing income", faction.standing)) if line[1]]


def generated(world: World, faction: Faction, units: list[Unit], stations: int = 0) -> Decimal:
    """The cyclical MP that these give."""
    units = [it for it in units if it.state != Unit.State.WRECK and not (it.is_team or it.cargo)]

    def fp(*movements: str) -> Decimal:
        return forces.strength(world, (it for it in units if it.movement in movements))

    ships = [forces.makeup(world, it) for it in units if it.movement in economy.WARSHIPS]
    return economy.cyclical_mp(
        stations,
        fp(economy.TRANSPORTED),
        fp(economy.MOBILE, economy.WARSHIP),
        fp(*economy.WITH_BATTERIES),
        int(total(it.sum("collars") for it in ships)),
        int(total(it.sum("special") for it in ships)),
        faction.clan,
        world.tables,
    )


def _refill(world: World, faction: Faction) -> None:
    units = [] if faction.is_mercenary else [it for it in world.units_of(faction) if not it.hired]
    stations = 0 if faction.is_mercenary else len(land.working(world, faction, elements.RS))
    world.take(faction, MP, world.has(faction, MP), "Unused at the end of the turn")
    world.gain(
        faction,
        MP,
        generated(world, faction, units, stations),
        f"The cyclical pool refills for turn {world.turn}",
    )
    since_reset = world.turn - world.scene.setting(terms.POOL_RESET)
    is_unset = world.turn == 1 and not world.has(faction, PERMANENT)
    if is_unset or not since_reset % max(world.tables.whole("permanent_pool_turns"), 1):
        carried = (it for it in units if it.movement == economy.TRANSPORTED and not it.cargo)
        size = in_cents(forces.strength(world, carried) * world.tables["permanent_mp"])
        gap = size - world.has(faction, PERMANENT)
        world.gain(faction, PERMANENT, gap, f"The permanent pool refills for turn {world.turn}")


def pay(world: World) -> None:
    for faction in world.factions.values():
        lines, before = _income(world, faction), world.has(faction, RP)
        for why, amount in lines:
            world.gain(
                faction,
                RP,
                max(amount, -world.has(faction, RP)),
                f"Income for turn {world.turn}. {why}",
            )
        faction.working = [[why, plain(amount)] for why, amount in lines]
        faction.income = world.has(faction, RP) - before
        _refill(world, faction)
