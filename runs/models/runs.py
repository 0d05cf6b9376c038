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

    accesses = models.PositiveIntegerField(default=0)
    # Once-a-run things that are gone: "credits", "effect", and the ids of permanents.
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
    # Blank until the challenge is rolled.
    skill = models.CharField(max_length=10, blank=True)
    dice = models.JSONField(default=dict)
    # What the Charge took from Alerts and from the budget, if there was one.
    charge = models.JSONField(null=True)
    answers = models.JSONField(default=list)
    # The challenge is won, or its consequence taken: no card can change it now.
    settled = models.BooleanField(default=False)

    class Meta:
        ordering = ["number"]


class Edge(GameRow):
    """Something that bears on the rest of a run: gear, a card's lingering effect, or Control."""

    run = models.ForeignKey(Run, models.DO_NOTHING, related_name="edges")
    seat = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")
    source = models.CharField(max_length=200)
    # A perk's kind, "lock", or one of `losses.KINDS`.
    kind = models.CharField(max_length=12)
    amount = models.IntegerField(default=1)
    what = models.TextField(blank=True)
    against = models.CharField(max_length=10, blank=True)
    # It goes once it has counted.
    once = models.BooleanField(default=False)
    # It goes after this many more Active cards.
    cards = models.PositiveIntegerField(null=True)
    # What must come before it counts: the next "encounter", or the next "card".
    asleep = models.CharField(max_length=10, blank=True)

    class Meta:
        ordering = ["source", "kind", "what", "amount", "seat__order"]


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
