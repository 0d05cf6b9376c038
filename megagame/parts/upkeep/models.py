from django.db import models

from megagame.core.models import GameRow, Holder


class TurnSheet(GameRow):
    """A turn's sheet. It exists from when it is prepared, and is committed once."""

    turn = models.PositiveIntegerField()
    committed = models.BooleanField(default=False)
    # Each number that it moved, before and after, for the teams' statements.
    results = models.JSONField(default=list)

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_sheet")]


class Item(GameRow):
    """A line on a sheet."""

    # Its `kind` is one of these, or a `Regular`'s name. In a rule, `tracker` is a house rule's
    # name, and `delta` its new value.
    STAGED, RULE = "staged", "rule"

    class State(models.TextChoices):
        OPEN = "open"
        STRUCK = "struck"
        CLOSED = "closed"

    turn = models.PositiveIntegerField()
    kind = models.CharField(max_length=10)
    holder = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    tracker = models.CharField(max_length=40)
    delta = models.IntegerField(default=0)
    reason = models.TextField()
    working = models.TextField(blank=True, default="")
    order = models.PositiveIntegerField(default=0)
    # Among those of one entry: where a number has bounds, the order of its changes matters.
    step = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=10, choices=State, default=State.OPEN)

    class Meta:
        ordering = ["holder__order", "holder__name", "order", "step", "tracker", "reason"]

    def __str__(self) -> str:
        return f"{self.holder}: {self.reason}"

    @property
    def struck(self) -> bool:
        return self.state == self.State.STRUCK


class ToDo(GameRow):
    """Something that play has left for Control to carry out."""

    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()
    source = models.TextField()
    text = models.TextField()
    done = models.BooleanField(default=False)

    class Meta:
        ordering = ["order", "source", "text"]

    def __str__(self) -> str:
        return f"{self.source}: {self.text}"
