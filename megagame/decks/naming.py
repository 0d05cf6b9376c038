"""The ways in which a cell can name rows. Its field says which."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple, Protocol
from unicodedata import normalize

# Spreadsheets and phones curl these as they are typed, but not always.
ALIKE = {"'": "'’‘ʼ`´", '"': '"“”„', "-": "-‐‑–—"}  # noqa: RUF001
_STRAIGHT = {ord(each): plain for plain, kinds in ALIKE.items() for each in kinds}
# A name in a list may have this many commas.
MOST_JOINTS = 6


def name_key(name: str) -> str:
    """Equal for two spellings of one name."""
    return normalize("NFC", name).casefold().translate(_STRAIGHT)


def keys_of(row: Mapping[str, object]) -> set[str]:
    """All that may name a row: its code, its name, and that without an ending in brackets."""
    code, name = (name_key(str(row.get(column, ""))) for column in ("code", "name"))
    return {code, name, re.sub(r" ?\([^()]*\)$", "", name)} - {""}


def first_name(text: str, is_name: Callable[[str], object], joint: str) -> tuple[str, str, str]:
    """Part a list at its first joint that isn't inside a name: before it, it, and after it."""
    joints = [*islice(re.finditer(joint, text), MOST_JOINTS + 1)]
    cuts = [*((text[: at.start()], at[0], text[at.end() :]) for at in joints), (text, "", "")]
    return next((cut for cut in cuts[:0:-1] if is_name(cut[0])), cuts[0])


def split_names(text: str, is_name: Callable[[str], object]) -> Iterator[str]:
    while text:
        name, _, text = first_name(text, is_name, " *, *")
        yield from filter(None, [name])


class Renamed(NamedTuple):
    name: str
    # What finds the row now: its name, or its code where that wouldn't.
    reference: str


class Naming(Protocol):
    """Both are handed names as `name_key` gives them."""

    def found(self, text: str, names: Collection[str]) -> list[str]:
        """Those of these names that the cell mentions."""

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        """The cell, once the rows that had these names have been renamed."""


@dataclass(frozen=True)
class Listed:
    """The cell holds nothing but a name or, with a separator, several."""

    separator: str = ""

    def found(self, text: str, names: Collection[str]) -> list[str]:
        return [name for name in self._split(name_key(text)) if name in names]

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        return self.separator.join(
            now.reference if (now := renamed.get(name_key(name))) else name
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
        said = (name_key(each["name"]) for each in self._pattern(text, names).finditer(text))
        return [name for name in said if name in names]

    def followed(self, text: str, renamed: Mapping[str, Renamed]) -> str:
        def reworded(said: re.Match[str]) -> str:
            now = renamed.get(name_key(said["name"]))
            return said["before"] + now.name if now else said[0]

        return self._pattern(text, renamed).sub(reworded, text)

    def _pattern(self, text: str, names: Collection[str]) -> re.Pattern[str]:
        folded = name_key(text)
        present = sorted((name for name in names if name in folded), key=len, reverse=True)
        name = "|".join(map(_any_spelling, present)) or "(?!)"
        return re.compile(f"(?P<before>{self.before})(?P<name>{name})(?={self.after})", re.I)


def _any_spelling(key: str) -> str:
    return "".join(f"[{ALIKE[each]}]" if each in ALIKE else re.escape(each) for each in key)
