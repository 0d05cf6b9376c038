from django.db import models

from megagame.core.kit.models import GameRow, Holder, Seat
from megagame.parts.cards.models import Card, Copy


class Place(GameRow):
    """Its holder has its name, its numbers and its owner."""

    code = models.CharField(max_length=40)
    holder = models.OneToOneField(Holder, models.DO_NOTHING, related_name="+")
    # The audience keys of those to whom it has been revealed.
    known_to = models.JSONField(default=list)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="place_code")]


class Order(GameRow):
    """An order that has been given, or a card that has been played."""

    class State(models.TextChoices):
        SEALED = "sealed"
        WITH_CONTROL = "with_control", "With Control"
        HELD = "held", "Ruled, and held for the bell"
        DONE = "done"
        WITHDRAWN = "withdrawn"
        # Control turned it down, or its formulas failed. It cost nothing.
        VOID = "void"

    OPEN = (State.SEALED, State.WITH_CONTROL, State.HELD)

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    # Of its row, in the cards sheet if it has a card.
    code = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    card = models.ForeignKey(Card, models.DO_NOTHING, null=True, related_name="+")
    # Until it resolves: the copy that it uses up, and the hand that that came from.
    copy = models.ForeignKey(Copy, models.DO_NOTHING, null=True, related_name="+")
    hand = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="+")

    origin = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="+")
    target = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="+")
    amount = models.IntegerField(null=True)
    text = models.TextField(blank=True)
    # Rises each time that those change, so that Control rules only on what it has read.
    revision = models.PositiveIntegerField(default=0)

    state = models.CharField(max_length=12, choices=State)
    # The phase at whose end it resolves.
    due = models.CharField(max_length=40, blank=True)
    # Each is a holder's id, a tracker and so many units. None until its cost can be known.
    paid = models.JSONField(null=True)
    # While held: Control's `verdict`, `note` and `effects`.
    ruling = models.JSONField(null=True)
    succeeded = models.BooleanField(null=True)
    # Sentences, for its giver.
    result = models.JSONField(default=list)
    # Its roll, for Control.
    working = models.TextField(blank=True)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order"]
        indexes = [models.Index(fields=["game", "state"])]

    def __str__(self) -> str:
        return f"{self.name} ({self.details})" if self.details else self.name

    @property
    def details(self) -> str:
        places = " → ".join(str(each) for each in (self.origin, self.target) if each)
        return ", ".join(filter(None, [places, "" if self.amount is None else str(self.amount)]))


class Reckoning(GameRow):
    """What the rules did at one moment."""

    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    moment = models.TextField()
    # Each is a rule's name, and for how many holders it fired.
    fired = models.JSONField()
    # What waits for the turn's sheet: each is a number, its rule's name, and then a `Deed`.
    waiting = models.JSONField(default=list)

    class Meta:
        ordering = ["-order", "moment"]


class Motion(GameRow):
    class State(models.TextChoices):
        OPEN = "open"
        PASSED = "passed"
        FELL = "fell"
        WITHDRAWN = "withdrawn"

    # Its body's code.
    body = models.CharField(max_length=40)
    title = models.TextField()
    text = models.TextField(blank=True)
    card = models.ForeignKey(Card, models.DO_NOTHING, null=True, related_name="+")
    copy = models.ForeignKey(Copy, models.DO_NOTHING, null=True, related_name="+")
    proposer = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    # What Control has said that it does if it passes, besides any card's effects.
    effects = models.TextField(blank=True)

    # These four are fixed as it opens, so no correction shows what was promised to be hidden.
    secret = models.BooleanField()
    audience = models.JSONField()
    # Each is a voter's holder's id, and its weight as a fraction.
    weights = models.JSONField()
    weights_are_public = models.BooleanField()

    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    result = models.TextField(blank=True)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order", "body", "title"]

    def __str__(self) -> str:
        return self.title


class Ballot(GameRow):
    class Choice(models.TextChoices):
        YES = "yes"
        NO = "no"
        ABSTAIN = "abstain"

    motion = models.ForeignKey(Motion, models.DO_NOTHING, related_name="ballots")
    voter = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    choice = models.CharField(max_length=7, choices=Choice)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["motion", "voter"], name="one_vote_each")]
