"""Whole games in one file, which restores on any install and either database."""

from megagame.core.journal.backups.folder import keep, keep_latest, name_of
from megagame.core.journal.backups.format import MEMBER, BadBackup
from megagame.core.journal.backups.restoring import restore
from megagame.core.journal.backups.writing import save, write

__all__ = ["MEMBER", "BadBackup", "keep", "keep_latest", "name_of", "restore", "save", "write"]
