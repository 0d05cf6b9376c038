"""Life between runs."""

from django.db import models

from facilities.models import Facility
from megagame.core.kit.models import GameRow, Holder, Seat


class Job(GameRow):
    requestor = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    fee = models.PositiveIntegerField()
    description = models.TextField()
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order"]

    def __str__(self) -> str:
        return self.description


class Contract(GameRow):
    """Its fee is with the bank until it is completed or withdrawn."""

    issuer = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    contractor = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    description = models.TextField()
    skill = models.CharField(max_length=10)
    needed = models.PositiveIntegerField()
    progress = models.PositiveIntegerField(default=0)
    fee = models.PositiveIntegerField()
    open = models.BooleanField(default=True)
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return self.description


class Shift(GameRow):
    """Runners gathering to work together: on a contract, or else as mercenaries."""

    leader = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    contract = models.ForeignKey(Contract, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        ordering = ["leader__order"]

    def __str__(self) -> str:
        return f"{self.leader}’s crew"


class Worker(GameRow):
    shift = models.ForeignKey(Shift, models.DO_NOTHING, related_name="workers")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    willing = models.BooleanField(default=False)

    class Meta:
        ordering = ["seat__order"]


class Remedy(GameRow):
    """A recovery action."""

    class Treats(models.TextChoices):
        WOUNDS = "wounds", "Wounds"
        TAGS = "tags", "Tags"
        NHS = "nhs", "One Wound, and dice for more"

    name = models.CharField(max_length=60)
    treats = models.CharField(max_length=10, choices=Treats)
    # For each Wound or Tag; with dice, for the visit.
    price = models.PositiveIntegerField()
    most = models.PositiveIntegerField(null=True)
    open = models.BooleanField(default=True)
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order", "name"]

    def __str__(self) -> str:
        return self.name


class Deed(GameRow):
    """Something that a player did in a turn, and can do only so often."""

    class Kind(models.TextChoices):
        # Work or recovery: the turn's one action, if that isn't a run.
        ACTION = "action"
        BUY_OFF = "buy_off"
        RECON = "recon"
        ABILITY = "ability"
        # They may not run this turn.
        BARRED = "barred"
        # To direct Security at a facility, until its owner answers.
        OFFER = "offer"
        ROLL = "roll"

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    kind = models.CharField(max_length=10, choices=Kind)
    # The reconnaissance card's copy, the ability, or the facility that an offer is for.
    using = models.CharField(max_length=60, blank=True)
    text = models.TextField()
    dice = models.JSONField(null=True)

    class Meta:
        ordering = ["-order", "kind"]

    def __str__(self) -> str:
        return self.text


class Intel(GameRow):
    """A page of a player's notebook: what they learned, as it was then."""

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    facility = models.ForeignKey(Facility, models.DO_NOTHING, null=True, related_name="+")
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    title = models.TextField()
    # Each has a `name`; a protection card also has its `face`, and `read` once it has been seen.
    items = models.JSONField(default=list)
    looks = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["-order", "title"]

    def __str__(self) -> str:
        return self.title

    @property
    def subject(self) -> Facility | None:
        """The facility that a buyer may be told it is about: never one that is itself the news."""
        is_the_news = self.facility and self.items == [{"name": self.facility.name}]
        return None if is_the_news else self.facility
