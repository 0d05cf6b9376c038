"""A whole workbook, read."""

from dataclasses import dataclass

from megagame.core.kit.part import Part
from megagame.core.kit.sheets import Base
from megagame.systems.custom import sheets
from megagame.systems.custom.design import cast, orders, phases, places, rules, trackers, votes
from megagame.systems.custom.design.rows import Workbook
from megagame.systems.custom.formulas.lexicon import Named, family


class Design:
    """It can be made of any rows at all. Those with `flaws` are left out or half read."""

    def __init__(self, rows: Base) -> None:
        book = Workbook(rows)
        self.timetable = phases.read(book)
        self.cast = cast.read(book)
        self.lexicon = self.cast.lexicon
        self.tallies = trackers.read(book, self.cast)
        self._starts = trackers.starts(self.cast, self.tallies)
        self.map = places.read(self.cast)
        self.rules = rules.read(book, self.cast, self.timetable)
        self.orders = orders.read_orders(book, self.cast, self.timetable)
        self.cards = orders.read_cards(book, self.cast, self.timetable)
        self.bodies = votes.read(book, self.cast, self.timetable)
        self.rows_of_orders = {line["code"]: line for line in book[sheets.ORDERS]}
        self.rows_of_cards = {line["code"]: line for line in book[sheets.CARDS]}
        self.flaws = book.flaws
        self.rows = {(family(it.sort), it.code): line for it, line in self.cast.lines.items()}

    def starts_of(self, named: Named) -> dict[str, int]:
        """Each number that it has in the ledger, as that starts."""
        own = self._starts.get((family(named.sort), named.code), {})
        return {
            name: own.get(name, each.start)
            for name, each in self.tallies.items()
            if named.sort in each.measure.sorts and not each.measure.tracker.formula
        }

    def body_with(self, deck: str) -> votes.Body | None:
        """The one whose motions that deck is."""
        return next((each for each in self.bodies.values() if each.deck == deck), None)

    def cell(self, of: str, code: str, column: str) -> str:
        """Of a team's, seat's or place's row, if it still has one. `of` is its family."""
        return line[column] if (line := self.rows.get((of, code))) else ""


@dataclass(kw_only=True, eq=False)
class Terms(Part):
    design: Design
