from django.db import models

from megagame.core.models import GameRow, Holder
from megagame.core.models.recording import Stored


class Card(GameRow):
    """An entry in this game's catalogue. The app that declares its kind knows what it means."""

    code = models.CharField(max_length=60)
    kind = models.CharField(max_length=20)
    name = models.CharField(max_length=120)
    facts = models.JSONField(default=dict)

    class Meta:
        ordering = ["name", "code"]
        constraints = [models.UniqueConstraint(fields=["game", "kind", "code"], name="card_code")]

    def __str__(self) -> str:
        return self.name


class Copy(GameRow):
    """One physical card. It has one holder; the bank holds those out of play."""

    card = models.ForeignKey(Card, models.DO_NOTHING, related_name="copies")
    holder = models.ForeignKey(Holder, models.DO_NOTHING, related_name="copies")
    # How this copy differs from the printed card, such as "equipped" or a "weak" copy.
    form = models.CharField(max_length=20, blank=True)
    detail = models.JSONField(default=dict)

    class Meta:
        ordering = ["card__name", "card__code", "form", "id"]

    def __str__(self) -> str:
        return self.card.name

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        """Also by holder and kind together: see `cards.follow`."""
        cards = Card.objects.filter(pk__in={row["card_id"] for row in rows})
        kinds = dict(cards.values_list("id", "kind"))
        held = {f"{row['holder_id']}/{kinds.get(row['card_id'], '')}" for row in rows}
        return super().about(rows) | held


class Placed(GameRow):
    """A copy's place in one of its holder's piles, such as a deck or the discards."""

    copy = models.OneToOneField(Copy, models.DO_NOTHING, related_name="placed")
    pile = models.CharField(max_length=40)
    # The highest is on top.
    place = models.IntegerField()
