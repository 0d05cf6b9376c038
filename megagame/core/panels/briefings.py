"""A seat's briefing and its team's, with their logo and PDFs."""

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.panel import seats as cast
from megagame.core.kit.system import System
from megagame.core.models import Clock, Seat
from megagame.decks.documents import attached


def of(seat: Seat, system: System) -> Data:
    """The same on a page, on paper and in an e-mail."""
    team = seat.side
    return {
        "name": seat.name,
        "role": system.roles[seat.role],
        "briefing": seat.briefing,
        "attachments": [each._asdict() for each in attached(seat.attachments)],
        "secrets": [*system.secrets_of(seat)],
        "team": team
        and {
            "name": team.name,
            "briefing": team.briefing,
            "attachments": [each._asdict() for each in attached(team.attachments)],
            "logo": team.logo,
        },
    }


def attachments_in(briefing: Data) -> dict[str, str]:
    """Their titles, by id."""
    listed = (*briefing["attachments"], *(briefing["team"] or {}).get("attachments", ()))
    return {each["id"]: each["title"] for each in listed}


@panel("core/briefing", EVERYONE, Per.SEAT)
def briefing(look: Look) -> Data:
    seat, system = look.seat, look.scene.system
    team = seat.team
    mates = [each for each in cast(look).values() if team and each.team == team and each != seat]
    return of(seat, system) | {
        "mates": [{"name": mate.name, "role": system.roles[mate.role]} for mate in mates],
    }


@panel("core/welcome", EVERYONE, Per.SEAT)
def welcome(look: Look) -> Data:
    """What a link opens on, perhaps weeks before the game."""
    if look.clock.status != Clock.Status.WAITING or look.viewer.is_control:
        return {}
    system = look.scene.system
    return briefing.build(look) | {
        "game": look.game.name,
        "rules": system.rules,
        "guide": system.page_for(look.seat.role).guide,
    }
