from django.db import models

from megagame.core.models import GameRow


class Rota(GameRow):
    """A game's turn order. The round is the clock's turn."""

    # Their ids, from the start player's.
    seats = models.JSONField(default=list)
    place = models.PositiveIntegerField(default=0)
    last_round = models.PositiveIntegerField(default=0)
    # The turn is over, and the rules have something to do before the next.
    held = models.BooleanField(default=False)
    # Game time, if turns are timed.
    ends_at = models.BigIntegerField(null=True)
    # The id of the entry that can be taken back, if one can.
    latest = models.CharField(max_length=14, blank=True)
    # Turns that have run out of time since a person last moved.
    missed = models.PositiveIntegerField(default=0)

    rearmed = frozenset({"ends_at"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game"], name="one_rota")]

    @property
    def current(self) -> str | None:
        """The id of the seat whose turn it is."""
        return None if self.held else str(self.seats[self.place])
