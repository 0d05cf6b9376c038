"""The campaign in memory. Nothing is saved until `write`, so a preview just leaves that out."""

import json
from collections import defaultdict
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from django.db.models import Q

from megagame.core.kit import dice, ledger, notices
from megagame.core.kit.audiences import Audience, team_key
from megagame.core.kit.batch import Batch
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Tracker
from megagame.systems.fan_council.models import (
    Campaign,
    Character,
    Element,
    Faction,
    Hex,
    Matter,
    Month,
    Operation,
    Order,
    Pact,
    Project,
    Report,
    Unit,
)
from megagame.systems.fan_council.play.shelf import Shelf
from megagame.systems.fan_council.rules.dice import Dice
from megagame.systems.fan_council.rules.formations import Formation
from megagame.systems.fan_council.rules.tables import Tables


def tables_of(campaign: Campaign) -> Tables:
    return _tables(json.dumps([campaign.prices, campaign.charts, campaign.formations]))


@lru_cache(maxsize=16)
def _tables(stored: str) -> Tables:
    prices, charts, formations = json.loads(stored)
    return Tables(
        prices,
        {name: {int(roll): it for roll, it in rows.items()} for name, rows in charts.items()},
        {code: Formation.read(cells) for code, cells in formations.items()},
    )


def audience_of(*factions: Faction) -> Audience:
    return frozenset(team_key(each.team_id) for each in factions)


class Venue(NamedTuple):
    """An operation goes on in a new thread."""

    title: str
    to: Audience
    is_public: bool


class World:
    def __init__(self, scene: Scene, known_to: str | None = None, rolling: str = "") -> None:
        """With `known_to`, a faction's id, it has no other faction's forces, works or pacts.

        `rolling` is what its dice are for, if not for the month's processing.
        """
        self.scene, self.game, self.turn = scene, scene.game, scene.clock.turn
        self.known_to, self.is_a_plan = known_to, known_to is not None
        self.rolling = rolling or f"month {self.turn}"
        self.batch = batch = Batch()
        everyones = Q(game=self.game)
        own = everyones & Q(faction=known_to) if known_to else everyones
        agreed = everyones & (Q(maker=known_to) | Q(other=known_to)) if known_to else everyones
        factions = Faction.objects.filter(game=self.game).select_related("team")
        self.factions = {it.pk: it for it in batch.read(factions.order_by("team__order"))}
        self.hexes = Shelf(batch, Hex.objects.filter(everyones), "code", "owner_id")
        self.elements = Shelf(
            batch, Element.objects.filter(everyones), "at", "owner_id", order=("at", "order")
        )
        self.units = Shelf(batch, Unit.objects.filter(own), "code", "at", "faction_id")
        self.characters = Shelf(batch, Character.objects.filter(own), "code", "faction_id", "rides")
        self.projects = Shelf(batch, Project.objects.filter(own), "faction_id")
        self.pacts = Shelf(
            batch, Pact.objects.filter(agreed).exclude(state=Pact.State.OVER), "kind"
        )
        going = Operation.objects.filter(everyones).exclude(state=Operation.State.DONE)
        self.operations = Shelf(batch, going.none() if known_to else going, "code", "target")

        # What orders have used up, of whatever there is a limit to.
        self.claimed: dict[str, Decimal] = defaultdict(Decimal)
        # By faction, those that are being processed.
        self.orders: dict[str, list[Order]] = {}
        self.circuits: list[tuple[list[str], set[str]]] = []
        self.moves: list[ledger.Move] = []
        # By faction: what it is to be told under each heading, and what only the GMs are.
        self.heading = ""
        self.lines: dict[str, dict[str, list[str]]] = defaultdict(dict)
        self.notes: dict[str, list[str]] = defaultdict(list)
        self.matters: list[Matter] = []
        self.reports: list[Report] = []
        # What is to be posted in operations' threads.
        self.story: list[tuple[Operation, str | Venue]] = []
        self._dice: dict[str, Dice] = {}

    def read_everything(self) -> None:
        """Quicker than piecemeal, where most of it will be wanted."""
        for shelf in (self.hexes, self.elements, self.units, self.characters, self.projects):
            shelf.all()

    @cached_property
    def campaign(self) -> Campaign:
        return self.batch.read(Campaign.objects.filter(game=self.game))[0]

    @cached_property
    def tables(self) -> Tables:
        return tables_of(self.campaign)

    @cached_property
    def month(self) -> Month:
        return self.batch.read(Month.objects.filter(game=self.game, turn=self.turn))[0]

    @cached_property
    def owners(self) -> dict[str, str | None]:
        """Every hex's code, and its owner's id."""
        return dict(Hex.objects.filter(game=self.game).values_list("code", "owner"))

    @cached_property
    def blockades(self) -> dict[str, str]:
        """By hex, whose it was as the world was read."""
        return dict(
            Hex.objects.filter(game=self.game)
            .exclude(blockader=None)
            .values_list("code", "blockader")
        )

    def knows(self, faction: Faction) -> bool:
        return self.known_to in (None, faction.pk)

    def hex(self, code: str) -> Hex:
        return self.hexes.having("code", code)[0]

    def owner_of(self, code: str) -> Faction | None:
        return self.factions.get(self.owners[code] or "")

    def units_of(self, faction: Faction) -> list[Unit]:
        return self.units.having("faction_id", faction.pk)

    def new_code(self, faction: Faction) -> str:
        faction.made += 1
        return f"{faction.team.code[:28]}-{self.turn}-{faction.made:04}"

    @cached_property
    def _seed(self) -> int:
        return dice.roll(self.game, self.rolling, 1, 2**128)[0]

    def dice(self, purpose: str) -> Dice:
        if purpose not in self._dice:
            self._dice[purpose] = Dice(f"{self._seed}/{purpose}")
        return self._dice[purpose]

    @cached_property
    def _balances(self) -> dict[str, dict[str, int]]:
        return ledger.values([each.purse_id for each in self.factions.values()])

    def has(self, faction: Faction, pool: Tracker) -> Decimal:
        return pool.exact(self._balances[faction.purse_id][pool.name])

    def gain(self, faction: Faction, pool: Tracker, amount: Decimal, why: str) -> None:
        self._balances[faction.purse_id][pool.name] += (units := pool.units(amount))
        assert self.has(faction, pool) >= 0, f"{faction} can't pay for this: {why}"
        self.moves.append(ledger.Move(faction.purse_id, pool, units, why))

    def take(self, faction: Faction, pool: Tracker, amount: Decimal, why: str) -> Decimal:
        """As much of it as the faction has."""
        taken = min(amount, self.has(faction, pool))
        self.gain(faction, pool, -taken, why)
        return taken

    def tell(self, faction: Faction | None, text: str) -> None:
        if faction:
            self.lines[faction.pk].setdefault(self.heading, []).append(text)

    def note(self, faction: Faction, text: str) -> None:
        self.notes[faction.pk].append(text)

    def refer(self, faction: Faction, title: str, text: str, **more: Any) -> None:
        """Put it in the GMs' queue."""
        matter = Matter(game=self.game, faction=faction, title=title, text=text, **more)
        self.matters.append(matter)

    def write(self, act: Act) -> None:
        """Whatever hasn't been put in a report goes to the factions' inboxes."""
        if self._dice:
            # Again, in case it was worked out ahead, so that an undo can have it rerolled.
            dice.roll(self.game, self.rolling, 0, 6)
        for place, matter in enumerate(self.matters):
            matter.month, matter.order = self.month, act.entry.number * 10_000 + place
            self.batch.add(matter)
        self.batch.write()
        ledger.post(act, self.moves)
        notices.notify_each(
            act,
            (
                (team_key(self.factions[pk].team_id), text, "faction")
                for pk, headed in self.lines.items()
                for lines in headed.values()
                for text in lines
            ),
        )
