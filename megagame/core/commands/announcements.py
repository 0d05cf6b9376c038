"""Control speaks to everyone, a team or a seat."""

from typing import NamedTuple

from megagame.core.kit import audiences, notices
from megagame.core.kit.command import command
from megagame.core.kit.fields import Choice, Text
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Seat, Team


class Addressee(NamedTuple):
    key: str
    label: str


def addressees(scene: Scene) -> dict[str, Addressee]:
    names = {
        audiences.PUBLIC: "Everyone",
        **{audiences.team_key(t.pk): t.name for t in Team.objects.filter(game=scene.game)},
        **{audiences.seat_key(s.pk): s.name for s in Seat.objects.filter(game=scene.game)},
    }
    return {key: Addressee(key, name) for key, name in names.items()}


@command("announcement.send", to=Choice(addressees), text=Text(500), source=Text(60, optional=True))
def announce(act: Act, to: Addressee, text: str, source: str) -> str:
    """Tell everyone, a team or a seat, perhaps as someone else, such as "your board"."""
    notices.announce(act, to.key, to.label, text, source or "Control")
    return f"Announced to {to.label}: {text}"
