"""What a backup holds: a zip of one JSON file.

    {"format", "at", "games": [{"game", "organiser", "tables", "pictures", "documents"}]}

Each table is {"columns", "rows"}, in that order.
"""

import re
from typing import Any, NamedTuple

from django.apps import apps
from django.db import models

from megagame.core.models import Entry, GameRow, Line, Pass, Receipt
from megagame.decks import documents
from megagame.decks.models import Document, Picture

MEMBER = "megagame-backup.json"
MB = 1024 * 1024
MOST_UNPACKED = 500 * MB
HISTORY = (Entry, Line, Receipt)


class Files(NamedTuple):
    """A table of files, which rows name in their cells."""

    model: type[models.Model]
    column: str
    suffix: str
    # Finds their ids in a row's JSON.
    ids: re.Pattern[str]


FILES = {
    "pictures": Files(Picture, "webp", ".webp", re.compile(r'(?<=")[0-9a-f]{32}\.webp')),
    "documents": Files(Document, "pdf", ".pdf", documents.ID),
}


class BadBackup(Exception):
    pass


def tables() -> dict[str, type[models.Model]]:
    kept = (m for m in apps.get_models() if issubclass(m, GameRow) or m in (*HISTORY, Pass))
    return {model._meta.label_lower: model for model in kept}


def fields_of(model: type[models.Model]) -> list["models.Field[Any, Any]"]:
    """Numbered rows keep their order, and get new numbers wherever they are restored."""
    return [each for each in model._meta.fields if not isinstance(each, models.BigAutoField)]
