from django.db import models

from facilities.models import Facility
from megagame.core.models import GameRow
from megagame.world.models import Copy


class Storage(GameRow):
    """A technology card in a facility. It works for its owner only while it is in one."""

    copy = models.OneToOneField(Copy, models.DO_NOTHING, related_name="storage")
    facility = models.ForeignKey(Facility, models.DO_NOTHING, related_name="+")

    class Meta:
        ordering = ["copy__card__name", "copy__card__code", "id"]

    def __str__(self) -> str:
        return self.copy.card.name
