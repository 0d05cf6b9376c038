"""Laying a pack's decks and starting hands on a game."""

from collections.abc import Iterable

from django.db.models import QuerySet

from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count, listed
from megagame.core.models import Holder
from megagame.decks.index import Index
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Problem, Row, Sheet
from megagame.parts.cards import catalogue
from megagame.parts.cards.models import Card, Copy, Placed

# A fact of a card: by holder, how many copies a correction would have taken back but for play.
UNRETURNED = "unreturned"


def of_row(row: Row) -> Card:
    """Every column but code and name is a fact."""
    facts = {name: value for name, value in row.items() if name not in ("code", "name")}
    return Card(code=row["code"], name=row.get("name", ""), facts=facts)


def load(act: Act, pack: CheckedPack, sheet: Sheet, kind: str) -> list[tuple[Card, Row]]:
    """Add a sheet's new rows to the catalogue, and correct the cards that are there."""
    have = {card.code: card for card in catalogue(act, kind)}
    new, loaded = [], []
    for row in pack[sheet]:
        card = of_row(row)
        if old := have.get(card.code):
            old.correct(name=card.name, facts=old.facts | card.facts)
            loaded.append((old, row))
        else:
            card.game, card.kind = act.game, kind
            new.append(card)
            loaded.append((card, row))
    Card.objects.bulk_create(new)
    return loaded


def stock(act: Act, pack: CheckedPack, changes: Iterable[tuple[Card, Holder, int]]) -> list[Copy]:
    """Give each holder so many more copies, or take back as many loose ones as there are.

    Those that can't be taken back count towards the next rise, so down and up again adds none.
    It returns the new copies.
    """
    new: list[Copy] = []
    for card, holder, more in (each for each in changes if each[2]):
        unreturned = card.facts.get(UNRETURNED, {})
        due = more - (before := unreturned.get(holder.pk, 0))
        new += (Copy(game_id=act.game.pk, card_id=card.pk, holder_id=holder.pk) for _ in range(due))
        short = -due - _take_back(card, holder, -due) if due < 0 else 0
        if short != before:
            card.change(facts=card.facts | {UNRETURNED: unreturned | {holder.pk: short}})
        if short > before:
            copies = count(short - before, "copy", "copies")
            pack.defer(holder.name, f"taking back {copies} of {card}", "play has moved them")
    return Copy.objects.bulk_create(new)


def _take_back(card: Card, holder: Holder, most: int) -> int:
    copies = sorted(
        card.copies.filter(holder=holder), key=lambda each: bool(each.form or each.detail)
    )
    return _destroy(copies, most)


def _destroy(copies: Iterable[Copy], most: int | None = None) -> int:
    """Those that nothing but a pile mentions. It says how many went."""
    loose = [each for each in copies if not each.is_mentioned(but_by=Placed)][:most]
    Placed.objects.filter(copy__in=loose).delete()
    for copy in loose:
        copy.delete()
    return len(loose)


def remove(act: Act, pack: CheckedPack, sheet: Sheet, kind: str, anyones: bool = False) -> None:
    """Take a sheet's removed rows out of the game, unless they are in play."""
    codes = [each["code"] for each in pack.removed[sheet]]
    for card in catalogue(act, kind).filter(code__in=codes):
        copies = card.copies.all() if anyones else card.copies.filter(holder__owner="")
        _destroy(copies)
        if card.is_mentioned():
            refuse_removal(pack, sheet, card, card.copies.all())
        else:
            card.delete()


def refuse_removal(pack: CheckedPack, sheet: Sheet, card: Card, copies: QuerySet[Copy]) -> None:
    holders = sorted({*copies.values_list("holder__name", flat=True)})
    where = f" with {listed(holders)}" if holders else ""
    message = f"{card} ({card.code}) is in play{where}, so it can't be removed."
    pack.complain([Problem(sheet.label, 0, "", message)])


def index(scene: Scene, pack: CheckedPack, what: str, *kinds: str) -> Index[Card]:
    return Index(pack, what, ((card.code, card.name, card) for card in catalogue(scene, *kinds)))
