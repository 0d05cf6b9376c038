from django.db import models

from megagame.core.models import GameRow, Seat, Team


class Story(GameRow):
    """An outlet's story, or an official statement."""

    class State(models.TextChoices):
        DRAFT = "draft"
        PUBLISHED = "published"
        RETRACTED = "retracted"
        PULLED = "pulled"

    outlet = models.ForeignKey(Team, models.DO_NOTHING, related_name="+")
    state = models.CharField(max_length=10, choices=State, default=State.DRAFT)
    headline = models.TextField()
    body = models.TextField(blank=True)
    # The ids of the teams that it is about.
    tags = models.JSONField(default=list)
    corrected = models.BooleanField(default=False)
    # Why it was retracted or pulled.
    note = models.TextField(blank=True)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    # The turn of the upkeep sheet that it appears on.
    sheet = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["-order"]

    def __str__(self) -> str:
        return self.headline


class Tip(GameRow):
    outlet = models.ForeignKey(Team, models.DO_NOTHING, related_name="+")
    source = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    signed = models.BooleanField()
    text = models.TextField()
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order"]
