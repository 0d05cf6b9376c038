"""What units are made of: the Force Point tables, and some craft, of which the text lists none."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from megagame.systems.fan_council.rules.numbers import ZERO, in_quarters, total

GROUND, MARINE, AERO, TEAM = "ground", "marine", "aero", "special_forces"
FIGHTERS, DROPSHIP, JUMPSHIP, WARSHIP = "fighters", "dropship", "jumpship", "warship"
SHUTTLE, STATION = "shuttle", "station"
KINDS = (GROUND, MARINE, FIGHTERS, SHUTTLE, DROPSHIP, JUMPSHIP, WARSHIP, STATION)
LARGE = (DROPSHIP, JUMPSHIP, WARSHIP, STATION)
INTRODUCTORY, STANDARD, CLAN = "introductory", "standard", "clan"


class Formation(NamedTuple):
    name: str
    kind: str
    tech: str
    fp: Decimal
    # For a mercenary's overhead. With none, a ship's is worked out from its FP.
    weight: Decimal | None = None
    collars: int = 0
    # A Special WarShip.
    special: bool = False
    # The shipyard that it carries, as the FP that this adds to its cost.
    yard: Decimal = ZERO
    # The companies that it can carry for a mercenary.
    berths: int = 0
    # It can be built only by a faction that has its design.
    secret: bool = False

    @classmethod
    def read(cls, cells: Mapping[str, Any]) -> "Formation":
        """From its row of a pack."""
        return cls(
            *(cells["name"], cells["kind"], cells.get("tech", STANDARD), Decimal(cells["fp"])),
            weight=Decimal(cells["weight"]) if "weight" in cells else None,
            collars=cells.get("collars", 0),
            special=cells.get("special") == "yes",
            yard=Decimal(cells.get("yard", 0)),
            berths=cells.get("berths", 0),
            secret=cells.get("secret") == "yes",
        )


class Makeup(NamedTuple):
    """What a unit's formations come to."""

    parts: tuple[tuple[Formation, int], ...]

    def fp(self, *kinds: str) -> Decimal:
        return in_quarters(total(it.fp * n for it, n in self.parts if it.kind in (kinds or KINDS)))

    def count(self, *kinds: str) -> int:
        return sum(n for it, n in self.parts if it.kind in kinds)

    def sum(self, column: str) -> Decimal:
        return total(getattr(it, column) * n for it, n in self.parts)

    @property
    def arm(self) -> str:
        kinds = {it.kind for it, _ in self.parts}
        return GROUND if GROUND in kinds else MARINE if kinds == {MARINE} else AERO

    @property
    def is_clan(self) -> bool:
        return any(it.tech == CLAN for it, _ in self.parts)

    def __str__(self) -> str:
        return "; ".join(f"{n} x {it.name}" for it, n in self.parts)


WEIGHTS = ("Light", "Medium", "Heavy", "Assault")
# By technology: armour companies, armour stars and 'Mechs, from light to assault.
FORCE_POINTS = {
    INTRODUCTORY: (".25 .25 .5 .75", ".25 .25 .5 .75", ".5 .75 1 1.25"),
    STANDARD: (".5 .5 .75 1", ".25 .5 .75 1", ".75 1 1.25 1.5"),
    CLAN: (".5 1 1.25 1.5", ".5 .75 1 1.25", "1 1.5 1.75 2"),
}
# The text prices these by the pair.
PAIRS = {("Company", INTRODUCTORY), ("Company", STANDARD), ("Star", INTRODUCTORY)}
# Name, kind, technology, FP and upkeep weight.
TROOPS = (
    ("Infantry Company", GROUND, INTRODUCTORY, "0", "0"),
    ("Infantry Binary", GROUND, INTRODUCTORY, "0", "0"),
    ("Marine Infantry Company", MARINE, INTRODUCTORY, ".25", "0"),
    ("Marine Infantry Binary", MARINE, INTRODUCTORY, ".25", "0"),
    ("Marine Infantry Company", MARINE, CLAN, ".5", "0"),
    ("Battle Armor Company Pair", GROUND, STANDARD, ".25", ".5"),
    ("Battle Armor Binary Pair", GROUND, STANDARD, ".25", ".5"),
    ("Battle Armor Company", GROUND, CLAN, ".25", ".25"),
    ("Battle Armor Binary", GROUND, CLAN, ".25", ".25"),
    ("Marine Battle Armor Company", MARINE, STANDARD, ".5", ".25"),
    ("Marine Battle Armor Binary", MARINE, STANDARD, ".5", ".25"),
    ("Marine Battle Armor Company", MARINE, CLAN, "1", ".25"),
    ("Marine Battle Armor Binary", MARINE, CLAN, "1", ".25"),
    ("ProtoMech Binary", GROUND, CLAN, ".75", ".25"),
)
CRAFT = (
    Formation("Battle Taxi", SHUTTLE, STANDARD, ZERO, Decimal(".25")),
    Formation("Troop DropShip", DROPSHIP, STANDARD, Decimal(".25"), berths=3),
    Formation("Assault DropShip", DROPSHIP, STANDARD, Decimal(".75")),
    Formation("JumpShip", JUMPSHIP, STANDARD, Decimal(".25")),
    Formation("Corvette", WARSHIP, STANDARD, Decimal(2)),
    Formation("Destroyer", WARSHIP, STANDARD, Decimal(4), collars=2),
    Formation("Cruiser", WARSHIP, STANDARD, Decimal(7), collars=4),
    Formation("Battleship", WARSHIP, STANDARD, Decimal(12), collars=6, secret=True),
    Formation("Special WarShip", WARSHIP, CLAN, Decimal(14), collars=8, special=True, secret=True),
    Formation("Newgrange Yardship", WARSHIP, CLAN, Decimal(3), yard=Decimal(48)),
    Formation("Faslane Yardship", WARSHIP, CLAN, Decimal(2), yard=Decimal(24), secret=True),
    Formation("Battle Station", STATION, STANDARD, Decimal(5), ZERO),
)


def _named(name: str, kind: str, tech: str, fp: Decimal, weight: Decimal) -> Formation:
    mark = {INTRODUCTORY: " (intro)", STANDARD: "", CLAN: " (Clan)"}[tech]
    return Formation(name + mark, kind, tech, fp, weight)


def _of_the_text() -> Iterator[Formation]:
    for tech, rows in FORCE_POINTS.items():
        companies, stars, mechs = ([*map(Decimal, each.split())] for each in rows)
        for step, size in enumerate(WEIGHTS):
            weight = Decimal(step) / 4
            for body, fp in (("Company", companies[step]), ("Star", stars[step])):
                pair = " Pair" if not step and (body, tech) in PAIRS else ""
                yield _named(f"{size} Armor {body}{pair}", GROUND, tech, fp, weight)
            weight += Decimal(".75")
            for body in ("Company", "Binary"):
                yield _named(f"{size} Mech {body}", GROUND, tech, mechs[step], weight)
                yield _named(f"Marine {size} Mech {body}", MARINE, tech, mechs[step] / 2, weight)
            yield _named(f"{size} Fighter Squadron", FIGHTERS, tech, mechs[step], weight)
    for name, kind, tech, fp_text, weight_text in TROOPS:
        yield _named(name, kind, tech, Decimal(fp_text), Decimal(weight_text))


FORMATIONS: Mapping[str, Formation] = {it.name.upper(): it for it in (*_of_the_text(), *CRAFT)}
