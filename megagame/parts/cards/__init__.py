"""The catalogue, and handing copies about."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from megagame.core.kit.panel import Look
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Holder
from megagame.decks.naming import name_key
from megagame.parts.cards.models import Card, Copy, Placed

# How the code of a card made up during play begins. Its existence is a secret.
CUSTOM = "custom:"


def catalogue(scene: Scene, *kinds: str) -> QuerySet[Card]:
    return Card.objects.filter(game=scene.game, kind__in=kinds)


def called(scene: Scene, kind: str, title: str) -> Card | None:
    """The pack's card that has this name or code."""
    known = catalogue(scene, kind).exclude(code__startswith=CUSTOM)
    return next((it for it in known if name_key(title) in map(name_key, (it.name, it.code))), None)


def held(holder_id: str | None, *kinds: str) -> QuerySet[Copy]:
    return Copy.objects.filter(holder=holder_id, card__kind__in=kinds).select_related("card")


def everywhere(scene: Scene, kind: str) -> QuerySet[Copy]:
    return Copy.objects.filter(game=scene.game, card__kind=kind).select_related("card")


def follow(look: Look, holder_id: str | None, *kinds: str) -> None:
    # A card that has itself just gone has no kind.
    look.follow(Copy, *(f"{holder_id}/{kind}" for kind in (*kinds, "")))


def counted(copies: Iterable[Copy]) -> list[tuple[Card, int]]:
    return [(card, len(list(same))) for card, same in groupby(copies, lambda copy: copy.card)]


def mint(act: Act, card: Card, holder: Holder, form: str = "", **detail: Any) -> Copy:
    return Copy.objects.create(game=act.game, card=card, holder=holder, form=form, detail=detail)


def invent(act: Act, kind: str, name: str, facts: dict[str, Any]) -> Card:
    code = f"{CUSTOM}{act.entry.number:06}"
    return Card.objects.create(game=act.game, code=code, kind=kind, name=name, facts=facts)


def hand_over(copy: Copy, holder: Holder, form: str = "") -> None:
    if placed := Placed.objects.filter(copy=copy).first():
        placed.delete()
    copy.change(holder=holder, form=form)
