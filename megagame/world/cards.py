"""The catalogue, and handing copies about."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from megagame.core.models import Holder
from megagame.core.scene import Act, Scene
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Sheet
from megagame.world.models import Card, Copy

# How the code of a card made up during play begins. Its existence is a secret.
CUSTOM = "custom:"


def catalogue(scene: Scene, *kinds: str) -> QuerySet[Card]:
    return Card.objects.filter(game=scene.game, kind__in=kinds)


def held(holder_id: str | None, *kinds: str) -> QuerySet[Copy]:
    return Copy.objects.filter(holder=holder_id, card__kind__in=kinds).select_related("card")


def counted(copies: Iterable[Copy]) -> list[tuple[Card, int]]:
    return [(card, len(list(same))) for card, same in groupby(copies, lambda copy: copy.card)]


def mint(act: Act, card: Card, holder: Holder, form: str = "", **detail: Any) -> Copy:
    return Copy.objects.create(game=act.game, card=card, holder=holder, form=form, detail=detail)


def invent(act: Act, kind: str, name: str, facts: dict[str, Any]) -> Card:
    code = f"{CUSTOM}{act.entry.number:06}"
    return Card.objects.create(game=act.game, code=code, kind=kind, name=name, facts=facts)


def hand_over(copy: Copy, holder: Holder, form: str = "") -> None:
    copy.change(holder=holder, form=form)


def load(act: Act, pack: Pack, sheet: Sheet, kind: str) -> list[Card]:
    """Add a sheet's rows to the catalogue. Every column but code and name becomes a fact."""
    taken = dict(Card.objects.filter(game=act.game).values_list("code", "kind"))
    cards = []
    for row in pack[sheet]:
        facts = dict(row)
        code, name = facts.pop("code"), facts.pop("name")
        if code in taken:
            pack.report(row, "code", f"A {taken[code]} card already has “{code}”.")
        else:
            cards.append(Card(game=act.game, code=code, kind=kind, name=name, facts=facts))
    return Card.objects.bulk_create(cards)


def index(scene: Scene, pack: Pack, what: str, *kinds: str) -> Index[Card]:
    return Index(pack, what, ((card.code, card.name, card) for card in catalogue(scene, *kinds)))
