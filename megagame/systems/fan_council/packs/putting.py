"""Making the world agree with a row. Only the cells that have moved are written, so play stands."""

import re
from collections import Counter
from decimal import Decimal
from functools import cached_property

from megagame.core.kit.sheets import Row, did_you_mean, fold, name_key
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Character, Faction, Hex, Pact, Unit
from megagame.systems.fan_council.orders import deals
from megagame.systems.fan_council.orders.catalogue import PACTS
from megagame.systems.fan_council.packs import cells, exporting
from megagame.systems.fan_council.packs.cells import Bad
from megagame.systems.fan_council.play import forces, land, networks, pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import economy, elements, formations
from megagame.systems.fan_council.rules.numbers import in_cents, in_quarters, plain

MOST_ELEMENTS = 60
STATUSES = "contested, biohazard, uncharted, no HPG, terrorised 3, cut off 2, blockaded by FACTION"
STATUS = re.compile(
    r"(contested|biohazard|uncharted|no hpg)|(blockaded) by (.+)"
    r"|(terrori[sz]ed|cut off) ?([0-9]{1,3})?",
    re.IGNORECASE,
)
GEAR = {fold(label): item for item, label in networks.EQUIPMENT.items()}


def _exact(row: Row, column: str) -> Decimal:
    return Decimal(row[column] or 0)


class Putter:
    def __init__(self, world: World, why: str) -> None:
        self.world, self.why = world, why

    @cached_property
    def _factions(self) -> dict[str, Faction]:
        every = self.world.factions.values()
        return {name_key(it.name): it for it in every} | {
            name_key(it.team.code): it for it in every
        }

    @cached_property
    def _formations(self) -> dict[str, str]:
        return {fold(it.name): code for code, it in self.world.tables.formations.items()}

    def faction_called(self, column: str, typed: str) -> Faction:
        if (found := self._factions.get(name_key(typed))) is None:
            hint = did_you_mean(typed, (it.name for it in self.world.factions.values()))
            raise Bad(column, f"There is no faction “{typed[:40]}”.{hint}", typed)
        return found

    def _id_of(self, row: Row, column: str) -> str | None:
        return self.faction_called(column, row[column]).pk if row[column] else None

    def code_in(self, row: Row, column: str) -> str:
        if (code := str(row[column])) not in self.world.owners:
            raise Bad(column, f"There is no hex {code}.", code)
        return code

    def faction(self, row: Row) -> None:
        world, faction = self.world, self.faction_called("code", row["code"])
        for pool in (it for it in (terms.RP, terms.PERMANENT) if row.moved(it.name)):
            gap = in_cents(_exact(row, pool.name)) - world.has(faction, pool)
            world.gain(faction, pool, gap, self.why)
        faction.clan, faction.designs = row["technology"] == "clan", sorted({*row["designs"]})
        faction.standing = in_cents(_exact(row, "standing_income"))
        faction.blueprints = {it: faction.blueprints.get(it, True) for it in row["blueprints"]}
        faction.hpg, faction.boxes = row["hpg"] or "none", row["black_boxes"] or "none"
        faction.hpg_progress, faction.boxes_progress = (
            row["hpg_progress"] or 0,
            row["box_progress"] or 0,
        )
        if row.moved("hpg"):
            faction.calibrated = world.turn
        faction.blacked_out = (faction.blacked_out or world.turn) * (row["interdicted"] == "yes")
        gear = Counter[str]()
        for n, name in map(cells.counted, row["equipment"]):
            gear[
                cells.meant("equipment", "equipment", name, GEAR, networks.EQUIPMENT.values())
            ] += n
        faction.equipment = dict(gear)

    def hex(self, row: Row) -> None:
        world, owner = self.world, self.world.factions.get(self._id_of(row, "owner") or "")
        if owner and owner.is_mercenary:
            raise Bad("owner", "A mercenary command can hold no hex.")
        if (place := world.hexes.get(row["code"])) is None:
            place = world.hexes.add(
                Hex(game=world.game, code=row["code"], owner_id=self._id_of(row, "owner"))
            )
            world.owners[place.code] = place.owner_id
        elif row.moved("owner"):
            land.give_hex(world, place, owner)
        place.name, place.nukes = row["name"], row["nukes"] or 0
        if row.moved("elements"):
            self._elements(row, place, owner)
        if row.moved("status"):
            self._status(row, place)

    def _elements(self, row: Row, place: Hex, owner: Faction | None) -> None:
        """Those that are written as they were stay as they are."""
        world, had = self.world, self.world.elements.having("at", place.code)
        wanted = [item for n, item in map(cells.counted, row["elements"]) for _ in range(n)]
        if len(wanted) > MOST_ELEMENTS:
            raise Bad("elements", f"A hex holds {MOST_ELEMENTS} at most.")
        for item in wanted:
            if same := next(
                (it for it in had if fold(exporting.element(world, it)) == fold(item)), None
            ):
                had.remove(same)
            else:
                self._element(item, place, owner)
        for each in had:
            world.elements.remove(each)

    def _element(self, item: str, place: Hex, owner: Faction | None) -> None:
        name, *notes = (it.strip() for it in re.split(r"[()]", item) if it.strip() or not item)
        kind = cells.meant(
            "elements", "element", name, cells.ELEMENT_NAMES, elements.LABELS.values()
        )
        fields: dict[str, object] = {}
        for note in notes:
            if guest := re.fullmatch(r"guest(?: of)?:? (.+)", note, re.IGNORECASE):
                owner = self.faction_called("elements", guest[1])
            elif wait := re.fullmatch(r"(offline|locked)_([0-9]{1,3})", fold(note)):
                fields[f"{wait[1]}_until"] = self.world.turn + int(wait[2]) - 1
            elif fold(note) in ("clan", "inner_sphere"):
                fields["clan"] = fold(note) == "clan"
            else:
                known = "guest FACTION, offline 2, locked 4, Clan and Inner Sphere"
                raise Bad(
                    "elements", f"“{note[:40]}” means nothing in brackets. These do: {known}."
                )
        land.add(self.world, place.code, kind, owner, **fields)

    def _status(self, row: Row, place: Hex) -> None:
        turn, words = self.world.turn, dict[str, str]()
        for item in row["status"]:
            if not (found := STATUS.fullmatch(item)):
                raise Bad("status", f"“{item[:40]}” isn't a status. These are: {STATUSES}.")
            word, *detail = filter(None, found.groups())
            words[word.lower().replace("ized", "ised")] = "".join(detail) or "1"
        place.contested, place.biohazard = "contested" in words, "biohazard" in words
        place.uncharted, place.hpg = "uncharted" in words, "no hpg" not in words
        place.terror_until = turn + int(words.get("terrorised", 0)) - 1
        place.cut_until = turn + int(words.get("cut off", 0)) - 1
        place.cut_since = (place.cut_since or turn) * networks.is_cut(self.world, place)
        blockader = words.get("blockaded")
        place.blockader_id = self.faction_called("status", blockader).pk if blockader else None

    def _parts(self, row: Row) -> dict[str, int]:
        parts, names = Counter[str](), (it.name for it in self.world.tables.formations.values())
        for n, name in map(cells.counted, row["formations"]):
            parts[cells.meant("formations", "formation", name, self._formations, names)] += n
        return dict(+parts)

    def unit(self, row: Row) -> None:
        world, parts = self.world, self._parts(row)
        makeup, is_team = world.tables.makeup(parts), row["arm"] == formations.TEAM
        if not (parts or row["fp"] or is_team):
            raise Bad("formations", "Say what it is made of, or give its fp.")
        whose = {"faction_id": self._id_of(row, "faction"), "at": self.code_in(row, "hex")}
        unit = world.units.get(row["code"]) or world.units.add(
            Unit(game=world.game, code=row["code"], **whose)
        )
        world.units.set(unit, faction_id=whose["faction_id"])
        forces.place(world, [unit], row["hex"])
        unit.name, unit.parts = row["name"], parts
        unit.arm = row["arm"] or (makeup.arm if parts else formations.GROUND)
        unit.base = in_quarters(_exact(row, "fp")) if row["fp"] else makeup.fp() or Decimal(is_team)
        unit.movement = row["movement"] or (
            economy.LFB_MOBILE if is_team else economy.usual_movement(makeup)
        )
        unit.quality, unit.lost = (
            row["quality"] or ("elite" if is_team else "regular"),
            in_quarters(_exact(row, "lost")),
        )
        if unit.lost > (full := forces.full(world, unit)):
            raise Bad("lost", f"It has only {plain(full)} FP to lose.")
        if unit.quality in economy.QUALITIES[-2:] and not is_team:
            raise Bad("quality", "Only special forces are better than Elite.")
        unit.state, unit.cargo = row["state"], row["cargo"]
        unit.nukes, unit.mending = row["nukes"] or 0, row["mending"] or 0
        unit.clandestine, unit.hired = row["clandestine"] == "yes", row["npc_mercenary"] == "yes"
        if row.moved("cargo"):
            unit.clan_cargo = world.factions[unit.faction_id].clan
        if row.moved("operations"):
            unit.fought = [world.turn] * (row["operations"] or 0)

    def character(self, row: Row) -> None:
        world, whose = self.world, self._id_of(row, "faction")
        found = world.characters.get(row["code"]) or world.characters.add(
            Character(game=world.game, code=row["code"], faction_id=whose)
        )
        world.characters.set(found, faction_id=whose, rides="" if row.moved("hex") else found.rides)
        found.name, found.at, found.build = row["name"], self.code_in(row, "hex"), row["build"]
        found.vip, found.dead = row["vip"] == "yes", row["dead"] == "yes"
        found.captor_id = self._id_of(row, "held_by")

    def pact(self, row: Row) -> None:
        maker, other = (self.faction_called(it, row[it]) for it in ("faction", "other"))
        kind = PACTS[row["kind"]]
        needed = {pacts.PAYMENT: "rp", pacts.CONTRACT: "rp", pacts.GUEST: "hex"}.get(kind.name)
        if maker == other:
            raise Bad("other", "A pact is between two factions.")
        if needed and not row[needed]:
            raise Bad(needed, "This kind of pact can't do without it.")
        said = {"faction": other.team.code}
        if needed:
            said[needed] = (
                plain(in_cents(_exact(row, "rp"))) if needed == "rp" else self.code_in(row, "hex")
            )
        if kind.name == pacts.PEERING:
            said["option"] = row["peering"] or "full"
        self.end_pact(row["code"])
        pact = Pact(game=self.world.game, code=row["code"], kind=kind.name, state=Pact.State.AGREED)
        pact.maker_id, pact.other_id, pact.terms = maker.pk, other.pk, said
        pact.text = deals.wording(self.world, kind.name, maker, other, said)
        self.world.pacts.add(pact)

    def end_pact(self, code: str) -> None:
        for each in (it for it in self.world.pacts.all() if it.code == code):
            each.state = Pact.State.OVER
