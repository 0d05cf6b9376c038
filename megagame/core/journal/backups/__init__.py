"""Whole games in one file, which restores on any install and either database."""

from megagame.core.journal.backups.folder import is_a_day_behind, keep, keep_latest, name_of
from megagame.core.journal.backups.format import MEMBER, BadBackup
from megagame.core.journal.backups.restoring import restore
from megagame.core.journal.backups.writing import save, write

__all__ = [
    "MEMBER",
    "BadBackup",
    "is_a_day_behind",
    "keep",
    "keep_latest",
    "name_of",
    "restore",
    "save",
    "write",
]
