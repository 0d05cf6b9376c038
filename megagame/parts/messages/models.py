from django.db import models

from megagame.core.models import GameRow, Seat, Team
from megagame.core.models.recording import Stored


class Thread(GameRow):
    """No reply writes to it, so any reply can be undone without those that follow."""

    title = models.TextField()
    # Blank for a private one.
    board = models.CharField(max_length=40, blank=True)
    tag = models.CharField(max_length=40, blank=True)
    # Who began it, unless the rules did.
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    # The key of the channel whose posts it holds. Who is in that is the rules' say, not stored.
    channel = models.CharField(max_length=40, blank=True, default="")
    removed = models.BooleanField(default=False)
    turn = models.PositiveIntegerField()
    # Never shown, nor is a post's: it would count the entries that a seat can't see.
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order", "title"]

    def __str__(self) -> str:
        return self.title

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        return super().about(rows) | {row[name] for row in rows for name in ("board", "channel")}


class Recipient(GameRow):
    """A seat, a team or a role that a thread is addressed to."""

    thread = models.ForeignKey(Thread, models.DO_NOTHING, related_name="recipients")
    audience = models.CharField(max_length=60)

    class Meta:
        indexes = [models.Index(fields=["game", "audience"])]

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        return super().about(rows) | {row["audience"] for row in rows}


class Post(GameRow):
    thread = models.ForeignKey(Thread, models.DO_NOTHING, related_name="posts")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    # The seat's team as it wrote.
    team = models.ForeignKey(Team, models.DO_NOTHING, null=True, related_name="+")
    # For a post that the rules made, what it is signed as.
    source = models.TextField(blank=True)
    text = models.TextField()
    # It is in Control's queue.
    waiting = models.BooleanField(default=False)
    removed = models.BooleanField(default=False)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    # In real time, and always later than the post before: a device notes how far it has read by it.
    at = models.BigIntegerField()

    class Meta:
        ordering = ["order", "at"]
        indexes = [models.Index(fields=["game", "waiting"])]
