"""Rounding, which is always halves up, and how a quantity is written."""

from collections.abc import Iterable
from decimal import ROUND_HALF_UP, Decimal

ZERO, QUARTER, CENT = Decimal(0), Decimal("0.25"), Decimal("0.01")


def whole(amount: Decimal) -> int:
    return int(amount.to_integral_value(ROUND_HALF_UP))


def in_quarters(fp: Decimal) -> Decimal:
    return whole(fp * 4) * QUARTER


def in_cents(amount: Decimal) -> Decimal:
    return amount.quantize(CENT, ROUND_HALF_UP)


def percent_of(fp: Decimal, percent: Decimal | int) -> Decimal:
    return in_quarters(fp * percent / 100)


def total(amounts: Iterable[Decimal]) -> Decimal:
    return sum(amounts, ZERO)


def plain(amount: Decimal | int) -> str:
    """With no trailing zeros."""
    return f"{Decimal(amount).normalize() + 0:f}"
