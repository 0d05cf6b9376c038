"""Fields that several tables have."""

from decimal import Decimal

from django.db import models


class Exact:
    """A Decimal, kept in hundredths in the field whose name is its own and `_100`."""

    def __set_name__(self, model: type, name: str) -> None:
        self.field = f"{name}_100"

    def __get__(self, row: object, model: type | None = None) -> Decimal:
        return Decimal(getattr(row, self.field, 0)).scaleb(-2)

    def __set__(self, row: object, amount: Decimal) -> None:
        assert amount * 100 == int(amount * 100), "Round it first."
        setattr(row, self.field, int(amount * 100))


def hex_code() -> "models.CharField[str, str]":
    return models.CharField(max_length=8, blank=True, default="")


def whole() -> "models.IntegerField[int, int]":
    return models.IntegerField(default=0)
