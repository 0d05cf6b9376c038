"""The journal and the ledger. An undo adds to these; it never takes from them.

So their links to seats and holders aren't enforced: those can be undone, and come back.
"""

from django.db import models

from megagame.core.models.base import Game, GameRow, KeepsSql, Opaque
from megagame.core.models.state import Holder, Seat


class Entry(Opaque):
    """One accepted command. Only Control reads these."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    number = models.PositiveIntegerField()
    command = models.CharField(max_length=40)
    # None when a deadline gave the command.
    seat = models.ForeignKey(
        Seat, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    # The Control seat that gave it for that player.
    by = models.ForeignKey(
        Seat, models.DO_NOTHING, null=True, related_name="+", db_constraint=False
    )
    turn = models.PositiveIntegerField()
    phase = models.CharField(max_length=40)
    at = models.BigIntegerField()
    summary = models.TextField()
    changes = models.JSONField(default=list)
    topics = models.JSONField(default=list)
    # Game time as it was given, and whether it moved that.
    time = models.BigIntegerField(default=0)
    moved_time = models.BooleanField(default=False)
    # What it began, if that is a point to back up at and rewind to.
    opened = models.CharField(max_length=80, blank=True)
    # The id of the player's seat whose page it opened for Control.
    viewed = models.CharField(max_length=14, blank=True, default="")
    # It ended a seat's link, or stands for an entry that did and is no longer in the log.
    revokes = models.BooleanField(default=False)
    # What it rolled dice for.
    rolls = models.JSONField(default=list)
    # For an undo: the entries that it marked as undone, or as standing again.
    flips = models.JSONField(default=dict)
    undone = models.BooleanField(default=False)

    class Meta:
        ordering = ["-number"]
        constraints = [models.UniqueConstraint(fields=["game", "number"], name="entry_number")]
        indexes = [
            models.Index(fields=["game", "command"]),
            models.Index(fields=["game", "opened"]),
        ]

    def __str__(self) -> str:
        return self.opened or f"#{self.number}"


class Receipt(KeepsSql):
    """The first answer to an idempotency key: an entry, or why the rules refused."""

    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+", db_constraint=False)
    key = models.CharField(max_length=128)
    fingerprint = models.CharField(max_length=64)
    entry = models.ForeignKey(Entry, models.DO_NOTHING, null=True, related_name="+")
    refusal = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["seat", "key"], name="receipt_key")]


class Balance(GameRow):
    """The journal sees it opened. Its value is the ledger's business, and reverses by delta."""

    holder = models.ForeignKey(Holder, models.DO_NOTHING, related_name="balances")
    tracker = models.CharField(max_length=40)
    value = models.BigIntegerField(default=0)

    ledgered = frozenset({"value"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["holder", "tracker"], name="one_balance")]


class Line(KeepsSql):
    """One movement of one number. Its entry says who moved it, and when."""

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="lines")
    holder = models.ForeignKey(Holder, models.DO_NOTHING, related_name="lines", db_constraint=False)
    tracker = models.CharField(max_length=40)
    before = models.BigIntegerField()
    after = models.BigIntegerField()
    reason = models.TextField()
    # For Control alone: the sum behind it, where that has numbers which its owner may not see.
    working = models.TextField(blank=True, default="")

    class Meta:
        ordering = ["-id"]

    @property
    def delta(self) -> int:
        return self.after - self.before
