"""The game state that every rule system has."""

from django.db import models

from megagame.core.models.base import GameRow
from megagame.core.models.recording import Stored


class Team(GameRow):
    # The code of one that is just a seat that has no team in the pack, and whose rules need one.
    OF_ONE = "own-"

    code = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=40)
    colour = models.CharField(max_length=20)
    briefing = models.TextField(blank=True)
    # These go with the briefing: PDFs, as a pack lists them, and a picture's id.
    attachments = models.TextField(blank=True, default="")
    logo = models.CharField(max_length=40, blank=True, default="")
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["order"]
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="team_code")]

    def __str__(self) -> str:
        return self.name


class Holder(GameRow):
    """Anything that has numbers: a team, a character, the world, the bank."""

    BANK, WORLD = "bank", "world"

    name = models.CharField(max_length=80)
    kind = models.CharField(max_length=40)
    team = models.ForeignKey(Team, models.DO_NOTHING, null=True, related_name="holders")
    # The audience key of whoever sees its secret numbers; blank for Control alone.
    owner = models.CharField(max_length=40, blank=True)
    may_owe = models.BooleanField(default=True)
    order = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["order", "name"]

    def __str__(self) -> str:
        return self.name

    @property
    def colour(self) -> str:
        return self.team.colour if self.team else ""

    @property
    def is_personal(self) -> bool:
        return self.owner.startswith("seat:")


class Seat(GameRow):
    CONTROL = "control"

    code = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    role = models.CharField(max_length=40)
    team = models.ForeignKey(Team, models.DO_NOTHING, null=True, related_name="seats")
    # The holder whose numbers are this seat's own, and whose money it spends.
    purse = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="seats")
    briefing = models.TextField(blank=True)
    attachments = models.TextField(blank=True, default="")
    # Who plays it. Only Control is shown these.
    player = models.CharField(max_length=80, blank=True, default="")
    email = models.CharField(max_length=254, blank=True, default="")
    discord = models.CharField(max_length=80, blank=True, default="")
    order = models.PositiveIntegerField()
    bot = models.BooleanField(default=False)

    class Meta:
        ordering = ["order"]
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="seat_code")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_control(self) -> bool:
        return self.role == self.CONTROL

    @property
    def side(self) -> Team | None:
        """Its team, unless that is only itself."""
        return None if self.team and self.team.code.startswith(Team.OF_ONE) else self.team

    @property
    def colour(self) -> str:
        return self.team.colour if self.team else ""


class Clock(GameRow):
    class Status(models.TextChoices):
        WAITING = "waiting"
        RUNNING = "running"
        PAUSED = "paused"
        FINISHED = "finished"

    turn = models.PositiveIntegerField(default=1)
    phase = models.CharField(max_length=40)
    status = models.CharField(max_length=10, choices=Status, default=Status.WAITING)
    ends_at = models.BigIntegerField(null=True)
    hold = models.BooleanField(default=False)
    speed = models.PositiveIntegerField(default=1)
    books_open = models.BooleanField(default=False)

    rearmed = frozenset({"hold"})

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game"], name="one_clock")]

    @property
    def running(self) -> bool:
        return self.status == self.Status.RUNNING

    @property
    def nothing_is_secret(self) -> bool:
        """The books shut by themselves if the end of the game is undone."""
        return self.books_open and self.status == self.Status.FINISHED


class Stall(GameRow):
    """A deadline, or a step in a change of phase, that has failed since this phase began."""

    class State(models.TextChoices):
        FAILING = "failing"
        # It was given and was due again at once, so trying again would only fill the log.
        LOOPING = "looping"
        PASSED = "passed"

    # Blank if it was Control who asked for the change of phase.
    deadline = models.TextField(blank=True)
    step = models.TextField(blank=True)
    why = models.TextField()
    state = models.CharField(max_length=10, choices=State, default=State.FAILING)

    class Meta:
        ordering = ["step", "deadline"]

    def __str__(self) -> str:
        return self.why


class HouseRule(GameRow):
    """A setting that differs from its rule system's default."""

    name = models.CharField(max_length=40)
    value = models.IntegerField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "name"], name="house_rule_name")]


class Announcement(GameRow):
    audience = models.CharField(max_length=40)
    to = models.CharField(max_length=80)
    source = models.CharField(max_length=80)
    # It tells of an undo or an outage, so no undo takes it back.
    for_good = models.BooleanField(default=False)
    text = models.TextField()
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order", "audience", "text"]

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        return {row["audience"] for row in rows}


class Notice(GameRow):
    """Something that has happened to its audience, kept in their inbox."""

    audience = models.CharField(max_length=40)
    text = models.TextField()
    # Where the thing is: "TAB", "TAB/ELEMENT" or "lookup/NAME/?QUERY".
    link = models.TextField(blank=True)
    turn = models.PositiveIntegerField()
    order = models.PositiveIntegerField()

    class Meta:
        ordering = ["-order", "text"]
        indexes = [models.Index(fields=["game", "audience", "order"])]

    @classmethod
    def about(cls, rows: list[Stored]) -> set[str]:
        return {row["audience"] for row in rows}
