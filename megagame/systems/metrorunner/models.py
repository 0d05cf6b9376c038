from dataclasses import asdict, fields

from django.db import models

from megagame.core.kit.models import GameRow
from megagame.systems.metrorunner.rules.state import State


class Table(GameRow):
    """A `State`, field by field, so that the journal keeps only those that a move changes."""

    runners = models.JSONField()
    supply = models.JSONField()
    resources = models.JSONField()
    deck = models.JSONField()
    offer = models.JSONField()
    boxed = models.JSONField()
    stacks = models.JSONField()
    hacked = models.JSONField()
    tiles = models.JSONField()
    contracts = models.JSONField()
    rogue = models.JSONField(null=True)
    turn = models.JSONField()
    ending = models.CharField(max_length=10, blank=True)
    shuffles = models.PositiveIntegerField()

    # Every change counts one. So a stale tap shows, and changes are undone in order.
    step = models.PositiveIntegerField(default=0)
    # The game time of the A.I.'s next step.
    rogue_at = models.BigIntegerField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game"], name="one_metrorunner_table")]

    def read(self) -> State:
        return State.read({each.name: getattr(self, each.name) for each in fields(State)})

    def write(self, state: State, rogue_at: int | None) -> None:
        self.correct(**asdict(state), step=self.step + 1, rogue_at=rogue_at)


class Beat(GameRow):
    """A line of the game's story. Anyone may read it."""

    round = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    # Whose move it was, if anyone's.
    colour = models.CharField(max_length=10, blank=True)
    text = models.TextField()

    class Meta:
        ordering = ["-order"]
        indexes = [models.Index(fields=["game", "order"])]
