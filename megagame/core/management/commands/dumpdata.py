from django.core.management.commands import dumpdata

from megagame.core.management.base import GameCommand


class Command(GameCommand, dumpdata.Command):
    """Django's own, made to work on an empty data folder."""
