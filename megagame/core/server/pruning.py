"""Deleting what nothing needs any more, a little at a time, so that no tap waits for it."""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db.models import JSONField, Max, Model, QuerySet, TextField
from django.db.models.functions import Cast
from django.utils import timezone

from megagame.core import realtime
from megagame.core.journal.backups.format import FILES, Files, tables
from megagame.core.models import Invitation, Post, Receipt, Upload
from megagame.decks.models import Pack

EVERY_SECONDS = 1
HOUR = 3600
ROWS_AT_ONCE, PICTURES_AT_ONCE, UPLOADS_AT_ONCE = 500, 20, 1
UPLOADS_LAST = timedelta(days=7)


class Pruner:
    """Makes a round when the server starts, and an hour after each round ends.

    Receipts and files don't say how old they are. One round notes them and the next deletes
    them, so they have an hour at least, whatever is done to the computer's clock.
    """

    def __init__(self) -> None:
        self._round: Iterator[None] | None = None
        self._steps_to_rest = 0
        self._last_receipt = 0
        self._unused = {kind: set[str]() for kind in FILES.values()}

    def step(self) -> None:
        """Deletes one batch at most."""
        if self._steps_to_rest:
            self._steps_to_rest -= 1
            return
        self._round = self._round or self.round()
        try:
            next(self._round)
        except StopIteration:
            self._round, self._steps_to_rest = None, HOUR // EVERY_SECONDS

    def round(self) -> Iterator[None]:
        """Yields after each batch."""
        now = timezone.now()
        _delete_half_written_backups()
        yield from _delete(Session.objects.filter(expire_date__lt=now))
        yield from _delete(Invitation.objects.filter(expires__lt=now))
        yield from _delete(Post.objects.filter(at__lt=realtime.now() - HOUR * 1000))
        old = Upload.objects.filter(created__lt=now - UPLOADS_LAST)
        yield from _delete(old, UPLOADS_AT_ONCE)
        # An accepted tap's receipt stays, so that it can never count twice.
        yield from _delete(Receipt.objects.filter(entry=None, pk__lte=self._last_receipt))

        for kind, noted in self._unused.items():
            files = kind.model._base_manager
            # Asked afresh for each batch, since a row may be given one of them at any time.
            while batch := sorted(_unused(kind, noted))[:PICTURES_AT_ONCE]:
                files.filter(pk__in=batch).delete()
                noted.difference_update(batch)
                yield
            self._unused[kind] = _unused(kind, files.values_list("pk", flat=True))
        self._last_receipt = Receipt.objects.aggregate(last=Max("pk"))["last"] or 0


def _delete(rows: QuerySet[Any], at_once: int = ROWS_AT_ONCE) -> Iterator[None]:
    while batch := list(rows.values_list("pk", flat=True)[:at_once]):
        rows.filter(pk__in=batch).delete()
        yield


def _delete_half_written_backups() -> None:
    for part in settings.DATA.glob("backups/*/*.part"):
        with suppress(OSError):
            if part.stat().st_mtime < time.time() - HOUR:
                part.unlink()


def _unused(kind: Files, ids: Iterable[str]) -> set[str]:
    """Those named by no game, upload or library pack, nor by an entry that could be undone."""
    unused = set(ids)
    columns: list[tuple[type[Model], str]] = [(Upload, "papers"), (Pack, "sheets")]
    for model in tables().values():
        columns += [(model, f.name) for f in model._meta.fields if isinstance(f, JSONField)]
    for model, column in columns:
        if not unused:
            break
        rows = model._base_manager.order_by().annotate(as_text=Cast(column, TextField()))
        texts = rows.filter(as_text__contains=kind.suffix).values_list("as_text", flat=True)
        for text in texts.iterator(20):
            unused.difference_update(kind.ids.findall(text))
    return unused
