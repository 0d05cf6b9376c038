"""Writing a backup a row at a time: a journal is large, and is backed up during play."""

import json
import os
import tempfile
from base64 import b64encode
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from django.db.models import JSONField, Model, TextField
from django.db.models.functions import Cast

from megagame.core import realtime
from megagame.core.journal.backups.format import FILES, MEMBER, fields_of, tables
from megagame.core.journal.upgrades import FORMAT
from megagame.core.models import Game, Line
from megagame.core.transactions import snapshot

ROWS_AT_ONCE = 100


def write(file: IO[bytes], games: Iterable[Game]) -> None:
    with (
        snapshot(),
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        TextIOWrapper(archive.open(MEMBER, "w"), encoding="utf-8") as text,
    ):
        text.write(f'{{"format":{FORMAT},"at":{realtime.now()},"games":[')
        text.writelines(_with_commas(map(_game, games)))
        text.write("]}")


def save(path: Path, games: Iterable[Game]) -> None:
    """Whole or not at all. It holds every seat's link, so only its owner may read it."""
    with tempfile.NamedTemporaryFile(dir=path.parent, suffix=".part", delete=False) as file:
        try:
            write(file, games)
            file.flush()
            os.fsync(file.fileno())
            file.close()
            Path(file.name).replace(path)
        finally:
            Path(file.name).unlink(missing_ok=True)
    # So that its name outlives a power cut too. Windows can't open a folder.
    with suppress(OSError):
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _with_commas(items: Iterable[Iterable[str]]) -> Iterator[str]:
    for place, pieces in enumerate(items):
        if place:
            yield ","
        yield from pieces


def _game(game: Game) -> Iterator[str]:
    own = Game.objects.filter(pk=game.pk).values().get()
    fields = {**own, "created": game.created.isoformat(), "organiser_id": None}
    organiser = game.organiser.username if game.organiser else None
    yield f'{{"game":{json.dumps(fields)},"organiser":{json.dumps(organiser)},"tables":{{'
    # The journal's too, since an undo can put an old picture back on its card.
    named = {key: set[str]() for key in FILES}
    for piece in _with_commas(_table(game, *each) for each in tables().items()):
        for key, kind in FILES.items():
            if kind.suffix in piece:
                named[key].update(kind.ids.findall(piece))
        yield piece
    for key, kind in FILES.items():
        yield f'}},"{key}":{{'
        rows = kind.model._base_manager.values_list("pk", kind.column)
        files = (each for pk in sorted(named[key]) for each in rows.filter(pk=pk))
        yield from _with_commas([f'"{pk}":"{b64encode(data).decode()}"'] for pk, data in files)
    yield "}}"


def _table(game: Game, label: str, model: type[Model]) -> Iterator[str]:
    # JSON is copied as the database has it. Built, one large entry could take a gigabyte.
    raw = [each.attname for each in fields_of(model) if isinstance(each, JSONField)]
    plain = [each.attname for each in fields_of(model) if each.attname not in raw]
    names = [*plain, *raw]
    columns = [Cast(each, TextField()) if each in raw else each for each in names]

    def text_of(row: tuple[Any, ...]) -> list[str]:
        start, rest = json.dumps(row[: len(plain)])[:-1], row[len(plain) :]
        return [",".join([start, *(each or "null" for each in rest)]) + "]"]

    rows = model._base_manager.filter(**{"entry__game" if model is Line else "game": game})
    in_order = rows.order_by("pk").values_list(*columns).iterator(ROWS_AT_ONCE)
    yield f'"{label}":{{"columns":{json.dumps(names)},"rows":['
    yield from _with_commas(map(text_of, in_order))
    yield "]}"
