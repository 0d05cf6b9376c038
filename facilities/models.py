from django.db import models

from megagame.core.kit.models import GameRow, Holder, Seat
from megagame.parts.cards.models import Card, Copy


class FacilityType(GameRow):
    class Access(models.TextChoices):
        """What a runner who gets in may spend an access on."""

        LOOK_UP = "look_up"
        SPY = "spy"
        STOCK = "stock"

    code = models.CharField(max_length=40)
    name = models.CharField(max_length=80)
    cost = models.PositiveIntegerField()
    # What each one adds to every facility of its owner: slots in a stack, and technologies stored.
    slots = models.PositiveIntegerField()
    storage = models.PositiveIntegerField()
    # Blank when only Control can say what `effect` does.
    access = models.CharField(max_length=10, choices=Access, blank=True)
    effect = models.TextField(blank=True)
    # What it does for its owner besides, as players read it and as the app plays it.
    benefit = models.TextField(blank=True, default="")
    plays_as = models.TextField(blank=True, default="")
    researched = models.BooleanField()

    class Meta:
        ordering = ["cost", "name"]

    def __str__(self) -> str:
        return self.name


class Licence(GameRow):
    """A corporation may build this researched type."""

    owner = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    type = models.ForeignKey(FacilityType, models.DO_NOTHING, related_name="licences")


class Facility(GameRow):
    code = models.CharField(max_length=60)
    name = models.CharField(max_length=80)
    type = models.ForeignKey(FacilityType, models.DO_NOTHING, related_name="+")
    # The bank owns a plot facility.
    owner = models.ForeignKey(Holder, models.DO_NOTHING, related_name="facilities")
    budget = models.OneToOneField(Holder, models.DO_NOTHING, related_name="+")
    opens_turn = models.PositiveIntegerField(default=1)
    director = models.OneToOneField(Seat, models.DO_NOTHING, null=True, related_name="+")
    removals = models.PositiveIntegerField(default=0)
    # Its owner has been run against this turn, so budgets and directing are fixed.
    sealed = models.BooleanField(default=False)
    # Runners are inside.
    busy = models.BooleanField(default=False)
    # What Security chose, to offer again next turn.
    budget_set = models.PositiveIntegerField(default=0)
    last_budget = models.PositiveIntegerField(default=0)
    last_director = models.ForeignKey(Seat, models.DO_NOTHING, null=True, related_name="+")

    class Meta:
        ordering = ["owner__order", "opens_turn", "code"]

    def __str__(self) -> str:
        return self.name

    @property
    def is_plot(self) -> bool:
        return self.owner.kind == Holder.BANK


class Installation(GameRow):
    """A protection card in a stack."""

    facility = models.ForeignKey(Facility, models.DO_NOTHING, related_name="installations")
    copy = models.OneToOneField(Copy, models.DO_NOTHING, related_name="installation")
    # The highest is outermost.
    layer = models.PositiveIntegerField()
    active = models.BooleanField(default=False)
    boosts = models.PositiveIntegerField(default=0)

    def __str__(self) -> str:
        return f"{self.copy} in {self.facility}"

    @property
    def kind(self) -> str:
        return str(self.copy.card.facts["kind"])


class Listing(GameRow):
    """A card on the shop's list. Its stock is the copies that the shop holds."""

    class Availability(models.TextChoices):
        SALE = "sale"
        RUMOURED = "rumoured"
        RESEARCH = "research"

    card = models.OneToOneField(Card, models.DO_NOTHING, related_name="listing")
    availability = models.CharField(max_length=10, choices=Availability)
    price = models.PositiveIntegerField(default=0)
    # It never sells out.
    unlimited = models.BooleanField(default=False)


class Auction(GameRow):
    card = models.ForeignKey(Card, models.DO_NOTHING, related_name="+")
    reserve = models.PositiveIntegerField()
    turn = models.PositiveIntegerField()
    open = models.BooleanField(default=True)
    # Counts bids, so that one can't be undone from under a later one or the close.
    round = models.PositiveIntegerField(default=0)
    winner = models.ForeignKey(Holder, models.DO_NOTHING, null=True, related_name="+")
    price = models.PositiveIntegerField(default=0)

    class Meta:
        ordering = ["card__name", "reserve"]

    def __str__(self) -> str:
        return self.card.name


class Bid(GameRow):
    auction = models.ForeignKey(Auction, models.DO_NOTHING, related_name="bids")
    bidder = models.ForeignKey(Holder, models.DO_NOTHING, related_name="+")
    amount = models.PositiveIntegerField()

    class Meta:
        ordering = ["-amount"]
