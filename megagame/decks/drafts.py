"""One row in a form, which may have been open while others changed the pack."""

from collections.abc import Mapping
from itertools import zip_longest

from megagame.decks.checker import Checker, code_for
from megagame.decks.pack import Choices
from megagame.decks.sheet import BadPack, Base, Cells, Problem, Sheet, fingerprint

# What problems call it, in place of a file.
FORM = "This form"


def _mark(cell: object) -> str:
    """A browser sends back its own line endings."""
    return fingerprint(str(cell).strip().splitlines())


class Draft:
    """The row at `address`, or with None a new one, with whatever has been typed over it."""

    def __init__(
        self,
        sheet: Sheet,
        base: Base,
        address: str | None,
        sent: Mapping[str, object] | None = None,
    ) -> None:
        self.sheet, self.base, self.address = sheet, base, address
        self.stored = self._at(address) or self._changed_from(address)
        self.gone = address is not None and not self.stored
        self.cells: Cells = {name: self.stored.get(name, "") for name in sheet.columns}
        # Sent back with the form, it says what each cell was when the form was opened.
        self.seen = ".".join(map(_mark, self.cells.values()))
        self._removing = "remove" in (sent or {})
        self._theirs: list[str] = []
        self._clashes: list[str] = []
        if sent is not None:
            self._fill(sent)

    def _at(self, address: str | None) -> Cells:
        rows = self.base.get(self.sheet.name, ())
        return next((each for each in rows if self.sheet.address_of(each) == address), {})

    def _changed_from(self, address: str | None) -> Cells:
        """A row with no key has a new address after each change, but keeps its title."""
        title = (address or "").partition(".")[0]
        rows = () if self.sheet.key else self.base.get(self.sheet.name, ())
        same = [each for each in rows if self.sheet.address_of(each).partition(".")[0] == title]
        return same[0] if len(same) == 1 else {}

    def _fill(self, sent: Mapping[str, object]) -> None:
        """A cell that was left alone keeps whatever someone else has put in it since."""
        marks = str(sent.get("seen", "")).split(".")[: len(self.cells)]
        for (name, now), seen in zip_longest(list(self.cells.items()), marks):
            typed = str(sent.get(name, ""))
            if not self.stored:
                self.cells[name] = typed
            elif name != self.sheet.key:
                if theirs := _mark(now) != seen:
                    self._theirs.append(name)
                if _mark(typed) not in (seen, _mark(now)):
                    self.cells[name] = typed
                    self._clashes += [name] if theirs else []

    def change(self) -> tuple[Base, Choices] | None:
        """What to import, if anything. Raises BadPack where someone else's work is in the way."""
        if problems := self._in_the_way():
            raise BadPack(problems)
        name, own = self.sheet.name, [self.sheet.address_of(self.stored)] if self.stored else []
        if self._removing:
            return ({}, Choices(remove={name: own})) if own else None
        replaced = [] if self.sheet.key else own
        return {name: [self.cells]}, Choices({"": name}, remove={name: replaced}, overrule=True)

    def _in_the_way(self) -> list[Problem]:
        sheet = self.sheet
        if self._removing:
            return [self._changed(name, "Remove it again to go ahead.") for name in self._theirs]
        if self.gone:
            what = "removed" if sheet.key else "changed or removed"
            message = f"Someone {what} this while you had it open. Save again to add it as new."
            return [Problem(sheet.label, 0, "", message)]
        if sheet.key == "code" and not self.stored and not str(self.cells["code"]).strip():
            # Or it would be taken for any row that has its name.
            self.cells["code"] = code_for(sheet.title_of(self.cells))
        if sheet.key and not self.stored and self._at(key := Checker(sheet).key(self.cells)):
            return [Problem(FORM, 0, sheet.key, f"There is already a “{key}”.")]
        return [self._changed(name, "Save again to overwrite that.") for name in self._clashes]

    def _changed(self, column: str, advice: str) -> Problem:
        now = f"“{self.stored[column]}”" if column in self.stored else "blank"
        return Problem(FORM, 0, column, f"Someone changed this to {now} just now. {advice}")
