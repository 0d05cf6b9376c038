"""Who provides whose communications, and what it costs to be without them."""

from decimal import Decimal

from django.db.models import Q

from megagame.systems.fan_council.models import Faction, Hex
from megagame.systems.fan_council.play import land, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import elements
from megagame.systems.fan_council.rules.numbers import total

HPG_LEVELS = {
    "none": "Not a provider",
    "client": "Advanced client",
    "tertiary": "Tertiary",
    "secondary": "Secondary",
    "primary": "Primary",
}
BOX_LEVELS = {
    "none": "Not a provider",
    "limited": "Limited",
    "client": "Advanced client",
    "secondary": "Secondary",
    "primary": "Primary",
}
PROVIDERS, MAJORS = ("tertiary", "secondary", "primary"), ("secondary", "primary")
EQUIPMENT = {
    "mobile_hpg": "Mobile HPG",
    "box_1a": "Black box 1A",
    "box_9": "Black box 9",
    "box_10": "Black box 10",
}
PEERINGS = {
    "full": "Full peering",
    "one_way": "Unidirectional peering",
    "inspected": "Message inspection",
}


def provider_of(world: World, faction: Faction) -> str | None:
    """None is the common carrier, which serves whoever has no other and peers with all."""
    served = next(pacts.agreed(world, pacts.SERVICE, other_id=faction.pk), None)
    return served.maker_id if served else faction.pk if faction.hpg in PROVIDERS else None


def is_cut(world: World, place: Hex) -> bool:
    lacks_hpg = not place.hpg and not land.found_in(world, place.code, elements.IC)
    return lacks_hpg or place.cut_until >= world.turn


def turns_out(world: World, since: int) -> int:
    return max(world.turn - (since or world.turn), 0)


def lose_hpg(world: World, place: Hex, cause: str) -> None:
    place.hpg, place.cut_since = False, place.cut_since or world.turn + 1
    world.tell(world.owner_of(place.code), f"{cause}: {place} has no HPG.")


def hpg_cost(world: World, code: str) -> Decimal:
    sizes = dict.fromkeys(elements.CAPITALS, "capital") | {elements.MEMBER: "member"}
    worlds = land.found_in(world, code, *elements.WORLDS)
    return total(world.tables[f"{sizes.get(it.kind, 'control')}_hpg_cost"] for it in worlds)


def blockage(world: World, faction: Faction) -> tuple[int, int]:
    """How many of the hexes on its borders it can't trade with, and how many there are."""
    ours, silent = provider_of(world, faction), set()
    for other in world.factions.values():
        theirs = provider_of(world, other)
        peering = pacts.between(world, pacts.PEERING, ours, theirs)
        is_open = None in (ours, theirs) or ours == theirs
        if other.blacked_out or not (is_open or (peering and peering.terms["option"] == "full")):
            silent.add(other.pk)
    near = world.hexes.having("code", *land.border(world, faction))
    return sum(it.owner_id in silent or is_cut(world, it) for it in near), len(near)


def spying_penalty(world: World, spy: Faction, target: Faction | None, code: str | None) -> int:
    """The worst that any outage gives. Each eases by one a turn."""
    tables, place = world.tables, world.hex(code) if code else None
    own, outside = tables.whole("outage_own_penalty"), tables.whole("outage_outside_penalty")
    outages = [
        (own if it == spy else outside, it.blacked_out)
        for it in (spy, target)
        if it and it.blacked_out
    ]
    if place and is_cut(world, place):
        outages.append((own if place.owner_id == spy.pk else outside, place.cut_since))
    worst = max((penalty - turns_out(world, since) for penalty, since in outages), default=0)
    at_home = place is not None and place.owner_id == spy.pk
    if spy.boxes in ("client", *MAJORS) or (spy.hpg == "client" and at_home):
        return 0
    return max(worst - (tables.whole("limited_box_bonus") if spy.boxes == "limited" else 0), 0)


def count_down(world: World) -> None:
    """At the end of a turn: outages that have ended, and HPGs that nobody has calibrated."""
    for place in (it for it in world.hexes.including(~Q(cut_since=0)) if it.cut_since):
        has_hpg = place.hpg or land.found_in(world, place.code, elements.IC)
        if has_hpg and place.cut_until <= world.turn:
            place.cut_since, place.cut_by = 0, ""
            world.tell(world.owner_of(place.code), f"{place} has communications again.")
    for faction in (it for it in world.factions.values() if it.hpg == "client"):
        if provider_of(world, faction):
            faction.calibrated = world.turn
        every = max(world.tables.whole("calibration_turns"), 1)
        years, odd = divmod(world.turn - faction.calibrated, every)
        if years and not (odd or faction.blacked_out):
            roll = world.dice(f"{faction.team.code}/calibration").roll()
            if roll < world.tables["calibration_failure"] + years:
                faction.blacked_out = world.turn + 1
            fate = (
                "have failed, until a provider calibrates them" if faction.blacked_out else "hold"
            )
            world.tell(faction, f"On a roll of {roll}, your uncalibrated HPGs {fate}.")
