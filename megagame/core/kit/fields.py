"""The kinds of field that a command takes. Each validates, and describes itself to the API."""

import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from typing import Any, TypeVar

from django.db.models import Model, QuerySet
from rest_framework import serializers

from megagame.core.kit.scene import Act, Scene

F = TypeVar("F", bound=Callable[..., Any])


class Whole(serializers.IntegerField):
    kind = "integer"

    def __init__(self, least: int = 0, most: int = 1_000_000, **options: Any) -> None:
        super().__init__(min_value=least, max_value=most, **options)


class Shown(Whole):
    """A price or a step as the page showed it, so that a stale tap can be refused."""


class Amount(Whole):
    """Of a tracker, which may have decimal places. Its `units` makes a whole number of it."""

    def to_internal_value(self, data: Any) -> Any:
        typed = str(data).strip()
        if has_decimals(self.context["act"]) and re.fullmatch(r"[+-]?\d{0,12}\.\d{1,9}", typed):
            return Decimal(typed)
        return super().to_internal_value(data)


def has_decimals(scene: Scene) -> bool:
    return any(each.decimals for each in scene.system.trackers)


class Delta(Whole):
    def __init__(self, most: int = 1_000_000) -> None:
        super().__init__(-most, most)

    def to_internal_value(self, data: Any) -> int:
        if delta := super().to_internal_value(data):
            return delta
        raise serializers.ValidationError("A change of 0 changes nothing.")


class Change(Delta, Amount):
    """To a tracker."""


class Text(serializers.CharField):
    kind = "string"

    def __init__(self, most: int = 200, optional: bool = False) -> None:
        options: dict[str, Any] = {"default": "", "allow_blank": True} if optional else {}
        super().__init__(max_length=most, **options)


class Texts(serializers.ListField):
    kind = "array"

    def __init__(self, most: int, each: int = 60, optional: bool = False) -> None:
        options: dict[str, Any] = {"default": list} if optional else {}
        super().__init__(child=Text(each), max_length=most, **options)


class Ids(Texts):
    """A list of ids, which its command checks. `among` names those that a form can offer.

    With `of`, they depend on that other field, and `among` is also given what was chosen there.
    """

    def __init__(
        self,
        most: int,
        among: Callable[..., Mapping[str, object]],
        of: str = "",
        ordered: bool = False,
        optional: bool = False,
        label: str | None = None,
    ) -> None:
        super().__init__(most, optional=optional)
        self.label = label
        self.among, self.of, self.ordered = among, of, ordered


class Wholes(serializers.ListField):
    """A number for each of the things that `each` lists. `of` is as in `Ids`."""

    kind = "array"

    def __init__(
        self,
        most: int,
        each: Callable[..., Iterable[object]],
        of: str = "",
        optional: bool = False,
        child: Whole | None = None,
    ) -> None:
        options: dict[str, Any] = {"default": list} if optional else {}
        super().__init__(child=child or Whole(), max_length=most, **options)
        self.each, self.of = each, of


class Faces(serializers.CharField):
    """Real dice, typed as "8 5 2" or "852"."""

    kind = "string"

    def __init__(self, sides: int) -> None:
        super().__init__(max_length=300, allow_blank=True, default="")
        self.sides = sides

    def run_validation(self, data: Any = serializers.empty) -> Any:
        digits = re.sub(r"[\s,]", "", super().run_validation(data))
        if not re.fullmatch(f"[1-{self.sides}]*", digits):
            raise serializers.ValidationError(f"Type each die's face, from 1 to {self.sides}.")
        return [int(digit) for digit in digits]


class Flag(serializers.BooleanField):
    kind = "boolean"


class Choice(serializers.CharField):
    """One of a few values, which may depend on the seat. The command gets the chosen thing."""

    kind = "choice"

    def __init__(self, offer: Callable[[Act], Any], optional: bool = False) -> None:
        self.offer = offer
        options: dict[str, Any] = {"default": None, "allow_null": True} if optional else {}
        super().__init__(max_length=60, allow_blank=optional, **options)

    def options(self, act: Act) -> Iterable[tuple[str, str]]:
        offered: Mapping[str, object] = self.offer(act)
        return [(key, str(getattr(thing, "label", thing))) for key, thing in offered.items()]

    def find(self, act: Act, key: str) -> object:
        return self.offer(act).get(key)

    def run_validation(self, data: Any = serializers.empty) -> Any:
        key = super().run_validation(data)
        if not key:
            return None
        # What doesn't exist and what belongs to someone else get the same answer.
        if (found := self.find(self.context["act"], key)) is None:
            raise serializers.ValidationError("That isn't one of your choices.")
        return found


def scoped(offer: F) -> F:
    """Marks the offer of a `Pick` as giving a player only rows that their seat may know of."""
    offer.scope = "seat"  # type: ignore[attr-defined]
    return offer


def public(offer: F) -> F:
    """Marks the offer of a `Pick` as giving only rows that anyone may know of."""
    offer.scope = "game"  # type: ignore[attr-defined]
    return offer


class Pick(Choice):
    """One row of a queryset. Its giver is shown them all.

    So unless the offer is marked `scoped` or `public`, only Control is offered any.
    """

    def options(self, act: Act) -> Iterable[tuple[str, str]]:
        return [(row.pk, str(row)) for row in self._rows(act)]

    def find(self, act: Act, key: str) -> object:
        return self._rows(act).filter(pk=key).order_by().first()

    def _rows(self, act: Act) -> QuerySet[Model]:
        # Filtering here means that no command can reach into another game by oversight.
        rows: QuerySet[Model] = self.offer(act).filter(game=act.game)
        return rows if act.overrules or hasattr(self.offer, "scope") else rows.none()


class Reference(Pick):
    """A row from a table too long to list, such as the journal."""

    kind = "string"


def by_id(rows: Iterable[Model]) -> dict[str, object]:
    return {row.pk: row for row in rows}


def one_of(*names: str, optional: bool = False) -> Choice:
    return Choice(lambda act: {name: name for name in names}, optional)


Field = Whole | Wholes | Text | Texts | Faces | Flag | Choice


def describe(act: Act, name: str, field: Field) -> dict[str, Any]:
    choices = None
    if isinstance(field, Choice) and not isinstance(field, Reference):
        choices = [{"value": value, "label": label} for value, label in field.options(act)]
    kind = "number" if isinstance(field, Amount) and has_decimals(act) else field.kind
    return {"name": name, "type": kind, "required": field.required, "choices": choices}
