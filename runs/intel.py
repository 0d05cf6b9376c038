"""Players' notebooks."""

from collections.abc import Iterable

from facilities import protection
from facilities.models import Facility
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act
from megagame.parts.cards.models import Card
from runs.models import Intel

RECON = "reconnaissance"


def seen(card: Card, read: bool = True) -> Data:
    return {"name": card.name, "face": protection.face(card), "read": read}


def note(
    act: Act,
    seat_id: str,
    title: str,
    items: Iterable[Data],
    about: Facility | None,
    looks: int = 0,
) -> None:
    Intel.objects.create(
        game=act.game,
        seat_id=seat_id,
        facility=about,
        turn=act.clock.turn,
        order=act.entry.number,
        title=title,
        items=list(items),
        looks=looks,
    )
