"""Where a game's cards and seats came from."""

from django.conf import settings
from django.db import models
from django.utils import timezone

from megagame.core.models.base import Game, GameRow, Opaque


class Source(GameRow):
    """A row of the game's own copy of its pack, as it is edited, exported and cloned."""

    sheet = models.CharField(max_length=40)
    order = models.PositiveIntegerField()
    cells = models.JSONField()

    class Meta:
        ordering = ["sheet", "order"]


class Upload(Opaque):
    """Files that have been opened, and wait to be previewed and imported."""

    organiser = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    # None for a new game.
    game = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    system = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    created = models.DateTimeField(default=timezone.now)
    # JSON, but PostgreSQL's own type refuses some of what a bad file may hold.
    papers = models.TextField()
    choices = models.JSONField(default=dict)
    # The new game that came of it.
    made = models.ForeignKey(Game, models.CASCADE, null=True, related_name="+")
    # A large upload's preview is worked out by another process, and kept here as JSON.
    preview = models.TextField(default="")
    # How far that has got, in hundredths, and the real time at which it last said so.
    progress = models.PositiveIntegerField(default=0)
    heard_at = models.BigIntegerField(null=True)

    class Meta:
        ordering = ["-created"]
