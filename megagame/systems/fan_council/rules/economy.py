"""What things cost, and what they bring in."""

from decimal import Decimal

from megagame.systems.fan_council.rules import formations
from megagame.systems.fan_council.rules.formations import DROPSHIP, Makeup
from megagame.systems.fan_council.rules.numbers import ZERO, in_cents, total, whole
from megagame.systems.fan_council.rules.tables import TEXT, Tables

STATIC, TRANSPORTED, MOBILE, WARSHIP = "static", "transported", "mobile", "warship"
LFB_MOBILE, LFB_WARSHIP = "lfb_mobile", "lfb_warship"
MOVEMENTS = {
    TRANSPORTED: "Transported",
    MOBILE: "Mobile",
    LFB_MOBILE: "LFB Mobile",
    WARSHIP: "WarShip",
    LFB_WARSHIP: "LFB WarShip",
    STATIC: "Static",
}
WITH_BATTERIES, WARSHIPS = (LFB_MOBILE, LFB_WARSHIP), (WARSHIP, LFB_WARSHIP)
JUMPING = (MOBILE, LFB_MOBILE, *WARSHIPS)
QUALITIES = ("green", "regular", "veteran", "elite", "heroic", "legendary")


def cyclical_mp(
    stations: int,
    transported: Decimal,
    mobile: Decimal,
    lfb: Decimal,
    collars: int,
    special: int,
    clan: bool,
    tables: Tables = TEXT,
) -> Decimal:
    return in_cents(
        stations * tables["station_mp"]
        + transported * tables["clan_transported_mp" if clan else "transported_mp"]
        + mobile * tables["mobile_mp"]
        + lfb * tables["lfb_mp"]
        + collars * tables["collar_mp"]
        + special * tables["special_warship_mp"]
    )


def furthest(movement: str, tables: Tables = TEXT) -> int:
    return tables.whole("fast_range" if movement in WITH_BATTERIES else f"{movement}_range")


def move_mp(movement: str, fp: Decimal, hexes: int, tables: Tables = TEXT) -> Decimal | None:
    """None if that is out of range."""
    if hexes > furthest(movement, tables):
        return None
    free = tables.whole(f"{movement}_range") if movement in JUMPING else 0
    return in_cents(fp * max(hexes - free, 0) * tables["mp_per_fp"])


def circuit_cost(hexes: int, tables: Tables = TEXT) -> Decimal:
    """In RP, and as much again in MP."""
    return -(-hexes // 2) * tables["circuit_cost"]


def build_cost(movement: str, fp: Decimal, tables: Tables = TEXT) -> Decimal:
    return in_cents(fp * tables[f"{movement}_build"])


def cost_of(makeup: Makeup, movement: str, tables: Tables = TEXT) -> Decimal:
    return build_cost(movement, makeup.fp() + makeup.sum("yard"), tables)


def refit_cost(new: Decimal, old: Decimal, tables: Tables = TEXT) -> Decimal:
    return in_cents(max(new - old * tables["refit_credit_percent"] / 100, ZERO))


def percent_lost(lost: Decimal, full: Decimal) -> int:
    return 100 if lost >= full else min(whole(100 * lost / full), 99)


def retention_target(percent_lost: int, tables: Tables = TEXT) -> int | None:
    """None if it can't be repaired."""
    return int(tables.number("retention", percent_lost)) if percent_lost < 100 else None


def outage_percent(turns_so_far: int, tables: Tables = TEXT) -> int:
    return int(tables.number("outage", turns_so_far))


def blockage_percent(blocked: int, of: int, turns_so_far: int, tables: Tables = TEXT) -> Decimal:
    if not of or (share := Decimal(100 * blocked) / of) < tables["blockage_percent"]:
        return ZERO
    easing = tables["blockage_easing"]
    return in_cents(max(share / 2 - easing * turns_so_far, easing))


def upkeep_weight(makeup: Makeup, tables: Tables = TEXT) -> Decimal:
    def of_a_ship(kind: str, fp: Decimal) -> Decimal:
        thousands = fp * tables["bv_per_fp"] / 1000
        return thousands ** (Decimal(1) / 3) / 2 if kind == DROPSHIP else thousands.sqrt()

    return total(
        n * (in_cents(of_a_ship(it.kind, it.fp)) if it.weight is None else it.weight)
        for it, n in makeup.parts
    )


def overhead(weight: Decimal, fp: Decimal, tables: Tables = TEXT) -> Decimal:
    return in_cents(fp * weight**2 / tables["overhead_divisor"] / 100)


def usual_movement(makeup: Makeup) -> str:
    needs = {formations.STATION: STATIC, formations.WARSHIP: WARSHIP, formations.JUMPSHIP: MOBILE}
    return next((it for kind, it in needs.items() if makeup.count(kind)), TRANSPORTED)
