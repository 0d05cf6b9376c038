"""A web process's heartbeat, which also finds out whether the database can be written."""

import logging
import secrets
import sqlite3

from django.db import OperationalError

from megagame.core import realtime
from megagame.core.journal import engine, outage
from megagame.core.models import Game, Miss, Pass, Pulse, Webhook
from megagame.core.transactions import UNUSABLE
from megagame.core.vitals import free_space, vitals

logger = logging.getLogger(__name__)

# As much as a change of phase writes: a nearly full disk can still take a heartbeat.
BALLAST = 256 * 1024


def is_only_busy(error: Exception) -> bool:
    code = getattr(error.__cause__, "sqlite_errorcode", 0)
    return code & 0xFF == sqlite3.SQLITE_BUSY


def keep_heartbeat() -> None:
    try:
        if vitals.in_doubt or vitals.cannot_save or free_space() < BALLAST:
            vitals.in_doubt = False
            if not _can_save():
                return
        for game_id in outage.beat():
            engine.catch_up(game_id)
    except UNUSABLE as error:
        if not is_only_busy(error):
            logger.warning("The database can't be used: %s", error)
            vitals.in_doubt, vitals.awake_since = True, realtime.now()
    else:
        # Only now, when every game that it stopped has been paused.
        vitals.cannot_save = ""


def _can_save() -> bool:
    """Raises if the database can't even be read."""
    Game.objects.exists()
    try:
        Pulse.objects.update_or_create(
            {"at": realtime.now(), "ballast": secrets.token_hex(BALLAST // 2)}, name="ballast"
        )
    except OperationalError as error:
        if is_only_busy(error):
            raise
        if not vitals.cannot_save:
            logger.error("Nothing can be saved, so every game's clock has stopped: %s", error)
        vitals.cannot_save = str(error).partition("\n")[0]
        return False
    return True


def forget_the_future() -> None:
    """After the clock is set back, or these would hold until it had caught up with them."""
    now = realtime.now()
    Miss.objects.filter(at__gt=now).update(at=now)
    Pulse.objects.filter(at__gt=now).update(at=now)
    Pass.objects.filter(connected_until__gt=now).update(connected_until=now)
    Webhook.objects.filter(not_before__gt=now).update(not_before=now)
    Game.objects.filter(running_since=None, wake_at__gt=now).update(wake_at=now)
