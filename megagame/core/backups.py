"""Whole games in one file, which restores on any install and either database."""

import json
import os
import re
import tempfile
import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterable, Iterator
from io import TextIOWrapper
from pathlib import Path
from typing import IO, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import User
from django.core.exceptions import ValidationError
from django.db import DatabaseError, connection, models, transaction

from megagame.core import engine, outage, recording, wall
from megagame.core.models import Clock, Entry, Game, GameRow, Line, Pass, Receipt, Source
from megagame.core.models.base import unrecorded
from megagame.core.panel import ALWAYS_WATCHED
from megagame.core.scene import Act
from megagame.core.system import all_systems
from megagame.core.transactions import snapshot
from megagame.decks.models import Picture

FORMAT = 1
KEPT = 20
ROWS_AT_ONCE = 100
MOST_UNPACKED = 500 * 1024 * 1024
MEMBER = "megagame-backup.json"


class BadBackup(Exception):
    pass


def _tables() -> dict[str, type[models.Model]]:
    kept = (
        m for m in apps.get_models() if issubclass(m, GameRow) or m in (Entry, Line, Pass, Receipt)
    )
    return {model._meta.label_lower: model for model in kept}


def _dump(game: Game) -> dict[str, Any]:
    tables = {}
    for label, model in _tables().items():
        rows = model._base_manager.filter(**{"entry__game" if model is Line else "game": game})
        # Numbered rows keep their order, and get new numbers wherever they are restored.
        names = [f.attname for f in model._meta.fields if not isinstance(f, models.BigAutoField)]
        in_order = rows.order_by("pk").values_list(*names)
        tables[label] = {"columns": names, "rows": in_order.iterator(ROWS_AT_ONCE)}
    images = Source.objects.filter(game=game, cells__has_key="image").values_list(
        "cells", flat=True
    )
    pictures = Picture.objects.filter(pk__in={cells["image"] for cells in images})
    own = Game.objects.filter(pk=game.pk).values().get()
    return {
        "game": {**own, "created": game.created.isoformat(), "organiser_id": None},
        "organiser": game.organiser.username if game.organiser else None,
        "tables": tables,
        "pictures": {each.pk: b64encode(each.webp).decode() for each in pictures},
    }


def _in_pieces(value: object) -> Iterator[str]:
    """JSON, with each iterator as a list. A journal is large, and is backed up during play."""
    if isinstance(value, dict):
        yield "{"
        for place, (key, each) in enumerate(value.items()):
            yield f"{',' if place else ''}{json.dumps(key)}:"
            yield from _in_pieces(each)
        yield "}"
    elif isinstance(value, Iterator):
        yield "["
        for place, each in enumerate(value):
            yield "," if place else ""
            yield from _in_pieces(each)
        yield "]"
    else:
        yield json.dumps(value)


def write(file: IO[bytes], games: Iterable[Game]) -> None:
    with (
        snapshot(),
        ZipFile(file, "w", ZIP_DEFLATED, compresslevel=3) as archive,
        TextIOWrapper(archive.open(MEMBER, "w"), encoding="ascii") as text,
    ):
        backup = {"format": FORMAT, "at": wall.now(), "games": map(_dump, games)}
        text.writelines(_in_pieces(backup))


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


def name_of(game: Game) -> str:
    clock = Clock.objects.get(game=game)
    return f"{game.entries:06}-turn-{clock.turn}-{clock.phase}.zip"


def keep(game: Game) -> Path:
    """Add to the game's folder of backups, which holds only the latest."""
    folder = settings.DATA / "backups" / game.pk
    folder.mkdir(parents=True, exist_ok=True)
    save(path := folder / name_of(game), [game])
    for old in sorted(folder.glob("*.zip"))[:-KEPT]:
        old.unlink(missing_ok=True)
    return path


def _read(file: IO[bytes]) -> dict[str, Any]:
    try:
        with ZipFile(file) as archive:
            if archive.getinfo(MEMBER).file_size > MOST_UNPACKED:
                raise BadBackup("A backup may be at most 500 MB, unpacked.")
            backup: dict[str, Any] = json.loads(archive.read(MEMBER))
        version = backup["format"]
    except (
        BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        RuntimeError,
        ValueError,
        LookupError,
        TypeError,
    ):
        raise BadBackup("That file is damaged, or isn't a backup. Nothing was changed.") from None
    if version != FORMAT:
        raise BadBackup(
            f"That backup is in format {str(version)[:10]}. Upgrade megagame to restore it."
        )
    return backup


def restore(file: IO[bytes], replace: bool = False) -> list[Game]:
    """Every game in the file, or none. A game that was running comes back paused."""
    backup = _read(file)
    try:
        with transaction.atomic():
            games = [_restore(dumped, backup["at"], replace) for dumped in backup["games"]]
            connection.check_constraints()
    except (
        DatabaseError,
        ValidationError,
        LookupError,
        TypeError,
        ValueError,
        Clock.DoesNotExist,
    ) as error:
        raise BadBackup(
            f"That backup doesn't hang together, so nothing was changed: {error}"
        ) from None
    return games


def _restore(dumped: dict[str, Any], at: int, replace: bool) -> Game:
    game = Game(**dumped["game"])
    if not re.fullmatch(r"\w{1,14}", game.pk) or game.system not in all_systems():
        raise ValueError("its game's id or rules aren't known")
    game.organiser = User.objects.filter(username=dumped["organiser"]).first()
    newer_passes = []
    if present := Game.objects.select_for_update().filter(pk=game.pk).first():
        if not replace:
            raise BadBackup(f"{present.name} is already here. To go back, choose to replace it.")
        keep(present)
        newer_passes = list(Pass.objects.filter(game=present))
        game.entries = max(game.entries, present.entries)
        present.delete()

    game.save(force_insert=True)
    for label, table in dumped["tables"].items():
        model = _tables()[label]
        rows = (model(**dict(zip(table["columns"], row, strict=True))) for row in table["rows"])
        unrecorded(model).bulk_create(rows, batch_size=500)
    # So that no link which has been reissued since comes back.
    Pass.objects.filter(seat__in=[each.seat_id for each in newer_passes]).delete()
    Pass.objects.bulk_create(newer_passes)
    for pk, webp in dumped["pictures"].items():
        Picture.objects.get_or_create({"webp": b64decode(webp)}, pk=pk)

    outage.stop_time(game, at)
    act = Act(game, None)

    def perform() -> str:
        # So that every open page is drawn afresh.
        recording.current().topics.update(ALWAYS_WATCHED)
        return outage.pause(act, "The game has been restored from a backup.")

    engine.journalled(act, "game.restore", perform)
    return game
