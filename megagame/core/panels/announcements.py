"""What Control has said, and the form for saying more."""

from megagame.core.commands.announcements import addressees
from megagame.core.kit.audiences import EVERYONE, PUBLIC, Per
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import Announcement

MOST_ANNOUNCEMENTS = 40


@shared
def _made_to(look: Look, audience: str | None) -> list[Announcement]:
    """With no audience, to anyone."""
    look.follow(Announcement, audience) if audience else look.watch(Announcement)
    rows = Announcement.objects.filter(game=look.game)
    return list((rows.filter(audience=audience) if audience else rows)[:MOST_ANNOUNCEMENTS])


@panel("core/announcements", EVERYONE, Per.SEAT)
def announcements(look: Look) -> Data:
    heard = [row for audience in look.viewer.addresses for row in _made_to(look, audience)]
    rows = sorted(heard, key=lambda row: (-row.order, row.audience, row.text))[:MOST_ANNOUNCEMENTS]
    return {
        "announcements": [
            {
                "id": row.pk,
                "text": row.text,
                "turn": row.turn,
                "to": row.to,
                "source": row.source,
                "private": row.audience != PUBLIC,
            }
            for row in rows
        ]
    }


@panel("core/announce")
def announce(look: Look) -> Data:
    groups: dict[str, list[Data]] = {}
    for key, label in addressees(look.scene).values():
        groups.setdefault(key.partition(":")[0], []).append({"key": key, "label": label})
    return {**groups, "voices": dict(look.scene.system.voices)}
