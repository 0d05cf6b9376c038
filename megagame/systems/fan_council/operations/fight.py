"""An operation in memory: its two sides, and what can be asked about them."""

from copy import deepcopy
from dataclasses import asdict, dataclass, field
from decimal import Decimal
from typing import Any

from megagame.systems.fan_council.models import Faction, Hex, Operation, Unit
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.play.travel import Journey
from megagame.systems.fan_council.play.world import Venue, World, audience_of
from megagame.systems.fan_council.rules import economy, elements, missions
from megagame.systems.fan_council.rules.formations import AERO, GROUND, MARINE, TEAM
from megagame.systems.fan_council.rules.numbers import percent_of, plain

ATTACK, DEFENCE = "attack", "defence"
# What an operation may be waiting for, besides what halts a journey.
QUEUED, PRESS, DECLARE, CRITICAL = "queued", "press", "declare", "critical"
MEGAMEK, CONFIRM, PURSUIT, SPILLED = "megamek", "confirm", "pursuit", "spilled"
# What lies beyond an interdiction.
LAND, LEAVE, PASS = "land", "leave", "pass"


@dataclass
class Side:
    name: str
    # A faction's id, and units' codes.
    commander: str = ""
    units: list[str] = field(default_factory=list)
    # Those that take losses first, and those on their way, each with the round that it comes for.
    screen: list[str] = field(default_factory=list)
    coming: dict[str, int] = field(default_factory=dict)
    has_called_reserves: bool = False
    # In FP: what it began with, and all that it may commit, if there is a limit.
    began_with: str = "0"
    cap: str = ""
    modifier: int = 0
    # The next roll, if a GM has set it.
    set_roll: int = 0
    wins: int = 0
    won_last: bool = False
    disrupted: bool = False
    routed: bool = False
    # Percentages that miss this round, the next, and the rest of the turn.
    absent: int = 0
    scattered: int = 0
    starved: int = 0

    # This round's.
    order: str = ""
    share: int = 100
    support: bool = False
    megamek: bool = False
    roll: int = 0
    criticals: int = 0
    may_claim: bool = False
    claims_victory: bool = False


@dataclass
class Battle:
    at: str = ""
    # It has been stopped on its way, and so this isn't what it came for.
    is_passing: bool = False
    in_space: bool = False
    round: int = 0
    rounds_this_turn: int = 0
    battles: int = 0
    # Nobody may retreat until this many more rounds have been fought.
    forced: int = 0
    # The sides that have yet to declare.
    to_declare: list[str] = field(default_factory=list)
    # An interdiction: whom it is `by`, what is `beyond`, and its FP at the `start` and `lost`.
    barrier: dict[str, str] = field(default_factory=dict)
    # The sides whose aerospace no longer holds the sky.
    broken: list[str] = field(default_factory=list)
    # FP, for salvage.
    damage: str = "0"
    captured: str = "0"
    was_rolled: bool = False
    broke_zellbrigen: bool = False
    # Terms, or a MegaMek result, that one side has put to the other.
    offer: dict[str, Any] = field(default_factory=dict)
    result: dict[str, Any] = field(default_factory=dict)
    veterans: list[str] = field(default_factory=list)


class Fight(Journey):
    """Call `keep` to put what it has changed back in its operation."""

    def __init__(self, world: World, op: Operation) -> None:
        super().__init__(world, op)
        self.tables, stored = world.tables, deepcopy(op.facts)
        self.battle = Battle(**stored.get("battle", {}))
        self.attack = Side(
            **stored.get(
                ATTACK, {"name": ATTACK, "commander": op.attacker_id, "units": [*op.force]}
            )
        )
        self.defence = Side(**stored.get(DEFENCE, {"name": DEFENCE}))

    def keep(self) -> None:
        self.remember(
            battle=asdict(self.battle), attack=asdict(self.attack), defence=asdict(self.defence)
        )

    @property
    def mission(self) -> missions.Mission:
        return missions.EVERY["" if self.battle.is_passing else self.op.mission]

    @property
    def is_invasion(self) -> bool:
        return self.op.mission == "invasion" and not self.battle.is_passing

    @property
    def is_raid(self) -> bool:
        return self.mission.type == missions.RAID

    @property
    def place(self) -> Hex:
        return self.world.hex(self.battle.at or self.op.target)

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.attack, self.defence

    def side(self, name: str) -> Side:
        return self.attack if name == ATTACK else self.defence

    def other(self, side: Side) -> Side:
        return self.defence if side is self.attack else self.attack

    def leader(self, side: Side) -> Faction:
        return self.world.factions[side.commander]

    def called(self, side: Side) -> str:
        return self.leader(side).name if side.commander else "Nobody"

    def side_of(self, faction: Faction) -> Side | None:
        for side in self.sides:
            if side.commander == faction.pk or any(
                it.faction_id == faction.pk for it in self.units(side)
            ):
                return side
        return None

    def units(self, side: Side) -> list[Unit]:
        found = self.world.units.having("code", *side.units)
        return [it for it in found if it.at == self.battle.at or not self.battle.at]

    def aero(self, side: Side) -> list[Unit]:
        return [it for it in self.units(side) if it.arm == AERO and forces.fp(self.world, it)]

    def warships(self, side: Side) -> list[Unit]:
        return [it for it in self.aero(side) if it.movement in economy.WARSHIPS]

    def troops(self, side: Side) -> list[Unit]:
        """On a space station, only marines can fight."""
        world = self.world
        able = [it for it in self.units(side) if forces.fp(world, it) and not it.cargo]
        if land.found_in(world, self.place.code, elements.STATION):
            return [it for it in able if it.arm == MARINE or forces.makeup(world, it).fp(MARINE)]
        return [it for it in able if it.arm in (GROUND, TEAM)]

    def fighters(self, side: Side, in_space: bool, support: bool) -> list[Unit]:
        if in_space:
            return self.aero(side)
        troops = self.troops(side)
        flying = (it for it in self.aero(side) if it.movement not in economy.WARSHIPS)
        return [*troops, *(it for it in flying if support and it not in troops)]

    def strength(self, units: list[Unit]) -> Decimal:
        return forces.strength(self.world, units)

    def committed(self, side: Side, units: list[Unit]) -> Decimal:
        present = Decimal(max(100 - side.absent - side.starved, 0) * side.share) / 100
        fp = percent_of(self.strength(units), present)
        return min(fp, Decimal(side.cap)) if side.cap else fp

    def holds_the_sky(self, side: Side) -> bool:
        return bool(self.aero(side)) and side.name not in self.battle.broken

    def in_words(self, side: Side) -> str:
        air, all_of_it = self.strength(self.aero(side)), self.strength(self.units(side))
        return f"{plain(all_of_it - air)} FP of troops and {plain(air)} FP of aerospace"

    def ask(self, step: str, *factions: Faction) -> None:
        op = self.op
        op.step, op.waiting = step, [it.pk for it in factions]
        op.since, op.reminded = self.world.scene.now, False

    def meet(self, enemy: Faction | None, code: str, is_public: bool) -> None:
        """Go on in a thread with them, titled as the text asks, unless it is in one already."""
        venue = [enemy and enemy.pk, is_public]
        if self.op.facts.get("venue") != venue:
            self.remember(venue=venue)
            kind = "[RP/MM]" if is_public else "[Movement]" if enemy else "[Covert]"
            against = f" vs {enemy}" if enemy else ""
            title = (
                f"{kind} Turn {self.world.turn}, {self.faction}{against} - {self.world.hex(code)}"
            )
            readers = audience_of(self.faction, *filter(None, [enemy]))
            self.world.story.append((self.op, Venue(title, readers, is_public)))
        self.op.defender_id = enemy.pk if enemy else None
