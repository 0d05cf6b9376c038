from django.db import models

from council import rules
from megagame.core.kit.models import GameRow, Seat
from megagame.parts.cards.models import Card


class Councillor(GameRow):
    seat = models.OneToOneField(Seat, models.DO_NOTHING, related_name="+")
    # None for one who votes with the tracker that the game says.
    weight = models.IntegerField(null=True)
    # Their place in the Chair's rotation, if they are in it.
    rota = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["seat__order"]

    def __str__(self) -> str:
        return self.seat.name


class Sitting(GameRow):
    """The Council of one turn."""

    turn = models.PositiveIntegerField()
    chair = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    recess_at = models.BigIntegerField()
    in_recess = models.BooleanField(default=False)
    promoted = models.BooleanField(default=False)
    last_called = models.BooleanField(default=False)

    rearmed = frozenset({"in_recess", "last_called"})

    class Meta:
        ordering = ["turn"]
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_sitting")]


class Absence(GameRow):
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    turn = models.PositiveIntegerField()
    phase = models.CharField(max_length=20)
    cost = models.PositiveIntegerField()


class State(models.TextChoices):
    DEALT = "dealt"
    DISCARDED = "discarded"
    # A custom agenda's way to the Chair.
    WITH_CONTROL = "with_control", "With Control"
    RETURNED = "returned", "Sent back by Control"
    AGREED = "agreed", "Control agrees"
    WITH_CHAIR = "with_chair", "With the Chair"
    REJECTED = "rejected", "Rejected by the Chair"
    HELD = "held", "Held over"
    # On a turn's agenda.
    TABLED = "tabled", "To be voted on"
    VOTING = "voting", "Voting"
    COUNTED = "counted", "With the Chair"
    PASSED = "passed", "Decided"
    REPEALED = "repealed"


ON_THE_AGENDA = (State.TABLED, State.VOTING, State.COUNTED, State.PASSED, State.REPEALED)


class Agenda(GameRow):
    card = models.ForeignKey(Card, models.DO_NOTHING, null=True, related_name="+")
    author = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    title = models.TextField()
    text = models.TextField(blank=True)
    remarks = models.TextField(blank=True)
    resolutions = models.JSONField()
    # Rises with each change of wording and as the vote opens, so nobody agrees to an unseen text.
    revision = models.PositiveIntegerField(default=0)
    state = models.CharField(max_length=12, choices=State)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    secret = models.BooleanField(default=False)
    # These three are set as the vote opens. The weights are by seat id.
    chair = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    weights = models.JSONField(default=dict)
    # When the Chair may close it. A secret vote's moves as it closes: see `announce_at`.
    closable_at = models.BigIntegerField(null=True)
    # One for each resolution, once the vote has closed; and then the winner's place among them.
    totals = models.JSONField(null=True)
    winner = models.PositiveIntegerField(null=True)
    decided = models.PositiveIntegerField(default=0)

    rearmed = frozenset({"closable_at"})

    class Meta:
        ordering = ["order", "title"]

    def __str__(self) -> str:
        return self.title

    @property
    def leading(self) -> list[int]:
        return rules.leading(self.totals or [])

    @property
    def announce_at(self) -> int | None:
        """When a secret vote that is with its Chair announces itself."""
        return self.closable_at if self.secret and self.state == State.COUNTED else None


class Amendment(GameRow):
    """The Chair's change to one resolution. With no text, it is removed."""

    agenda = models.ForeignKey(Agenda, models.DO_NOTHING, related_name="amendments")
    number = models.PositiveIntegerField()
    text = models.TextField(blank=True)
    new = models.BooleanField()
    # None while it waits for Control.
    signed = models.BooleanField(null=True)

    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order"]

    def __str__(self) -> str:
        if self.new:
            return f"Add “{self.text}”"
        was = next((r["text"] for r in self.agenda.resolutions if r["number"] == self.number), "")
        return f"Change “{was}” to “{self.text}”" if self.text else f"Remove “{was}”"


class Ballot(GameRow):
    agenda = models.ForeignKey(Agenda, models.DO_NOTHING, related_name="ballots")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    # One for each resolution.
    shares = models.JSONField()
    # As the voter was promised, so that no undo can make it public.
    secret = models.BooleanField()

    class Meta:
        ordering = ["seat__order"]
        constraints = [models.UniqueConstraint(fields=["agenda", "seat"], name="one_ballot")]
