"""What belongs to one turn."""

from django.db import models

from megagame.core.kit.models import GameRow
from megagame.parts.messages.models import Thread
from megagame.systems.fan_council.models.board import Faction
from megagame.systems.fan_council.models.fields import hex_code, whole


class Month(GameRow):
    class Stage(models.TextChoices):
        ORDERS = "orders"
        DUE = "due"
        PROCESSED = "processed"

    turn = models.PositiveIntegerField()
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.ORDERS)
    # After an undo, orders wait for a GM rather than being processed again at once.
    held = models.BooleanField(default=False)
    reminded = models.BooleanField(default=False)

    rearmed = frozenset({"held"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_month")]


class Chart(GameRow):
    """The public map as a turn opened."""

    turn = models.PositiveIntegerField()
    hexes = models.JSONField()


class Order(GameRow):
    month = models.ForeignKey(Month, models.DO_NOTHING, related_name="+")
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    kind = models.CharField(max_length=30)
    terms = models.JSONField(default=dict)
    place = whole()
    # In the list that the faction is working on, and in the one that it last submitted.
    drafted = models.BooleanField(default=True)
    submitted = models.BooleanField(default=False)

    class Meta:
        ordering = ["place"]
        indexes = [models.Index(fields=["faction", "month"])]

    def __str__(self) -> str:
        return f"Order {self.place}: {self.kind.replace('_', ' ')}"


class Submission(GameRow):
    class Timing(models.TextChoices):
        ON_TIME = "on_time", "On time"
        LATE = "late"
        TOO_LATE = "too_late", "Too late for operations"

    month = models.ForeignKey(Month, models.DO_NOTHING, related_name="+")
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    timing = models.CharField(max_length=8, choices=Timing)
    processed = models.BooleanField(default=False)
    times = whole()


class Report(GameRow):
    """Lines that start with # are headings."""

    month = models.ForeignKey(Month, models.DO_NOTHING, related_name="+")
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    title = models.CharField(max_length=40)
    text = models.TextField()
    # For the GMs: the dice, and which lines are false.
    notes = models.TextField(blank=True)
    released = models.BooleanField(default=False)
    revision = whole()
    order = whole()

    class Meta:
        ordering = ["-order"]

    def __str__(self) -> str:
        return f"{self.faction}: {self.title}"


class Matter(GameRow):
    """Something that the text leaves to a GM."""

    month = models.ForeignKey(Month, models.DO_NOTHING, related_name="+")
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    other = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    title = models.CharField(max_length=80)
    text = models.TextField()
    # What the GM may grant with one tap: a `label`, and a `world` or a `design`.
    prize = models.JSONField(default=dict)
    settled = models.BooleanField(default=False)
    order = models.BigIntegerField(default=0)

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        return f"{self.faction}: {self.title}"


class Operation(GameRow):
    """A force on its way, and then the fighting that it came for."""

    class State(models.TextChoices):
        # Its orders have been processed, but not yet reported.
        SEALED = "sealed"
        READY = "ready"
        OPEN = "open"
        DONE = "done"

    code = models.CharField(max_length=60)
    month = models.ForeignKey(Month, models.DO_NOTHING, related_name="+")
    attacker = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    defender = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    # Blank for a force that only means to get there.
    mission = models.CharField(max_length=30, blank=True, default="")
    # What the mission is aimed at, and how the force travels.
    terms = models.JSONField(default=dict)
    # The codes of the units that set out, and the hexes ahead of them.
    force = models.JSONField(default=list)
    route = models.JSONField(default=list)
    target = hex_code()
    state = models.CharField(max_length=8, choices=State, default=State.SEALED)
    # What is being asked, of which factions, and since what game time.
    step = models.CharField(max_length=20, blank=True, default="")
    waiting = models.JSONField(default=list)
    since = models.BigIntegerField(default=0)
    reminded = models.BooleanField(default=False)
    # It rises at each move, so that a stale tap is refused.
    tick = whole()
    facts = models.JSONField(default=dict)
    thread = models.ForeignKey(Thread, models.DO_NOTHING, null=True, related_name="+")

    rearmed = frozenset({"reminded"})

    class Meta:
        indexes = [models.Index(fields=["game", "state"])]

    def __str__(self) -> str:
        return f"{self.attacker}: {self.mission.replace('_', ' ') or 'passage'} at {self.target}"
