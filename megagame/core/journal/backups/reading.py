"""Reading and checking a whole backup before the database is locked. Its rows wait on disk."""

import json
import pickle
import re
import zlib
from base64 import b64decode
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import IO, Any
from zipfile import BadZipFile

from django.core.exceptions import ValidationError
from django.db import DEFAULT_DB_ALIAS, connections, models
from ijson.common import JSONError

from megagame.core.journal.backups import opening
from megagame.core.journal.backups.format import FILES, HISTORY, MB, BadBackup, fields_of, tables
from megagame.core.journal.backups.parsing import Allowance, Nested, Parser
from megagame.core.journal.upgrades import FORMAT, label_now
from megagame.core.kit.registry import all_systems
from megagame.core.models import Game, Pass
from megagame.decks.files import MOST_BYTES as LARGEST_FILE

MOST_GAMES, MOST_ROWS = 1000, 2_000_000
ROWS_AT_ONCE = 1000
DAMAGE = (
    ArithmeticError,
    BadZipFile,
    EOFError,
    LookupError,
    OSError,
    RuntimeError,
    TypeError,
    ValidationError,
    ValueError,
    JSONError,
    zlib.error,
)

# By the kind of field, the type of value that a database takes as it is.
READY = {
    **dict.fromkeys(("CharField", "TextField", "ForeignKey"), str),
    **dict.fromkeys(("IntegerField", "PositiveIntegerField", "BigIntegerField"), int),
    "BooleanField": bool,
}

ModelClass = type[models.Model]
Rows = list[list[Any]]


@dataclass
class Dumped:
    game: Game
    organiser: str | None = None
    passes: list[Pass] = field(default_factory=list)
    # Where each batch of its rows starts in the spool.
    batches: list[tuple[ModelClass, int]] = field(default_factory=list)


class Backup:
    """`spool` is an empty file of our own, and must stay open for as long as this is used."""

    def __init__(self, file: IO[bytes], spool: IO[bytes]) -> None:
        self.games: list[Dumped] = []
        self._spool, self._rows = spool, 0
        self._outline = Allowance("The list of games", share=0.25)
        try:
            with opening.unpacked(file) as stream:
                self._json = Parser(stream, self._outline)
                self.format, self.at = self._read()
        except DAMAGE:
            raise BadBackup(
                "That file is damaged, or isn't a backup. Nothing was changed."
            ) from None

    def batches(self, dumped: Dumped) -> Iterator[tuple[ModelClass, Rows]]:
        """Each row is ready for the database, with a value for each of `fields_of` its table."""
        for model, place in dumped.batches:
            self._spool.seek(place)
            yield model, pickle.load(self._spool)

    def _read(self) -> tuple[int, int]:
        facts = {}
        for key in self._json.members():
            if key == "games":
                for _ in self._json.items():
                    self._read_game()
                continue
            facts[key] = self._json.value()
            if key == "format" and facts[key] > FORMAT:
                raise BadBackup(
                    f"That backup is in format {int(facts[key])}. Upgrade megagame to restore it."
                )
        self._json.finish()
        if facts.keys() != {"format", "at"} or not 0 <= int(facts["at"]) < 10**14:
            raise ValueError
        if len({each.game.pk for each in self.games}) < len(self.games):
            raise ValueError
        if facts["format"] not in range(1, FORMAT + 1):
            raise ValueError
        return int(facts["format"]), int(facts["at"])

    def _read_game(self) -> None:
        if len(self.games) == MOST_GAMES:
            raise BadBackup(f"A backup may hold at most {MOST_GAMES:,} games.")
        # Less than an entry may have: this is built in full as soon as a page is drawn.
        dumped, state = Dumped(Game(pk="")), Allowance("A game", share=0.6)
        for key in self._json.members():
            if key == "game":
                dumped.game = Game(**self._json.value())
            elif key == "organiser":
                dumped.organiser = self._json.value()
            elif key == "tables":
                for label in self._json.members():
                    self._read_table(dumped, label, state)
            elif key in FILES:
                self._set_down(dumped, FILES[key].model, self._files())
            else:
                raise KeyError(key)
        if not re.fullmatch(r"\w{1,14}", dumped.game.pk):
            raise ValueError
        if dumped.game.system not in all_systems():
            raise BadBackup("That backup is of a game whose rules aren't installed here.")
        self.games.append(dumped)

    def _read_table(self, dumped: Dumped, label: str, state: Allowance) -> None:
        model, columns = tables().get(label_now(label)), []
        for key in self._json.members():
            if key == "columns":
                columns = self._json.value()
                if len(set(columns)) < len(columns):
                    raise ValueError
            elif key != "rows":
                raise KeyError(key)
            elif model is None or set(columns) - {each.attname for each in fields_of(model)}:
                # A backup has a table for every rule system, even those that its games don't use.
                for _ in self._json.items():
                    raise BadBackup("That backup is from a later megagame. Upgrade to restore it.")
            elif model is Pass:
                # They are all held until the end, whichever game they are in.
                rows = self._rows_of(model, columns, self._outline)
                dumped.passes += [Pass(**row) for row in rows]
            else:
                rows = self._rows_of(model, columns, None if model in HISTORY else state)
                self._set_down(dumped, model, map(_preparer(model), rows))

    def _rows_of(
        self, model: ModelClass, columns: list[str], shared: Allowance | None
    ) -> Iterator[dict[str, Any]]:
        """A game's state is read together in play, but its history only a little at a time."""
        self._json.allowance = shared or Allowance("An entry in the log")
        for _ in self._json.items():
            # As much as the row's model takes, even if the file gives it no values.
            self._json.allowance.spend(values=len(model._meta.fields))
            yield dict(zip(columns, self._json.cells(), strict=True))
            self._json.allowance = shared or Allowance("An entry in the log")
        self._json.allowance = self._outline

    def _files(self) -> Iterator[list[Any]]:
        for name in self._json.members():
            self._json.allowance = Allowance(
                "A picture or PDF", longest_string=LARGEST_FILE * 3 // 2
            )
            yield [name, b64decode(self._json.value())]
        self._json.allowance = self._outline

    def _set_down(self, dumped: Dumped, model: ModelClass, rows: Iterator[list[Any]]) -> None:
        batch, start = [], self._json.bytes_read
        for row in rows:
            batch.append(row)
            if len(batch) == ROWS_AT_ONCE or self._json.bytes_read - start > MB:
                self._write(dumped, model, batch)
                batch, start = [], self._json.bytes_read
        if batch:
            self._write(dumped, model, batch)

    def _write(self, dumped: Dumped, model: ModelClass, batch: Rows) -> None:
        self._rows += len(batch)
        if self._rows > MOST_ROWS:
            raise BadBackup(f"A backup may hold at most {MOST_ROWS:,} rows.")
        dumped.batches.append((model, self._spool.tell()))
        try:
            pickle.dump(batch, self._spool)
            self._spool.flush()
        except OSError as error:
            raise BadBackup(
                f"The backup couldn't be unpacked, so nothing was changed: {error.strerror}."
            ) from None


def _preparer(model: ModelClass) -> Callable[[dict[str, Any]], list[Any]]:
    """A column that is newer than the backup gets its default."""
    connection = connections[DEFAULT_DB_ALIAS]
    steps = [(each, each.attname, READY.get(each.get_internal_type())) for each in fields_of(model)]

    def prepare(field: "models.Field[Any, Any]", value: object) -> object:
        if value is None and not field.null:
            raise ValueError
        if isinstance(field, models.JSONField):
            return _as_json(value)
        if isinstance(value, Nested):
            raise TypeError
        return field.get_db_prep_save(value, connection)

    def prepared(row: dict[str, Any]) -> list[Any]:
        values = []
        for each, name, ready in steps:
            value = row[name] if name in row else each.get_default()
            values.append(value if type(value) is ready else prepare(each, value))
        return values

    return prepared


def _as_json(value: object) -> str | None:
    if isinstance(value, Nested):
        return str(value)
    return None if value is None else json.dumps(value)
