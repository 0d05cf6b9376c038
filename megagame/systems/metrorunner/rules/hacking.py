"""One attempt at a network card: its steps, what they cost, and what they connect."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from megagame.systems.metrorunner.rules import grid, solver
from megagame.systems.metrorunner.rules.box import Illegal, Target
from megagame.systems.metrorunner.rules.grid import FORCED, SKULL, Tiles
from megagame.systems.metrorunner.rules.manipulations import ANYONES, OWN, own

CORE = "core"
FREE, MOST_STEPS, HINT_DEPTH = 2, 30, 3
FORCING = {f"force {place + 1}": place for place in range(9)}


@dataclass
class Attempt:
    tiles: Tiles
    talent: str
    steps: list[str] = field(default_factory=list)
    # Each step in words.
    said: list[str] = field(default_factory=list)

    @property
    def forced(self) -> bool:
        return any(each in FORCING for each in self.steps)

    @property
    def talent_left(self) -> str:
        return "" if any(each.startswith(OWN) for each in self.steps) else self.talent

    @property
    def manipulations(self) -> int:
        return len(self.steps) - self.forced

    @property
    def cost(self) -> int:
        return max(0, self.manipulations - FREE)

    def take(self, step: str) -> None:
        if len(self.steps) >= MOST_STEPS:
            raise Illegal(f"A hack may have {MOST_STEPS} steps.")
        if step in FORCING:
            self._force(FORCING[step])
        elif manipulation := ANYONES.get(step) or own(self.talent_left).get(step):
            self.tiles = manipulation(self.tiles)
            self.said.append(manipulation.label)
        elif step in own(self.talent):
            raise Illegal("Your character’s manipulation can be used once in a hack.")
        else:
            raise Illegal(f"“{step}” isn't a manipulation that you can make.")
        self.steps.append(step)

    def _force(self, place: int) -> None:
        if self.forced:
            raise Illegal("Only one brute force token may be placed in a hack.")
        if self.tiles[place] == SKULL:
            raise Illegal("Brute force has no effect on the skull.")
        self.tiles = grid.forcing(self.tiles, place)
        self.said.append(f"Brute force on tile {place + 1}")

    @property
    def left_behind(self) -> list[str]:
        return [each.removeprefix(FORCED) for each in self.tiles]


def completed(tiles: Sequence[str], card: Target, upgrades: Collection[str]) -> tuple[str, ...]:
    """The core hack, and then the bonus hacks that join it. Or none."""
    start, end = card.core
    if end not in (reached := grid.trace(tiles, start).ports):
        return ()
    return CORE, *(it for it, node in card.bonus.items() if it in upgrades and node in reached)


@lru_cache(maxsize=32)
def _within(tiles: Tiles, depth: int, talent: str) -> list[tuple[Tiles, solver.Steps]]:
    return list(solver.arrangements(tiles, depth, talent))


def solutions(
    tiles: Tiles, talent: str, card: Target, upgrades: Collection[str], depth: int = HINT_DEPTH
) -> dict[tuple[str, ...], solver.Steps]:
    """The fewest steps to each result that can be had."""
    found: dict[tuple[str, ...], solver.Steps] = {}
    results = 2 ** sum(each in upgrades for each in card.bonus)
    search = _within if depth <= FREE else solver.arrangements
    for after, steps in search(tiles, depth, talent):
        if hacks := completed(after, card, upgrades):
            found.setdefault(hacks, steps)
            if len(found) == results:
                break
    return found


def by_brute_force(
    tiles: Tiles, talent: str, card: Target, upgrades: Collection[str]
) -> dict[tuple[str, ...], solver.Steps]:
    """As `solutions`, placing the token first and paying no cube."""
    ways = (
        (hacks, (force, *steps))
        for force, place in FORCING.items()
        if tiles[place] != SKULL
        for hacks, steps in solutions(
            grid.forcing(tiles, place), talent, card, upgrades, FREE
        ).items()
    )
    return dict(sorted(ways, key=lambda each: -len(each[1])))
