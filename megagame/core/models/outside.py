"""What lies outside any game's journal and backups."""

from django.db import models

from megagame.core import realtime
from megagame.core.models.base import Game, KeepsSql
from megagame.core.models.state import Seat


class Pulse(KeepsSql):
    """When a part of the server last worked, in real time."""

    name = models.CharField(primary_key=True, max_length=20)
    at = models.BigIntegerField()
    # Written only to learn whether there is room for it.
    ballast = models.TextField(default="")

    BACKUP_FAILED = "backup failed"

    @classmethod
    def beat(cls, name: str) -> None:
        if not cls.objects.filter(name=name).update(at=realtime.now()):
            cls.objects.get_or_create({"at": realtime.now()}, name=name)


class Webhook(KeepsSql):
    game = models.OneToOneField(Game, models.CASCADE, related_name="+")
    # "id/token", or "id/token/thread".
    path = models.CharField(max_length=200)
    # It isn't called before this: Discord has said to wait, or a call is under way.
    not_before = models.BigIntegerField(default=0)
    failures = models.PositiveIntegerField(default=0)
    trouble = models.TextField(blank=True)
    dead = models.BooleanField(default=False)


class Post(KeepsSql):
    webhook = models.ForeignKey(Webhook, models.CASCADE, related_name="posts")
    text = models.TextField()
    at = models.BigIntegerField()

    class Meta:
        ordering = ["id"]


class Reminder(KeepsSql):
    """An e-mail that is yet to be sent, to whatever address its seat has by then."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+", db_constraint=False)
    text = models.TextField()
    at = models.BigIntegerField()
    not_before = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["id"]
