from django.db import models

from megagame.core.models import GameRow, Seat


class Offer(GameRow):
    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"

    maker = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    taker = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    # Each is a `goods.Bundle`.
    gives = models.JSONField()
    wants = models.JSONField()
    note = models.TextField(blank=True)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order"]

    def __str__(self) -> str:
        return f"{self.maker}’s offer to {self.taker}"


class Desk(models.TextChoices):
    ANYONE = "anyone", "Anyone"
    FACILITY = "facility", "Facilities"
    COUNCIL = "council", "Council"
    RESEARCH = "research", "Research"
    RUNNER = "runner", "Runners"


class Request(GameRow):
    """A player's scheme or question, and the conversation about it."""

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    desk = models.CharField(max_length=10, choices=Desk)
    # Each has `by` and `text`, and perhaps `dice`.
    messages = models.JSONField()
    open = models.BooleanField(default=True)
    claimed_by = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    # A roll that Control has called for: its `skill` or number of `dice`, and what it `needs`.
    roll = models.JSONField(null=True)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    # In real time: a request grows old during a pause too.
    asked_at = models.BigIntegerField()

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return f"{self.seat}’s request"
