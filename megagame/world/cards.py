"""The catalogue, and handing copies about."""

from collections.abc import Iterable
from itertools import groupby
from typing import Any

from django.db.models import QuerySet

from megagame.core import quick
from megagame.core.models import Holder
from megagame.core.panel import Look
from megagame.core.scene import Act, Scene
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Problem, Row, Sheet
from megagame.world.models import Card, Copy

# How the code of a card made up during play begins. Its existence is a secret.
CUSTOM = "custom:"


def catalogue(scene: Scene, *kinds: str) -> QuerySet[Card]:
    return Card.objects.filter(game=scene.game, kind__in=kinds)


def holdings(holder_id: str | None, *kinds: str) -> QuerySet[Copy]:
    return Copy.objects.filter(holder=holder_id, card__kind__in=kinds).select_related("card")


def held(holder_id: str | None, *kinds: str, **lookups: object) -> list[Copy]:
    return quick.every(Copy, "card", holder=holder_id, card__kind__in=kinds, **lookups)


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
    copy.change(holder=holder, form=form)


def of_row(row: Row) -> Card:
    """Every column but code and name is a fact."""
    facts = {name: value for name, value in row.items() if name not in ("code", "name")}
    return Card(code=row["code"], name=row.get("name", ""), facts=facts)


def load(act: Act, pack: Pack, sheet: Sheet, kind: str) -> list[tuple[Card, Row]]:
    """Add a sheet's new rows to the catalogue, and correct the cards that are there."""
    have = {card.code: card for card in catalogue(act, kind)}
    new, loaded = [], []
    for row in pack[sheet]:
        card = of_row(row)
        if card.code in have:
            have[card.code].correct(name=card.name, facts=card.facts)
            loaded.append((have[card.code], row))
        else:
            card.game, card.kind = act.game, kind
            new.append(card)
            loaded.append((card, row))
    Card.objects.bulk_create(new)
    return loaded


def stock(act: Act, changes: Iterable[tuple[Card, Holder, int]]) -> None:
    """Give each holder so many more copies, or take back as many loose ones as there are."""
    new: list[Copy] = []
    for card, holder, more in changes:
        new += (
            Copy(game_id=act.game.pk, card_id=card.pk, holder_id=holder.pk) for _ in range(more)
        )
        if more < 0:
            for copy in [
                each for each in card.copies.filter(holder=holder) if not each.is_mentioned()
            ][:-more]:
                copy.delete()
    Copy.objects.bulk_create(new)


def remove(act: Act, pack: Pack, sheet: Sheet, kind: str, anyones: bool = False) -> None:
    """Take a sheet's removed rows out of the game, unless they are in play."""
    for card in catalogue(act, kind).filter(
        code__in=[each["code"] for each in pack.removed[sheet]]
    ):
        copies = card.copies.all() if anyones else card.copies.filter(holder__owner="")
        for copy in [each for each in copies if not each.is_mentioned()]:
            copy.delete()
        if card.is_mentioned():
            pack.complain(
                [
                    Problem(
                        sheet.name,
                        0,
                        "",
                        f"{card} ({card.code}) is in play, so it can't be removed.",
                    )
                ]
            )
        else:
            card.delete()


def index(scene: Scene, pack: Pack, what: str, *kinds: str) -> Index[Card]:
    return Index(pack, what, ((card.code, card.name, card) for card in catalogue(scene, *kinds)))
