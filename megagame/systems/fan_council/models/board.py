"""What lasts from turn to turn. Hexes are named by their codes, and never linked to."""

from typing import Any

from django.db import models

from megagame.core.kit.models import GameRow, Holder, Team
from megagame.systems.fan_council.models.fields import Exact, hex_code, whole
from megagame.systems.fan_council.rules import elements, formations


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
