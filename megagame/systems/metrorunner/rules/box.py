"""The components. What is printed on them comes from a pack."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

COLOURS = ("black", "blue", "orange", "purple", "red")
FREELANCE = "freelance"
# In a cost, a cube of any colour.
ANY = "any"

CREDIT, BRUTE_FORCE = "credit", "brute force"
SUPPLY = {**dict.fromkeys(COLOURS, 20), CREDIT: 20, BRUTE_FORCE: 10}
INFLUENCE, NOTORIETY = TRACKS = ("influence", "notoriety")
# These rewards leave the player a choice.
CUBE, CREDIT_OR_CUBES, JOB = CHOICES = ("cube", "credit or cubes", "job")

HACK, ACQUIRE_JOBS = "hack", "acquire_jobs"
CONTACT_AGENTS, COLLECT_ASSETS = "contact_agents", "collect_assets"
LOCATIONS = {
    HACK: "Hack",
    ACQUIRE_JOBS: "Acquire Jobs",
    CONTACT_AGENTS: "Contact Agents",
    COLLECT_ASSETS: "Collect Assets",
}
GAIN, SUBSTITUTE, DISCOUNT = ABILITIES = ("gain", "substitute", "discount")
ALPHA, BETA, TWO_CUBES, THREE_CUBES = "alpha", "beta", "two_cubes", "three_cubes"
UPGRADES = {INFLUENCE: (ALPHA, BETA), NOTORIETY: (TWO_CUBES, THREE_CUBES)}
GOLD, SILVER = TOKENS = ("gold", "silver")

SMALL, LARGE = "small", "large"
SLOTS, JOBS_IN_A_SLOT, OFFER = 3, 3, 4
MOST_JOBS, MOST_CUBES = 5, 10


class Illegal(Exception):
    """The rules don't allow that. It says why."""


class Space(NamedTuple):
    # Two for a border, in clockwise order.
    districts: tuple[str, ...]
    action: str
    # For Collect Assets.
    cube: str


class Board(NamedTuple):
    """A runner board. Its name is its home district's."""

    name: str
    cubes: tuple[str, ...]
    bonuses: tuple[tuple[str, ...], ...]


class Ability(NamedTuple):
    kind: str
    colour: str


class Job(NamedTuple):
    code: str
    name: str
    district: str
    cost: tuple[str, ...]
    rewards: tuple[str, ...]
    # A track's name for each step on it.
    advances: tuple[str, ...]
    ability: Ability | None
    points: int
    starting: bool
    text: str


class Contract(NamedTuple):
    name: str
    spaces: int
    points: int


class Target(NamedTuple):
    """A network card."""

    name: str
    core: tuple[str, str]
    # By upgrade, its node.
    bonus: Mapping[str, str]
    # By "core" and by upgrade.
    rewards: Mapping[str, tuple[str, ...]]
    # Its back: each cube's colour, and the district where it goes.
    places: tuple[tuple[str, str], ...]


class Character(NamedTuple):
    name: str
    manipulation: str
    text: str


class Side(NamedTuple):
    """The left or the right of an A.I. card."""

    actions: tuple[str, ...]
    advances: tuple[str, ...]


class RogueCard(NamedTuple):
    name: str
    moves: tuple[str, ...]
    left: Side
    right: Side


class Track(NamedTuple):
    # By step, from the start space: what a marker there scores.
    points: Sequence[int]
    upgrades: Mapping[str, int]
    # The first step past the end-game line.
    line: int

    @property
    def last(self) -> int:
        return len(self.points) - 1


@dataclass(frozen=True, eq=False)
class Box:
    """Cards are by their codes."""

    loops: Mapping[str, Sequence[Space]]
    tracks: Mapping[str, Track]
    boards: Mapping[str, Board]
    jobs: Mapping[str, Job]
    contracts: Mapping[str, Contract]
    tiles: Sequence[str]
    network: Mapping[str, Target]
    characters: Mapping[str, Character]
    rogue_cards: Mapping[str, RogueCard]

    def loop(self, players: int) -> Sequence[Space]:
        return self.loops[SMALL if players < 4 else LARGE]
