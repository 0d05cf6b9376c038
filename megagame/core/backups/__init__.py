"""Whole games in one file, which restores on any install and either database."""

from megagame.core.backups.folder import keep, keep_latest, name_of
from megagame.core.backups.format import MEMBER, BadBackup
from megagame.core.backups.restoring import restore
from megagame.core.backups.writing import save, write

__all__ = ["MEMBER", "BadBackup", "keep", "keep_latest", "name_of", "restore", "save", "write"]
