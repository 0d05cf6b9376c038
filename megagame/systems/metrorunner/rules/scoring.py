"""The score pad."""

from collections import Counter
from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from megagame.systems.metrorunner.rules.box import FREELANCE, INFLUENCE, NOTORIETY, Box
from megagame.systems.metrorunner.rules.state import Runner, State

# The districts of each slot's jobs; and each contract's tokens and points.
Slots = Sequence[Sequence[str]]
Contracts = Sequence[tuple[Sequence[str], int]]

MAJORITY, SHARED_MAJORITY, LEFTOVERS_FOR_A_POINT = 5, 2, 5
# From the top, the least score for each.
RANKS = {
    76: "Prime Runner",
    71: "Alpha Replicant",
    66: "Synth Scanner",
    61: "L33t Sysop",
    51: "Shadow User",
    41: "Dystopian Noob",
    0: "Corporate Punk",
}
TIE_BREAKS = ("steps of influence", "steps of notoriety", "completed jobs")


def lacking(slot: Sequence[str], tokens: Sequence[str]) -> int:
    """How many more jobs this slot needs for that contract."""
    return max(0, (Counter(tokens) - Counter(slot)).total() - slot.count(FREELANCE))


def best_assignment(slots: Slots, contracts: Contracts) -> dict[int, int]:
    """By slot, the contract that it fulfils."""
    fits = [[not lacking(slot, tokens) for tokens, _ in contracts] for slot in slots]
    ways = (
        {slot: it for slot, it in enumerate(order) if it < len(contracts) and fits[slot][it]}
        for order in permutations(range(max(len(slots), len(contracts))), len(slots))
    )
    return max(ways, key=lambda way: sum(contracts[each][1] for each in way.values()))


def contract_points(slots: Slots, contracts: Contracts) -> int:
    return sum(contracts[each][1] for each in best_assignment(slots, contracts).values())


def majority_points(home_jobs: Sequence[int]) -> list[int]:
    most = max(home_jobs)
    prize = MAJORITY if home_jobs.count(most) == 1 else SHARED_MAJORITY
    return [prize if 0 < each == most else 0 for each in home_jobs]


def rank(points: int) -> str:
    return next(name for least, name in RANKS.items() if points >= least)


class Score(NamedTuple):
    colour: str
    # By line of the pad.
    points: dict[str, int]
    # By slot, the code of the contract that it fulfils.
    contracts: dict[int, str]
    # One for each of TIE_BREAKS.
    ties: tuple[int, ...]

    @property
    def total(self) -> int:
        return sum(self.points.values())

    @property
    def standing(self) -> tuple[int, ...]:
        return self.total, *self.ties


def slots_of(box: Box, runner: Runner) -> Slots:
    return [[box.jobs[code].district for code in slot] for slot in runner.slots]


def contracts_of(box: Box, state: State) -> Contracts:
    return [(state.contracts[code], each.points) for code, each in box.contracts.items()]


def home_jobs(box: Box, runner: Runner) -> int:
    return sum(box.jobs[code].district == runner.colour for code in runner.completed)


def scores(box: Box, state: State) -> list[Score]:
    """The best first."""
    homes, contracts = [home_jobs(box, each) for each in state.runners], contracts_of(box, state)
    line, for_home = ("Home jobs", homes) if state.rogue else ("Majority", majority_points(homes))
    pad = []
    for runner, home in zip(state.runners, for_home, strict=True):
        assigned = best_assignment(slots_of(box, runner), contracts)
        points = {
            "Jobs": sum(box.jobs[code].points for code in runner.completed),
            "Contracts": sum(contracts[each][1] for each in assigned.values()),
            **{name.title(): it.points[runner.markers[name]] for name, it in box.tracks.items()},
            line: home,
            "Leftovers": (sum(runner.stock.values()) + len(runner.hand)) // LEFTOVERS_FOR_A_POINT,
        }
        codes = {slot: [*box.contracts][each] for slot, each in assigned.items()}
        ties = runner.markers[INFLUENCE], runner.markers[NOTORIETY], len(runner.completed)
        pad.append(Score(runner.colour, points, codes, ties))
    return sorted(pad, key=lambda each: each.standing, reverse=True)


def winners(pad: Sequence[Score]) -> list[Score]:
    return [each for each in pad if each.standing == pad[0].standing]


def tie_break(pad: Sequence[Score]) -> str:
    """What parted the winners from the next best, if points didn't."""
    beaten = pad[len(winners(pad)) :]
    if not beaten or beaten[0].total < pad[0].total:
        return ""
    compared = zip(TIE_BREAKS, pad[0].ties, beaten[0].ties, strict=True)
    return next(name for name, first, second in compared if first != second)
