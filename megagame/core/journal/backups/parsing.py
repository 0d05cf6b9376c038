"""JSON read a value at a time, so that no file can take more memory than it is allowed."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from io import StringIO
from json.encoder import encode_basestring_ascii as quoted
from typing import IO, Any

import ijson

from megagame.core.journal.backups.format import MB, MOST_UNPACKED, BadBackup

CHUNK = MB // 4
MOST_NESTING, MOST_COLUMNS = 40, 1000
MOST_BYTES, MOST_VALUES = 64 * MB, 6_000_000
OPENING, CLOSING = {"start_map": "{", "start_array": "["}, {"end_map": "}", "end_array": "]"}
WORDS = {None: "null", True: "true", False: "false"}


class Nested(str):
    """A list or an object, still as JSON. Built, it could take forty times the memory."""


@dataclass
class Allowance:
    """For what may have to be in memory together. Built, a value takes up to 100 bytes."""

    what: str
    share: float = 1
    longest_string: int = MB
    size: int = 0
    values: int = 0

    def spend(self, size: int = 0, values: int = 0) -> None:
        self.size += size
        self.values += values
        if self.size > MOST_BYTES * self.share or self.values > MOST_VALUES * self.share:
            raise self.too_large()

    def too_large(self) -> BadBackup:
        return BadBackup(f"{self.what} in that backup is too large to restore.")


class Parser:
    """Raises ValueError or ijson's JSONError where the file isn't of the shape asked for."""

    def __init__(self, stream: IO[bytes], allowance: Allowance) -> None:
        self.allowance, self.bytes_read, self._stream = allowance, 0, stream
        self._held: tuple[str, Any] | None = None
        self._unparsed = 0
        self._events = ijson.basic_parse(self, buf_size=CHUNK, use_float=True)

    def read(self, size: int) -> bytes:
        """ijson calls this, so even a string that never ends is stopped."""
        if self._unparsed > self.allowance.longest_string:
            raise self.allowance.too_large()
        data = self._stream.read(size)
        self._unparsed += len(data)
        self.bytes_read += len(data)
        if self.bytes_read > MOST_UNPACKED:
            raise BadBackup(f"A backup may be at most {MOST_UNPACKED // MB} MB, unpacked.")
        self.allowance.spend(size=len(data))
        return data

    def members(self) -> Iterator[str]:
        """Step through an object's keys. The caller reads each one's value."""
        self._expect("start_map")
        while (event := self._next())[0] != "end_map":
            yield event[1]

    def items(self) -> Iterator[None]:
        """Step through a list. The caller reads each item."""
        self._expect("start_array")
        while (event := self._next())[0] != "end_array":
            self._held = event
            yield

    def value(self) -> Any:
        cell = self.cell()
        return json.loads(cell) if isinstance(cell, Nested) else cell

    def cell(self) -> Any:
        """A plain value, or else `Nested`."""
        kind, value = self._next()
        return self._nested(kind) if kind in OPENING else value

    def cells(self) -> list[Any]:
        """A list of them. Nearly all of a file goes through here and `_nested`."""
        self._expect("start_array")
        cells: list[Any] = []
        for kind, value in self._events:
            self._unparsed = 0
            if kind == "end_array":
                break
            if len(cells) == MOST_COLUMNS:
                raise ValueError("It has too many columns.")
            cells.append(self._nested(kind) if kind in OPENING else value)
        self.allowance.spend(values=len(cells) + 1)
        return cells

    def _nested(self, opening: str) -> Nested:
        text, depth, comma, values = StringIO(), 1, "", 0
        size = text.write(OPENING[opening])
        for kind, value in self._events:
            self._unparsed, values = 0, values + 1
            if kind == "map_key":
                piece, comma = f"{comma}{quoted(value)}: ", ""
            elif kind == "string":
                piece, comma = comma + quoted(value), ", "
            elif kind in CLOSING:
                piece, comma, depth = CLOSING[kind], ", ", depth - 1
            elif kind in OPENING:
                piece, comma, depth = comma + OPENING[kind], "", depth + 1
            else:
                piece, comma = comma + (repr(value) if kind == "number" else WORDS[value]), ", "
            size += text.write(piece)
            if not 0 < depth <= MOST_NESTING or size > MOST_BYTES or values > MOST_VALUES:
                break
        self.allowance.spend(values=values)
        # Only a file that isn't ours has text that grows when it is escaped.
        if size > MOST_BYTES:
            raise self.allowance.too_large()
        if depth:
            raise ValueError("It is nested too deeply.")
        return Nested(text.getvalue())

    def finish(self) -> None:
        """Read to the end, which is where a zip's checksum is checked."""
        if next(self._events, None):
            raise ValueError("There is more after its end.")

    def _next(self) -> tuple[str, Any]:
        if event := self._held:
            self._held = None
        else:
            event, self._unparsed = next(self._events), 0
            self.allowance.spend(values=1)
        return event

    def _expect(self, kind: str) -> None:
        if self._next()[0] != kind:
            raise ValueError(f"Expected {kind}.")
