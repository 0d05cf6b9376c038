"""The ways in which a cell can name rows. Its field says which."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import NamedTuple, Protocol


class Renamed(NamedTuple):
    name: str
    # What finds the row now: its name, or its code where that wouldn't.
    reference: str


class Naming(Protocol):
    """Both are handed names in `casefold`."""

    def found(self, text: str, names: Collection[str]) -> list[str]:
        """Those of these names that the cell mentions."""

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        """The cell, once the rows that had these names have been renamed."""


@dataclass(frozen=True)
class Listed:
    """The cell holds nothing but a name or, with a separator, several."""

    separator: str = ""

    def found(self, text: str, names: Collection[str]) -> list[str]:
        return [name for name in self._split(text.casefold()) if name in names]

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        return self.separator.join(
            now.reference if (now := renamed.get(name.casefold())) else name
            for name in self._split(text)
        )

    def _split(self, text: str) -> list[str]:
        return text.split(self.separator) if self.separator else [text]


@dataclass(frozen=True)
class InText:
    """In running text, a name counts only between these two regular expressions."""

    before: str
    after: str

    def found(self, text: str, names: Collection[str]) -> list[str]:
        said = (each["name"].casefold() for each in self._pattern(text, names).finditer(text))
        return [name for name in said if name in names]

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        def reworded(said: re.Match[str]) -> str:
            now = renamed.get(said["name"].casefold())
            return said["before"] + now.name if now else said[0]

        return self._pattern(text, renamed).sub(reworded, text)

    def _pattern(self, text: str, names: Collection[str]) -> re.Pattern[str]:
        folded = text.casefold()
        present = sorted((name for name in names if name in folded), key=len, reverse=True)
        name = "|".join(map(re.escape, present)) or "(?!)"
        return re.compile(f"(?P<before>{self.before})(?P<name>{name})(?={self.after})", re.I)
