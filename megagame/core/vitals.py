"""What this process knows of itself: whether it has been awake, and whether it can save."""

import shutil
from dataclasses import dataclass

from django.conf import settings

from megagame.core import realtime
from megagame.core.models import Game

OUTAGE_MS = 15_000
# Two hosts' clocks may differ by this much.
SKEW_MS = 2000


@dataclass
class Vitals:
    # Only a web process keeps games' heartbeats, and so only it may call a silence an outage.
    watching: bool = False
    ticked: int | None = None
    awake_since: int = 0
    # A write has failed, and the next heartbeat is to find out why.
    in_doubt: bool = False
    cannot_save: str = ""

    def tick(self) -> bool:
        """Needs no database, so waiting for one isn't sleep. True if the clock was set back."""
        now, last = realtime.now(), self.ticked
        if last is None or not -SKEW_MS <= now - last <= OUTAGE_MS:
            self.awake_since = now
        self.ticked = now
        return last is not None and now < last - SKEW_MS

    def was_away(self, game: Game) -> bool:
        """Whether nobody could have played for some time after the game's last heartbeat."""
        if game.running_since is None or game.heartbeat is None:
            return False
        if self.cannot_save:
            return True
        now = realtime.now()
        if self.ticked is None:
            return abs(now - game.heartbeat) > OUTAGE_MS
        awake_since = self.awake_since if now - self.ticked <= OUTAGE_MS else now
        return game.heartbeat < awake_since - OUTAGE_MS


vitals = Vitals()


def free_space() -> int:
    return shutil.disk_usage(settings.DATA).free
