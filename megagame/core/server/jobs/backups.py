"""The backup that each phase begins with, and a campaign's daily one."""

import logging

from megagame.core.journal import backups
from megagame.core.kit.registry import all_systems
from megagame.core.models import Game, Pulse
from megagame.core.server.jobs.running import in_own_thread

logger = logging.getLogger(__name__)


@in_own_thread
def keep_backups() -> None:
    """Here rather than in the worker, whose data folder may be on another machine."""
    campaigns = [name for name, rules in all_systems().items() if rules.time_zone]
    for game in Game.objects.filter(system__in=campaigns, archived=False):
        if backups.is_a_day_behind(game):
            Game.objects.filter(pk=game.pk).update(backup_due=True)
    for game in Game.objects.filter(backup_due=True):
        if Game.objects.filter(pk=game.pk, backup_due=True).update(backup_due=False):
            try:
                backups.keep_latest(game)
                Pulse.objects.filter(name=Pulse.BACKUP_FAILED).delete()
            except OSError as error:
                logger.warning("A backup couldn't be written: %s", error)
                Pulse.beat(Pulse.BACKUP_FAILED)
