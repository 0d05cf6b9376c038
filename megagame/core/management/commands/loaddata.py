from django.core.management.commands import loaddata

from megagame.core.management.base import GameCommand


class Command(GameCommand, loaddata.Command):
    """Django's own, made to work on an empty data folder."""
