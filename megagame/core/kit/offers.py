"""What many commands let their giver choose among."""

from django.db.models import QuerySet

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Tracker
from megagame.core.models import Holder, Seat


def adjustable(scene: Scene) -> QuerySet[Holder]:
    return Holder.objects.exclude(kind=Holder.BANK).exclude(balances=None)


def trackers(scene: Scene) -> dict[str, Tracker]:
    return {tracker.name: tracker for tracker in scene.system.trackers if not tracker.formula}


def player_seats(act: Act) -> QuerySet[Seat]:
    return Seat.objects.exclude(role=CONTROL)
