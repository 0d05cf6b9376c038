"""A large upload is previewed by a process of its own, so that no tap waits for Python's lock."""

import gc
import json
import multiprocessing
import os
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from threading import Event, Thread

import django
from django.db import connection
from django.db.models import Q, QuerySet

from megagame.core import realtime
from megagame.core.models import Upload
from megagame.core.packs import previews, uploads

# Up to here a preview takes about a second.
MOST_ROWS_AT_ONCE = 600
# After this, whoever was working on it has been killed.
SILENT_MS = 15_000
MOST_READERS = 3
FAILED = {"failed": True}

_one_at_a_time = ThreadPoolExecutor(1)
_waiting: set[str] = set()


def is_large(upload: Upload) -> bool:
    papers = uploads.unstash(upload)[0]
    return sum(len(each.lines) for each in papers.tables) > MOST_ROWS_AT_ONCE


def ready(upload: Upload) -> previews.Preview | None:
    """If it isn't, this sees that it is being worked on."""
    if upload.preview:
        preview: previews.Preview = json.loads(upload.preview)
        return preview
    if upload.pk not in _waiting and _unclaimed(upload.pk).update(heard_at=realtime.now()):
        _waiting.add(upload.pk)
        _one_at_a_time.submit(_run, upload.pk)
    return None


def forget(upload: Upload, **fields: object) -> None:
    Upload.objects.filter(pk=upload.pk).update(preview="", progress=0, heard_at=None, **fields)


def _unclaimed(upload_id: str) -> QuerySet[Upload]:
    silent = Q(heard_at=None) | Q(heard_at__lt=realtime.now() - SILENT_MS)
    return Upload.objects.filter(silent, pk=upload_id)


def _run(upload_id: str) -> None:
    command = [sys.executable, "-m", "django", "preview_upload", upload_id]
    # So that it is this very code, even where the server was started from a checkout.
    env = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    try:
        if subprocess.run(command, stdin=subprocess.DEVNULL, env=env, check=False).returncode:
            Upload.objects.filter(pk=upload_id, preview="").update(preview=json.dumps(FAILED))
    finally:
        _waiting.discard(upload_id)
        connection.close()


def work_out(upload_id: str) -> None:
    """In the other process. If the organiser chooses afresh meanwhile, it starts again."""
    while upload := Upload.objects.filter(pk=upload_id, preview="", made=None).first():
        done = Event()
        Thread(target=_keep_saying, args=(upload, done), daemon=True).start()
        with card_readers() as each_of:
            preview = previews.of(upload, partial(setattr, upload, "progress"), each_of)
        done.set()
        same = Upload.objects.filter(pk=upload_id, choices=upload.choices)
        same.update(preview=json.dumps(preview))


@contextmanager
def card_readers() -> Iterator[previews.Map]:
    """Reading cards' wording is most of the work, so it is shared between the cores."""
    context = multiprocessing.get_context("spawn")
    many = min(context.cpu_count(), MOST_READERS)
    with ProcessPoolExecutor(many, context, django.setup) as pool:
        # They start while the pack is being checked.
        for _ in range(many):
            pool.submit(gc.set_threshold, 20_000)
        yield partial(pool.map, chunksize=100)


def _keep_saying(upload: Upload, done: Event) -> None:
    while not done.wait(1):
        Upload.objects.filter(pk=upload.pk).update(
            progress=upload.progress, heard_at=realtime.now()
        )
