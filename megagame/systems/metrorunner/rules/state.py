"""Where everything is. It holds only what JSON holds, and names cards by their codes."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from megagame.systems.metrorunner.rules.box import COLOURS, SLOTS, SUPPLY


@dataclass
class Runner:
    colour: str
    character: str
    space: int
    hand: list[str]
    # Cubes by colour, credits and brute force tokens.
    stock: dict[str, int] = field(default_factory=lambda: dict.fromkeys(SUPPLY, 0))
    slots: list[list[str]] = field(default_factory=lambda: [[] for _ in range(SLOTS)])
    # By track, its marker's step.
    markers: dict[str, int] = field(default_factory=dict)

    @property
    def cubes(self) -> list[str]:
        return [colour for colour in COLOURS for _ in range(self.stock[colour])]

    @property
    def completed(self) -> list[str]:
        return [code for slot in self.slots for code in slot]


@dataclass
class Turn:
    """What the player whose turn it is has done so far."""

    moved: bool = False
    actions: list[str] = field(default_factory=list)
    boosts: list[str] = field(default_factory=list)
    # What is still to come of this action, in order. The first is waiting for a choice.
    owed: list[str] = field(default_factory=list)
    # The jobs whose abilities can't trigger now.
    spent: list[str] = field(default_factory=list)
    # One job card has been drawn, and another is to come.
    drawing: bool = False
    # A network card has been cycled, so this action is a hack.
    cycled: bool = False


@dataclass
class Rogue:
    """The A.I. of a solo game."""

    tokens: dict[str, int]
    markers: dict[str, int]
    deck: list[str]
    # Its last card is the one being resolved, or the one that last was.
    played: list[str] = field(default_factory=list)
    # That card's steps still to come, and those so far in words.
    steps: list[str] = field(default_factory=list)
    done: list[str] = field(default_factory=list)
    side: str = ""


@dataclass
class State:
    runners: list[Runner]
    supply: dict[str, int]
    # By district, the cubes on its resource space.
    resources: dict[str, list[str]]
    # Decks have their top card first. A gap in the offer is "".
    deck: list[str]
    offer: list[str]
    # Starting jobs that nobody has.
    boxed: list[str]
    stacks: list[list[str]]
    hacked: list[str]
    tiles: list[str]
    # By contract, its tokens' colours.
    contracts: dict[str, list[str]]
    rogue: Rogue | None = None
    turn: Turn = field(default_factory=Turn)
    # What has triggered the end, if anything has.
    ending: str = ""
    shuffles: int = 0

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "State":
        """From what `dataclasses.asdict` gave, which is left as it is."""
        fields = deepcopy(dict(stored))
        fields["runners"] = [Runner(**each) for each in fields["runners"]]
        fields["rogue"] = fields["rogue"] and Rogue(**fields["rogue"])
        fields["turn"] = Turn(**fields["turn"])
        return cls(**fields)

    def runner(self, colour: str) -> Runner:
        return next(each for each in self.runners if each.colour == colour)

    def occupied(self, but_by: Runner | None = None) -> set[int]:
        figures = {each.space for each in self.runners if each is not but_by}
        return figures | {*(self.rogue.tokens.values() if self.rogue else ())}

    def jobs(self) -> Iterator[str]:
        yield from (*self.deck, *filter(None, self.offer), *self.boxed)
        for each in self.runners:
            yield from (*each.hand, *each.completed)
