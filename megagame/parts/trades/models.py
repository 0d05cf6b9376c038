from django.db import models

from megagame.core.models import GameRow, Seat


class Offer(GameRow):
    class State(models.TextChoices):
        OPEN = "open"
        ACCEPTED = "accepted"
        DECLINED = "declined"
        WITHDRAWN = "withdrawn"
        LAPSED = "lapsed"

    maker = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    taker = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    # Each is a `bundles.Bundle`.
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
