from django.db import models

from facilities.models import Facility
from megagame.core.kit.models import GameRow, Seat, Stored


class Status(models.TextChoices):
    FORMING = "forming"
    DECLARED = "declared"
    RUNNING = "running"
    OVER = "over"


class Step(models.TextChoices):
    ACTIVATE = "activate", "Activate"
    DECLARE = "declare", "Reading the card"
    CHALLENGE = "challenge", "Challenge"
    CHARGE = "charge", "Charge"
    CHOICE = "choice", "Security’s choice"
    CONSEQUENCE = "consequence", "Consequence"
    ENDING = "ending", "End the Run"
    BREATHER = "breather", "Breather"
    ACCESS = "access", "Accesses"
    TECHNOLOGY = "technology", "Accessing a technology"


class Run(GameRow):
    turn = models.PositiveIntegerField()
    leader = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    facility = models.ForeignKey(Facility, models.DO_NOTHING, null=True, related_name="+")
    status = models.CharField(max_length=10, choices=Status, default=Status.FORMING)
    # Its place in the facility's queue, once it has one, and why it is there.
    place = models.IntegerField(null=True)
    why_here = models.TextField(blank=True)
    # It has offered to go behind the other groups when the order is set.
    cedes = models.BooleanField(default=False)
    outcome = models.TextField(blank=True)
    won = models.BooleanField(default=False)
    overtime = models.BooleanField(default=False)

    step = models.CharField(max_length=12, choices=Step, blank=True)
    # Counts moves. A tap names the one that it saw, so a stale tap is refused.
    tick = models.PositiveIntegerField(default=0)
    since = models.BigIntegerField(default=0)
    decide_by = models.BigIntegerField(null=True)

    # Names this run's dice. Blank until it starts.
    key = models.CharField(max_length=120, blank=True)
    rolls = models.PositiveIntegerField(default=0)
    # The facility's installations as the run found them, in the order met.
    layout = models.JSONField(default=list)
    alerts = models.PositiveIntegerField(default=0)
    alert_credits = models.PositiveIntegerField(default=0)
    ignored = models.PositiveIntegerField(default=0)
    # Security pays from the budget before the Alerts, where a house rule lets it choose.
    budget_first = models.BooleanField(default=False)

    accesses = models.PositiveIntegerField(default=0)
    # A word for each use of something limited, such as "credits", "effect" or a permanent's id.
    spent = models.JSONField(default=list)
    # Stored technologies that have been turned face up, and the one in hand.
    seen = models.JSONField(default=list)
    holding = models.CharField(max_length=14, blank=True)

    # What the runners have been shown, for their notebooks.
    noted = models.JSONField(default=list)
    # The Credits that it made, and whether the leader has shared them out.
    haul = models.PositiveIntegerField(default=0)
    split = models.BooleanField(default=False)

    rearmed = frozenset({"since", "decide_by"})

    class Meta:
        ordering = ["place", "leader__order"]
        indexes = [models.Index(fields=["game", "status"]), models.Index(fields=["game", "turn"])]

    def __str__(self) -> str:
        return f"{self.leader}’s group"

    @property
    def is_open(self) -> bool:
        """Runners can still join it."""
        return self.status in (Status.FORMING, Status.DECLARED) and self.place is None

    @property
    def missed_the_bell(self) -> bool:
        """It never went in, so it was nobody's action."""
        return self.status == Status.OVER and not self.key

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        """Also by status, for what only cares how runs ended."""
        return super().about(rows) | {row["status"] for row in rows}


class Member(GameRow):
    class State(models.TextChoices):
        INVITED = "invited"
        IN = "in"
        LEFT = "left"
        DOWN = "down"

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="members")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    state = models.CharField(max_length=10, choices=State)
    # The leader may see and play this runner's cards.
    lends = models.BooleanField(default=False)
    # They left, and others went on.
    deserted = models.BooleanField(default=False)
    # For one who is out: how many of the run's events they were there for.
    witnessed = models.PositiveIntegerField(null=True)

    class Meta:
        ordering = ["seat__order"]
        constraints = [models.UniqueConstraint(fields=["run", "seat"], name="member_once")]


class Encounter(GameRow):
    """One time round Activate, Challenge, Consequence and Breather. The accesses are one too."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="encounters")
    number = models.PositiveIntegerField()
    position = models.PositiveIntegerField()
    # Where the runners go after the Breather.
    then = models.PositiveIntegerField()
    played = models.JSONField(default=list)
    # A manual card's texts, as declared, in the app's own wording.
    declared_challenge = models.TextField(blank=True)
    declared_consequence = models.TextField(blank=True)
    # Of a card with two challenges, how many have been won.
    stage = models.PositiveIntegerField(default=0)
    # The seat that rolled alone, and the one that the consequence has a question for.
    roller = models.CharField(max_length=14, blank=True, default="")
    asked = models.CharField(max_length=14, blank=True, default="")
    # Blank until the challenge is rolled.
    skill = models.CharField(max_length=10, blank=True)
    dice = models.JSONField(default=dict)
    # The `Payment` for the Charge, if there was one.
    charge = models.JSONField(null=True)
    # What Security has added to the consequence: each has its `text`, and what it `paid`.
    added = models.JSONField(default=list)
    answers = models.JSONField(default=list)
    # The challenge is won, or its consequence taken: no card can change it now.
    settled = models.BooleanField(default=False)
    beaten = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]


class Edge(GameRow):
    """Something that bears on the rest of a run: gear, a card's lingering effect, or Control."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="edges")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    source = models.CharField(max_length=200)
    # The id of its source's copy, where its effects may touch that.
    copy = models.CharField(max_length=14, blank=True, default="")
    # A perk's kind, one of those in `play/table.py`, or one of `losses.KINDS`.
    kind = models.CharField(max_length=12)
    amount = models.IntegerField(default=1)
    what = models.TextField(blank=True)
    against = models.CharField(max_length=10, blank=True)
    # It goes once it has counted.
    once = models.BooleanField(default=False)
    # It goes after this many more Active cards.
    cards = models.PositiveIntegerField(null=True)
    # What must come before it counts: the next "encounter", "card" or "roll".
    asleep = models.CharField(max_length=10, blank=True)

    class Meta:
        ordering = ["source", "kind", "what", "amount", "seat__order"]


class Pending(GameRow):
    """A card's effects, which wait for someone to make a choice that they leave open."""

    run = models.ForeignKey(Run, models.DO_NOTHING, null=True, related_name="pending")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    order = models.PositiveIntegerField()
    # A rule in the app's own wording, how often it applies, and its `Cause`.
    rule = models.TextField()
    times = models.PositiveIntegerField(default=1)
    cause = models.JSONField()
    answers = models.JSONField(default=list)
    prompt = models.TextField()
    # Each is a value, its label, and whether that is for the seat alone to read.
    options = models.JSONField()
    # The run waits for it.
    holds_up = models.BooleanField(default=False)

    class Meta:
        ordering = ["order", "rule", "seat__order"]

    def __str__(self) -> str:
        return f"{self.cause['name']}: {self.prompt}"


class Infection(GameRow):
    """A virus that a runner has planted."""

    seat = models.ForeignKey(Seat, models.DO_NOTHING, related_name="+")
    facility = models.ForeignKey(Facility, models.DO_NOTHING, related_name="+")
    virus = models.CharField(max_length=120)

    class Meta:
        ordering = ["virus", "facility__code"]


class Event(GameRow):
    """A line of a run's story, and which sides were told it."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="events")
    order = models.PositiveIntegerField()
    text = models.TextField()
    dice = models.JSONField(null=True)
    for_runners = models.BooleanField()
    for_security = models.BooleanField()

    class Meta:
        ordering = ["-order"]


class Muster(GameRow):
    """The moment in a turn's Action when the groups declared so far are put in order."""

    turn = models.PositiveIntegerField()
    at = models.BigIntegerField()
    done = models.BooleanField(default=False)

    rearmed = frozenset({"at"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "turn"], name="one_muster")]
