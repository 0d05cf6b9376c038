"""Simple Resolution, and the sums round it."""

from collections.abc import Callable, Sequence
from decimal import Decimal
from typing import NamedTuple, TypeVar

from megagame.systems.fan_council.rules.numbers import QUARTER, ZERO, in_cents, percent_of, total
from megagame.systems.fan_council.rules.tables import TEXT, Tables

T = TypeVar("T")


def damage(fp: Decimal, roll: int, tables: Tables = TEXT) -> Decimal:
    """Before critical events."""
    return percent_of(fp, tables.number("resolution", roll))


def recovered(lost: Decimal, tables: Tables = TEXT) -> Decimal:
    return percent_of(lost, tables["recovery_percent"])


def raid_defence(raider_fp: Decimal, roll: int, tables: Tables = TEXT) -> Decimal:
    return percent_of(raider_fp, tables.number("raid_defence", roll))


# Of 36, the ways to throw each total on 2d6.
WAYS = {roll: 6 - abs(roll - 7) for roll in range(2, 13)}


def odds(result: Callable[[int], T]) -> dict[T, int]:
    """Each result, and its chances in 36."""
    found: dict[T, int] = {}
    for roll, ways in WAYS.items():
        found[result(roll)] = found.get(result(roll), 0) + ways
    return found


class Critical(NamedTuple):
    label: str
    # Percentages: off the damage taken, onto the damage dealt, and of the enemy captured.
    shield: int = 0
    bonus: int = 0
    captures: int = 0


CRITICALS = {
    **{f"shield_{n}": Critical(f"{n}% less damage is taken", n) for n in (5, 10, 15)},
    **{f"encircle_{n}": Critical(f"{n}% of the enemy is encircled", captures=n) for n in (10, 20)},
    "experience": Critical("its commander learns fast, and it has +1 from now on"),
    "commander_killed": Critical("the enemy commander falls, and they have −1 from now on"),
    "valour": Critical("valour: 15% less damage is taken, and 10% more dealt", 15, 10),
    "great_valour": Critical("great valour: 20% less damage is taken, and 15% more dealt", 20, 15),
    "double": Critical("its damage is doubled"),
    "drive_off": Critical("30% more damage is dealt, and the enemy must retreat", bonus=30),
    "fuel_hit": Critical("the largest enemy craft takes a fuel hit"),
    "board_smallest": Critical("a chance to board the smallest enemy craft"),
    "board_largest": Critical("a chance to board the largest enemy craft"),
}


def with_criticals(dealt: Decimal, own: Sequence[str], theirs: Sequence[str]) -> Decimal:
    """The percentages are added together and applied once, and then any doubling."""
    percent = (
        100 + sum(CRITICALS[it].bonus for it in own) - sum(CRITICALS[it].shield for it in theirs)
    )
    return percent_of(dealt, max(percent, 0)) * int(2 ** own.count("double"))


def shares(amount: Decimal, sizes: Sequence[Decimal]) -> list[Decimal]:
    """Pro rata, in quarters, and adding up exactly. The odd quarters go by largest remainder."""
    if not (whole := total(sizes)):
        return [ZERO for _ in sizes]
    exact = [min(amount, whole) * 4 * size / whole for size in sizes]
    quarters = [int(it) for it in exact]
    by_remainder = sorted(range(len(sizes)), key=lambda at: quarters[at] - exact[at])
    for at in by_remainder[: int(min(amount, whole) * 4) - sum(quarters)]:
        quarters[at] += 1
    return [it * QUARTER for it in quarters]


def ransom(fp: Decimal, quality: str, tables: Tables = TEXT) -> Decimal:
    """What the personnel of a surrendered force are worth, in RP."""
    if quality == "green":
        return in_cents(fp * tables["green_ransom_percent"] / 100)
    return in_cents(max(fp - fp / tables[quality] * tables["green"], ZERO))


def salvage(damage: Decimal, captured: Decimal, percent: Decimal) -> Decimal:
    return in_cents(damage * percent / 100 + captured)


def terror_bonus(
    tokens: int, on_the_ground: bool, on_civilians: bool, tables: Tables = TEXT
) -> int:
    ground, civilians = tables.whole("ground_nuke_terror"), tables.whole("civilian_nuke_terror")
    return tokens + ground * on_the_ground + civilians * on_civilians
