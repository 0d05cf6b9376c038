"""A force goes along its route until somebody has to be asked something."""

from decimal import Decimal

from megagame.core.kit.words import listed
from megagame.systems.fan_council.models import Faction, Operation, Unit
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy
from megagame.systems.fan_council.rules.numbers import in_quarters, plain

# Why a force may halt.
ARRIVAL, PERMISSION, PASSAGE, BLOCKADE = "arrival", "permission", "passage", "blockade"
PIRATE_RESULTS = {
    "all_lost": "a misjump, and the whole force is lost",
    "half_lost": "a misjump, and half of the force is lost",
    "in_the_open": "it fails, and the force comes in openly",
    "unseen": "it succeeds",
}


class Journey:
    def __init__(self, world: World, op: Operation) -> None:
        self.world, self.op, self.faction = world, op, world.factions[op.attacker_id]
        self.dice = world.dice(f"operation {op.code}")

    @property
    def force(self) -> list[Unit]:
        found = self.world.units.having("code", *self.op.force)
        return [it for it in found if it.faction_id == self.faction.pk]

    def say(self, text: str) -> None:
        if self.op.state == Operation.State.SEALED:
            self.world.tell(self.faction, text)
        else:
            self.world.story.append((self.op, text))

    def remember(self, **facts: object) -> None:
        self.op.facts = self.op.facts | facts

    def count(self, cause: str, fp: Decimal) -> None:
        """Every FP that an operation takes out of the world is put down to something."""
        tally = self.op.facts.get("tally", {})
        self.remember(tally=tally | {cause: plain(Decimal(tally.get(cause, 0)) + fp)})

    def is_cleared(self, what: str) -> bool:
        return what in self.op.facts.get("cleared", ())

    def clear(self, what: str) -> None:
        self.remember(cleared=[*self.op.facts.get("cleared", ()), what])

    def advance(self) -> tuple[str, Faction] | None:
        """Returns why it has halted and for whom, unless it has arrived or been lost."""
        while self.op.route and self.force:
            if halt := self._halt(self.op.route[0]):
                return halt
            self.step()
        return None

    def step(self) -> None:
        if force := self.force:
            self.remember(came_from=force[0].at)
            forces.place(self.world, force, self.op.route[0])
            self.op.route = self.op.route[1:]
            if (place := self.world.hex(force[0].at)).biohazard:
                asked = f"{listed(force)} went into {place}. Say whether they are infected."
                self.world.refer(self.faction, "A biohazard", asked)

    def _halt(self, ahead: str) -> tuple[str, Faction] | None:
        op, is_last = self.op, len(self.op.route) == 1
        if is_last and op.mission and op.state == Operation.State.SEALED:
            return ARRIVAL, self.faction
        if all(it.is_team for it in self.force):
            return None
        if blockade := self._blockade(self.force[0].at) or self._blockade(ahead):
            return blockade
        if is_last and (op.mission or self.slips_in() or not self.force):
            return None
        return self._territory(ahead)

    def _blockade(self, code: str) -> tuple[str, Faction] | None:
        blockader = self.world.factions.get(self.world.hex(code).blockader_id or "")
        comes_to_fight = self.op.mission and code == self.op.target
        if (
            blockader in (None, self.faction)
            or comes_to_fight
            or self.is_cleared(f"blockade {code}")
        ):
            return None
        assert blockader
        self.remember(halted_at=code)
        if not self.op.terms.get("pirate"):
            return BLOCKADE, self.faction
        return None if self.slips_in(blockaded=True) or not self.force else (PASSAGE, blockader)

    def slips_in(self, blockaded: bool = False) -> bool:
        """Whether it makes a pirate transit. That is rolled once, when it first matters."""
        if self.op.terms.get("pirate") and "pirate" not in self.op.facts:
            world, target = self.world, self.world.hex(self.op.target)
            blockaded |= target.blockader_id not in (None, self.faction.pk)
            penalty = world.tables.whole("blockade_pirate_penalty") if blockaded else 0
            roll = self.dice.roll() - penalty
            self.remember(pirate=(result := world.tables.result("pirate_transit", roll)))
            self.say(f"Pirate transit, on a roll of {roll}: {PIRATE_RESULTS[result]}.")
            for unit in self.force if result.endswith("_lost") else ():
                size = forces.fp(world, unit)
                self.count(
                    "misjump", lost := size if result == "all_lost" else in_quarters(size / 2)
                )
                unit.lost += lost
                if lost == size and (lost or result == "all_lost"):
                    forces.disband(world, unit)
        return bool(self.op.facts.get("pirate") == "unseen")

    def _territory(self, ahead: str) -> tuple[str, Faction] | None:
        owner = self.world.owner_of(ahead)
        if owner is None or owner == self.faction or self._goes_unseen(ahead, owner):
            return None
        self.remember(halted_at=ahead)
        if land.is_hostile(self.world, self.faction, ahead):
            return None if self.is_cleared(f"passage {ahead}") else (PASSAGE, owner)
        if self.is_cleared(leave := f"permission {owner.team.code}"):
            return None
        if self.op.mission:
            return PERMISSION, owner
        self.clear(leave)
        size = plain(forces.strength(self.world, self.force))
        stays = self.world.owners[self.op.target] == owner.pk
        going = f"into your territory, to {self.op.target}" if stays else "through your territory"
        self.world.tell(owner, f"{self.faction} is moving {size} FP {going}.")
        return None

    def _goes_unseen(self, code: str, owner: Faction) -> bool:
        world, tables = self.world, self.world.tables
        if self.op.terms.get("way") != "clandestine" or self.op.facts.get("discovered"):
            return False
        # As the turn began, so that it doesn't matter who has moved first.
        pickets = (it for it in world.units_of(owner) if it.movement in economy.JUMPING)
        is_watched = any(
            forces.started_at(it, world.turn) == code for it in pickets if not it.is_team
        )
        roll = self.dice.roll() + is_watched * tables["detection_mobile"]
        roll += bool(world.hex(code).blockader_id) * tables["detection_blockade"]
        world.note(self.faction, f"Detection at {code}: {plain(roll)}.")
        if roll < tables["detection_target"]:
            return True
        self.remember(discovered=True)
        self.say(f"The force is discovered at {world.hex(code)}.")
        return False
