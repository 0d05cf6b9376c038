from django.db import models

from megagame.core.models import GameRow, Seat


class Request(GameRow):
    """A player's scheme or question, and the conversation about it."""

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    desk = models.CharField(max_length=10)
    # Each has `by` and `text`, and perhaps `dice`. It may be marked `question` or `withdrawn`.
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

    @property
    def with_player(self) -> bool:
        """Control has asked for a roll or an answer, and has heard nothing since."""
        last = self.messages[-1]
        return bool(last.get("question") or (self.roll and last["by"] != self.seat.name))

    @property
    def withdrawn(self) -> bool:
        return bool(self.messages[-1].get("withdrawn"))

    @property
    def rolled(self) -> bool:
        """The dice have fallen, and Control has yet to say what comes of it."""
        for message in reversed(self.messages):
            if "dice" in message or message["by"] != self.seat.name:
                return "dice" in message
        return False
