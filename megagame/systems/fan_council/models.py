"""Hexes are named by their codes, and so are linked to by none of these."""

from decimal import Decimal
from typing import Any

from django.db import models

from megagame.core.kit.models import GameRow, Holder, Team
from megagame.parts.messages.models import Thread
from megagame.systems.fan_council.rules import elements, formations


class Exact:
    """A Decimal, kept in hundredths in the field whose name is its own and `_100`."""

    def __set_name__(self, model: type, name: str) -> None:
        self.field = f"{name}_100"

    def __get__(self, row: object, model: type | None = None) -> Decimal:
        return Decimal(getattr(row, self.field, 0)).scaleb(-2)

    def __set__(self, row: object, amount: Decimal) -> None:
        assert amount * 100 == int(amount * 100), "Round it first."
        setattr(row, self.field, int(amount * 100))


def hex_code() -> "models.CharField[str, str]":
    return models.CharField(max_length=8, blank=True, default="")


def whole() -> "models.IntegerField[int, int]":
    return models.IntegerField(default=0)


class Campaign(GameRow):
    """What the pack says of the whole game. Its tables hold only what differs from the text."""

    time_zone = models.CharField(max_length=60, default="UTC")
    prices = models.JSONField(default=dict)
    charts = models.JSONField(default=dict)
    formations = models.JSONField(default=dict)
    # By the letters of its hexes: each map's name, and whether it is the Homeworlds.
    maps = models.JSONField(default=dict)
    # Each is two hexes, and how many lie between.
    routes = models.JSONField(default=list)


class Faction(GameRow):
    team = models.OneToOneField(Team, models.DO_NOTHING, related_name="+")
    purse = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    clan = models.BooleanField(default=False)
    # What the GMs have said that it gains or pays each turn, such as HPG fees.
    standing_100, standing = whole(), Exact()
    # This turn's, and the lines of its working.
    income_100, income = whole(), Exact()
    # What it salvaged last turn, which may go on repairs in the field.
    salvage_100, salvage = whole(), Exact()
    working = models.JSONField(default=list)
    designs = models.JSONField(default=list)
    # Those yet to be developed, each with whether it is genuine. Its holder is never shown that.
    blueprints = models.JSONField(default=dict)

    hpg = models.CharField(max_length=12, default="none")
    hpg_progress = whole()
    boxes = models.CharField(max_length=12, default="none")
    boxes_progress = whole()
    equipment = models.JSONField(default=dict)
    calibrated = whole()
    # The first turn of income that each has cost it; 0 for none.
    blacked_out = whole()
    blocked = whole()
    # This turn's counterintelligence, turned agents and covers.
    vigil = models.JSONField(default=dict)
    # How many things it has made, for their codes.
    made = whole()

    @property
    def name(self) -> str:
        return self.team.name

    @property
    def is_mercenary(self) -> bool:
        return self.team.kind == "mercenary"

    def __str__(self) -> str:
        return self.name


class Hex(GameRow):
    """All of it is public but `nukes`, `held` and `aftermath`."""

    code = hex_code()
    name = models.CharField(max_length=80, blank=True, default="")
    owner = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    blockader = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    contested = models.BooleanField(default=False)
    biohazard = models.BooleanField(default=False)
    uncharted = models.BooleanField(default=False)
    hpg = models.BooleanField(default=True)
    # Each of these lasts to the end of that turn.
    terror_until = whole()
    idle_until = whole()
    drain_until = whole()
    cut_until = whole()
    # The first turn of income that its outage has cost, and the hex whose lost IC caused that.
    cut_since = whole()
    cut_by = hex_code()
    drain_100, drain = whole(), Exact()
    # Income that a blockade is holding.
    held_100, held = whole(), Exact()
    nukes = whole()
    # What this turn's fighting leaves for its closing: a `victor`, `salvage` and nuclear tokens.
    aftermath = models.JSONField(default=dict)
    had_station_pf = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="hex_code")]

    def __str__(self) -> str:
        return f"{self.code} {self.name}".strip()


class Element(GameRow):
    """A world or an improvement. If its owner isn't its hex's, it is a guest."""

    at = hex_code()
    kind = models.CharField(max_length=20)
    order = whole()
    owner = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    clan = models.BooleanField(default=False)
    # The last turn that it is offline; that it can't be upgraded; that its captured parts last.
    offline_until = whole()
    locked_until = whole()
    parts_until = whole()
    fixed = models.BooleanField(default=False)
    # The code of the yardship that it came out of.
    ship = models.CharField(max_length=60, blank=True, default="")

    class Meta:
        indexes = [models.Index(fields=["game", "at"])]

    def __str__(self) -> str:
        return f"{elements.LABELS[self.kind]} at {self.at}"


class Unit(GameRow):
    class State(models.TextChoices):
        READY = ""
        # On a route that takes more than a turn, until the end of `out_until`.
        IN_TRANSIT = "in_transit", "In transit"
        # In an invasion that has spilled over from last turn.
        ENGAGED = "engaged"
        UNPACKED = "unpacked"
        GUERRILLA = "guerrilla"
        WRECK = "wreck"

    code = models.CharField(max_length=60)
    name = models.CharField(max_length=80)
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    at = hex_code()
    arm = models.CharField(max_length=16)
    movement = models.CharField(max_length=12)
    quality = models.CharField(max_length=10, default="regular")
    # How many of each formation.
    parts = models.JSONField(default=dict)
    # At full strength and before its quality; and the FP that it is below full strength.
    base_100, base = whole(), Exact()
    lost_100, lost = whole(), Exact()
    state = models.CharField(max_length=12, choices=State, blank=True, default="")
    out_until = whole()
    clandestine = models.BooleanField(default=False)
    hired = models.BooleanField(default=False)
    nukes = whole()
    # The kind of improvement that it is, packed; and whether that is Clan technology.
    cargo = models.CharField(max_length=20, blank=True, default="")
    clan_cargo = models.BooleanField(default=False)
    # It is a quality lower, for this turn.
    shaken = models.BooleanField(default=False)
    # The turn of each operation since it was last trained.
    fought = models.JSONField(default=list)
    # For a team: the turns that it needs to mend, and where: anywhere, "home" or "pf".
    mending = whole()
    mends_at = models.CharField(max_length=4, blank=True, default="")
    # For the last few turns in which it had orders: what they were.
    trail = models.JSONField(default=dict)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "code"], name="unit_code")]

    def __str__(self) -> str:
        return self.name

    @property
    def is_team(self) -> bool:
        return self.arm == formations.TEAM

    def did(self, turn: int) -> dict[str, Any]:
        found: dict[str, Any] = self.trail.get(str(turn), {})
        return found


class Character(GameRow):
    code = models.CharField(max_length=60)
    name = models.CharField(max_length=80)
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    vip = models.BooleanField(default=False)
    at = hex_code()
    # Where it was as last turn ended.
    was_at = hex_code()
    # The code of the unit that it goes with.
    rides = models.CharField(max_length=60, blank=True, default="")
    captor = models.ForeignKey(Faction, models.DO_NOTHING, null=True, related_name="+")
    dead = models.BooleanField(default=False)
    out_until = whole()
    # What changes its rolls in a brawl, and what it has suffered.
    build = models.CharField(max_length=12, blank=True, default="")
    injuries = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.name


class Project(GameRow):
    """Something paid for, and yet to be finished."""

    code = models.CharField(max_length=60)
    name = models.CharField(max_length=200)
    faction = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    kind = models.CharField(max_length=20)
    at = hex_code()
    terms = models.JSONField(default=dict)
    # It is finished as this turn ends or, for a unit, once no capacity is owed.
    ready = whole()
    owed_100, owed = whole(), Exact()

    def __str__(self) -> str:
        return self.name


class Pact(GameRow):
    """What two factions agree. Only they and the GMs know of it."""

    class State(models.TextChoices):
        OFFERED = "offered"
        AGREED = "agreed"
        OVER = "over"

    code = models.CharField(max_length=60)
    kind = models.CharField(max_length=20)
    maker = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    other = models.ForeignKey(Faction, models.DO_NOTHING, related_name="+")
    terms = models.JSONField(default=dict)
    text = models.TextField()
    state = models.CharField(max_length=8, choices=State, default=State.OFFERED)

    def __str__(self) -> str:
        return self.text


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
