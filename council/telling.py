"""Who hears what becomes of an agenda."""

from council.models import Agenda, Councillor
from council.terms import Terms
from megagame.core.kit.models import Seat
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act


def _chamber(act: Act) -> str:
    return f"{Terms.of(act).tab}/panel-council"


def _link(agenda: Agenda) -> str:
    return f"lookup/one_agenda/?item={agenda.pk}"


def _members(act: Act) -> list[Seat]:
    return [each.seat for each in Councillor.objects.filter(game=act.game).select_related("seat")]


def members(act: Act, text: str) -> str:
    notify(act, _members(act), text, _chamber(act))
    return text


def members_and_author(act: Act, agenda: Agenda, text: str) -> str:
    """Only for what is public. It returns the text, which also serves for the log."""
    notify(act, filter(None, [*_members(act), agenda.author]), text, _link(agenda))
    return text


def author(act: Act, agenda: Agenda, text: str) -> None:
    if agenda.author:
        notify(act, agenda.author, text, f"{Terms.of(act).tab}/draft-{agenda.pk}")


def member(act: Act, seat: Seat | None, text: str) -> None:
    if seat:
        notify(act, seat, text, _chamber(act))
