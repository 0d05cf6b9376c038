"""The backup that each phase begins with."""

import logging

from megagame.core.journal import backups
from megagame.core.models import Game, Pulse
from megagame.core.server.jobs.running import in_own_thread

logger = logging.getLogger(__name__)


@in_own_thread
def keep_backups() -> None:
    """Here rather than in the worker, whose data folder may be on another machine."""
    for game in Game.objects.filter(backup_due=True):
        if Game.objects.filter(pk=game.pk, backup_due=True).update(backup_due=False):
            try:
                backups.keep_latest(game)
                Pulse.objects.filter(name=Pulse.BACKUP_FAILED).delete()
            except OSError as error:
                logger.warning("A backup couldn't be written: %s", error)
                Pulse.beat(Pulse.BACKUP_FAILED)
