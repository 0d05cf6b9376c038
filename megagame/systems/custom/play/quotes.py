"""What a seat may be told of an order before it resolves.

Each formula is worked out in full, and its answer is used only if the seat may see all that it
read. So no cost, odds or refusal differs between two games that look the same to that seat, but
for the yes or no of a requirement, which never depends on an amount that could be hunted with.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any, NamedTuple

from megagame.systems.custom.design.orders import Action
from megagame.systems.custom.formulas import odds
from megagame.systems.custom.formulas.board import (
    CARDS,
    EXISTS,
    Board,
    Roller,
    Snag,
    Thing,
    Working,
    in_units,
)
from megagame.systems.custom.formulas.cells import Formula
from megagame.systems.custom.formulas.lexicon import Measure
from megagame.systems.custom.formulas.plainly import plainly
from megagame.systems.custom.play.seeing import Sight, keys_of
from megagame.systems.custom.play.table import rolled

INPUTS = frozenset({"origin", "target", "amount", "text"})
UNSEEN = "You can't do that, for a reason that is hidden from you."


class Bill(NamedTuple):
    payer: Thing
    measure: Measure
    units: int

    def __str__(self) -> str:
        return self.measure.tracker.counted(self.units)


def chain_for(seat: Thing, board: Board) -> list[Thing]:
    return [*filter(None, (seat.side, seat, board.atlas.world))]


def words_for(seat: Thing, inputs: dict[str, Any]) -> dict[str, Any]:
    return {"self": seat, "seat": seat, "team": seat.side, **inputs}


def bills(action: Action, working: Working) -> list[Bill]:
    owed: Counter[tuple[Thing, Measure]] = Counter()
    for amount, measure in action.cost:
        if (payer := next((it for it in working.chain if it.sort in measure.sorts), None)) is None:
            raise Snag(f"{working.words['self']} has no {measure.tracker.label} to pay with.")
        working.read(payer, measure)
        owed[payer, measure] += max(0, in_units(measure, amount.run(working)))
    return [Bill(*whose, units) for whose, units in owed.items() if units]


def shortfall(board: Board, owed: list[Bill]) -> str:
    """A currency with no floor of its own can't be spent below nothing."""
    for each in owed:
        tracker, has = each.measure.tracker, board.units(each.payer, each.measure)
        floor = 0 if tracker.currency and tracker.is_bottomless else tracker.least or 0
        if has - each.units < floor:
            stop = f", and can't go below {tracker.shown(floor)}" if floor else ""
            return f"That costs {each}; {each.payer} has {tracker.shown(has)}{stop}."
    return ""


class Quote:
    def __init__(
        self, board: Board, sight: Sight, seat: Thing, action: Action, inputs: dict[str, Any]
    ) -> None:
        """`inputs` has those that have been chosen so far."""
        self.board, self.sight, self.seat, self.action, self.inputs = (
            board,
            sight,
            seat,
            action,
            inputs,
        )
        self.keys = keys_of(seat)

    def _working(self, **more: Any) -> Working:
        return Working(
            self.board, chain_for(self.seat, self.board), words_for(self.seat, self.inputs | more)
        )

    def _try(self, run: Callable[[Working], Any], working: Working) -> tuple[Any, bool]:
        """What it gives, which is None if it fails, and whether the seat may know that."""
        try:
            found = run(working)
        except (Snag, RecursionError):
            found = None
        return found, self.sight.sees_all(self.keys, working.secrets)

    def _is_ready(self, formula: Formula, *more: str) -> bool:
        return formula.uses & INPUTS <= {*self.inputs, *more}

    def unmet(self, **more: Any) -> Iterator[str]:
        """The requirements that the seat can see aren't met."""
        for each in (it for it in self.action.requires if self._is_ready(it, *more)):
            holds, is_seen = self._try(each.run, working := self._working(**more))
            if is_seen and holds is not None and not holds:
                figures = working.shown(each.source, 0).partition(", with ")[2]
                yield plainly(f"It needs {each.source}{f' ({figures})' if figures else ''}.")

    def why_not(self) -> str:
        """As it is given, leaving its cost aside."""
        if seen := next(self.unmet(), ""):
            return seen
        for each in (it for it in self.action.requires if "amount" not in it.uses):
            holds, _ = self._try(each.run, working := self._working())
            # Who holds what, or where something is, would be found by asking about each in turn.
            is_a_hunt = any(
                what in (CARDS, EXISTS) and not self.sight.sees(self.keys, it, what)
                for it, what in working.secrets
            )
            if holds is not None and not holds and not is_a_hunt:
                return UNSEEN
        return ""

    def choices(self, pick: str) -> list[Thing]:
        known = self.board.atlas.of_sorts(self.action.picks[pick])
        return [each for each in known if self.sight.sees(self.keys, each)]

    def fitting(self, pick: str) -> list[Thing]:
        return [each for each in self.choices(pick) if not any(self.unmet(**{pick: each}))]

    def cost(self) -> list[Bill] | None:
        """None until it can be known. If that is never, it is paid as the order resolves."""
        if not all(self._is_ready(each.amount) for each in self.action.cost):
            return None
        owed, is_seen = self._try(lambda working: bills(self.action, working), self._working())
        return owed if is_seen else None

    def odds(self) -> Fraction | None:
        roll, working = self.action.roll, self._working()
        if not (
            roll
            and roll.test
            and all(map(self._is_ready, filter(None, (roll.total, roll.against))))
        ):
            return None
        secrets = set()

        def succeeds(roller: Roller) -> bool:
            working.roll, working.its = roller, []
            try:
                return rolled(self.action, working)[0]
            finally:
                secrets.update(working.secrets)

        chance, _ = self._try(lambda _: odds.chance(succeeds), working)
        return chance if self.sight.sees_all(self.keys, secrets) else None
