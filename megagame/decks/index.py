from collections.abc import Iterable
from typing import Generic, TypeVar

from megagame.decks.cells import did_you_mean
from megagame.decks.naming import name_key
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import MOST_PROBLEMS_SHOWN, Row

T = TypeVar("T")


class Index(Generic[T]):
    """Finds what a cell refers to, by code or by name."""

    def __init__(self, pack: CheckedPack, what: str, things: Iterable[tuple[str, str, T]]) -> None:
        self.pack, self.what = pack, what
        self.codes: dict[str, list[T]] = {}
        self.names: dict[str, list[T]] = {}
        self.spellings: list[str] = []
        self.hints = MOST_PROBLEMS_SHOWN
        for code, name, thing in things:
            self.codes.setdefault(name_key(code), []).append(thing)
            self.names.setdefault(name_key(name), []).append(thing)
            self.spellings += [code, name]

    def get(self, typed: str) -> T | None:
        keys = (key := name_key(typed), key.removesuffix("."))
        found = next(filter(None, (self.codes.get(it) or self.names.get(it) for it in keys)), [])
        return found[0] if len(found) == 1 else None

    def find(self, row: Row, column: str, typed: str | None = None) -> T | None:
        typed = typed or row[column]
        if (found := self.get(typed)) is not None:
            return found
        if name_key(typed) in self.codes:
            message = f"More than one has the code “{typed}”. Use its name."
        elif name_key(typed) in self.names:
            message = f"More than one is called “{typed}”. Use its code."
        else:
            # Looking for a near miss is slow, so only the first few get one.
            self.hints -= 1
            hint = did_you_mean(typed, self.spellings) if self.hints >= 0 else ""
            message = f"There is no {self.what} “{typed[:40]}”.{hint}"
        self.pack.unresolved(row, column, typed, message)
        return None
