from django.db import models

from megagame.core.kit.models import GameRow, Seat
from megagame.core.kit.words import count
from megagame.systems.verge import rules


class Element(GameRow):
    """A node of the network or, with a source and a target, an edge."""

    code = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    marks = models.TextField(blank=True)
    destroyed = models.BooleanField(default=False)
    order = models.PositiveIntegerField()

    controller = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    character = models.BooleanField(default=False)

    source = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    target = models.ForeignKey("self", models.DO_NOTHING, null=True, related_name="+")
    hostile = models.BooleanField(default=False)

    class Meta:
        ordering = ["order", "code"]

    def __str__(self) -> str:
        return f"{self.source} {self.name} {self.target}" if self.is_edge else self.name

    @property
    def is_edge(self) -> bool:
        return self.source_id is not None

    @property
    def node(self) -> "Element":
        """An edge belongs with its source."""
        return self.source or self

    @property
    def owner(self) -> Seat:
        assert self.node.controller
        return self.node.controller

    @property
    def power(self) -> int:
        return rules.power(self.marks)

    @property
    def value(self) -> int:
        return rules.value(self.marks)

    @property
    def friendly(self) -> bool:
        return not self.hostile and self.power > 0

    def joins(self, one: str, other: str) -> bool:
        return {self.source_id, self.target_id} == {one, other}


class Spotlight(GameRow):
    """One player's turn: a scene."""

    turn = models.PositiveIntegerField()
    focus = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    stage = models.TextField(blank=True)
    goal = models.TextField(blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_spotlight")]


class Step(models.TextChoices):
    ACTIVATING = "activating", "Earning dice"
    SIGNAL = "signal", "Choosing signals"
    AMPLIFYING = "amplifying", "Amplifying"
    EFFECTS = "effects", "Effects"
    OVER = "over", "Settled"


class Conflict(GameRow):
    turn = models.PositiveIntegerField()
    step = models.CharField(max_length=10, choices=Step, default=Step.ACTIVATING)
    # Whose go it is. Nobody's, once all have passed.
    current = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    # Counts moves, so that each is undone only with those after it.
    moves = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_conflict")]


class Side(GameRow):
    conflict = models.ForeignKey(Conflict, models.DO_NOTHING, related_name="sides")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    # Round the table from the focus player, with the GM last.
    place = models.PositiveIntegerField()
    # The ids of its activated nodes: the character or defender, and then the helpers.
    nodes = models.JSONField()
    dice = models.PositiveIntegerField()
    faces = models.JSONField(default=list)
    rolls = models.PositiveIntegerField(default=0)
    frequency = models.PositiveIntegerField(null=True)
    passed = models.BooleanField(default=False)
    rank = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["place"]
        constraints = [models.UniqueConstraint(fields=["conflict", "seat"], name="one_side")]

    @property
    def strength(self) -> int:
        return int(self.faces.count(self.frequency))


class Ask(GameRow):
    """A change that waits for permission, or a bargain that waits for an answer."""

    BARGAIN = "bargain"

    asker = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    kind = models.CharField(max_length=10)
    terms = models.JSONField()
    text = models.TextField()
    # The ids of the seats that have yet to agree.
    waiting = models.JSONField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order"]

    @property
    def wish(self) -> str:
        """As it follows the asker's name."""
        if self.kind == self.BARGAIN:
            return f"offers a bargain: {self.text}"
        return f"wants to {self.text}, for {count(self.terms['price'], 'token')}"

    def __str__(self) -> str:
        return f"bargain ({self.text})" if self.kind == self.BARGAIN else f"request to {self.text}"


class Beat(GameRow):
    """A line of the story: what happened, and what was said about it."""

    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    by = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    text = models.TextField()
    say = models.TextField(blank=True)

    class Meta:
        ordering = ["-order"]
