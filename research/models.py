from django.db import models

from facilities.models import Facility
from megagame.core.kit.models import GameRow, Holder
from megagame.parts.cards.models import Copy
from research.rules import Face


class Storage(GameRow):
    """A technology card in a facility. It works for its owner only while it is in one."""

    copy = models.OneToOneField(Copy, models.DO_NOTHING, related_name="storage")
    facility = models.ForeignKey(Facility, models.DO_NOTHING, related_name="+")

    class Meta:
        ordering = ["copy__card__name", "copy__card__code", "id"]

    def __str__(self) -> str:
        return self.copy.card.name


class Table(GameRow):
    """One Action phase's game of equations. Its piles are lists of copies' ids, top first."""

    turn = models.PositiveIntegerField()
    pool = models.JSONField(default=list)
    deck = models.JSONField(default=list)
    discards = models.JSONField(default=list)
    # Whose go it is: nobody's once everyone has stopped.
    current = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="+")
    goes = models.PositiveIntegerField(default=0)
    ends_at = models.BigIntegerField(null=True)

    rearmed = frozenset({"ends_at"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_table")]


class Researcher(GameRow):
    """A corporation's place at the table."""

    class State(models.TextChoices):
        IN = "in", "Playing"
        AWAY = "away", "Away"
        OUT = "out", "Out of cards"

    table = models.ForeignKey(Table, models.DO_NOTHING, related_name="researchers")
    corporation = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    place = models.PositiveIntegerField()
    state = models.CharField(max_length=4, choices=State, default=State.IN)
    # Goes in a row that have run out of time.
    idle = models.PositiveIntegerField(default=0)
    hand = models.JSONField(default=list)
    deck = models.JSONField(default=list)
    spent = models.JSONField(default=list)

    class Meta:
        ordering = ["place"]

    def __str__(self) -> str:
        return self.corporation.name


class Equation(GameRow):
    corporation = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    # Two lists of faces.
    sets = models.JSONField()
    scored = models.BooleanField(default=False)

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return " / ".join(" + ".join(map(str, cards)) for cards in self.faces)

    @property
    def faces(self) -> list[list[Face]]:
        return [[Face(*card) for card in cards] for cards in self.sets]


class Proposal(GameRow):
    """A custom technology, until Control prices it or turns it down."""

    corporation = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    name = models.CharField(max_length=80)
    description = models.TextField()
    # None while it waits.
    accepted = models.BooleanField(null=True)
    reply = models.TextField(blank=True)

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return self.name
