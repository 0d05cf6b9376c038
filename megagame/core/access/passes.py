"""Seats' links and codes, and which seats a browser holds."""

from django.contrib.sessions.backends.base import SessionBase
from django.db.models import QuerySet

from megagame.core.access.sessions import CONTROLLING, HELD
from megagame.core.ids import ALPHABET
from megagame.core.models import Entry, Pass, Seat

MOST_PER_DEVICE = 60


def of_game(game_id: str) -> QuerySet[Pass]:
    return Pass.objects.filter(game=game_id).select_related("seat__team").order_by("seat__order")


def printed_for_another(game_id: str, address: str) -> list[Pass]:
    """Those whose badges carry some other address."""
    return list(of_game(game_id).exclude(printed_for__in=("", address)))


def _with_seats() -> QuerySet[Pass]:
    return Pass.objects.select_related("seat__team", "seat__purse")


def by_token(token: str) -> Pass | None:
    return _with_seats().filter(token=token).first() if set(token) <= set(ALPHABET) else None


def by_id(pk: str) -> Pass | None:
    return _with_seats().filter(pk=pk).first()


def by_header(authorization: str) -> Pass | None:
    scheme, _, token = authorization.partition(" ")
    return by_token(token.strip()) if scheme.lower() == "bearer" else None


def tidy_code(typed: str) -> str:
    return "".join(character for character in typed.lower() if character.isalnum())


def by_code(code: str) -> Pass | None:
    return _with_seats().filter(code=code).first()


def hold(session: SessionBase, pass_: Pass) -> None:
    # A new session id, so that one planted in this browser beforehand gains nothing.
    session.cycle_key()
    others = [pk for pk in session.get(HELD, []) if pk != pass_.pk]
    session[HELD] = [pass_.pk, *others][:MOST_PER_DEVICE]
    if pass_.seat.is_control:
        kept = {pass_.pk, *session.get(CONTROLLING, [])}
        session[CONTROLLING] = [pk for pk in session[HELD] if pk in kept]


def drop(session: SessionBase, pass_: Pass) -> None:
    session[HELD] = [pk for pk in session.get(HELD, []) if pk != pass_.pk]


def held(session: SessionBase) -> list[Pass]:
    """This browser's seats, the most recently joined first."""
    ids, controlling = session.get(HELD, []), session.get(CONTROLLING, [])
    found = _with_seats().filter(pk__in=ids)
    allowed = (each for each in found if each.pk in controlling or not each.seat.is_control)
    return sorted(allowed, key=lambda pass_: ids.index(pass_.pk))


def held_for(session: SessionBase, seat_id: str | None) -> Pass | None:
    return next((each for each in held(session) if seat_id in (None, each.seat_id)), None)


def seat_of(pass_: Pass, for_id: str | None) -> Seat | None:
    """Its own seat, or a player's whose opening by this Control seat is in the log."""
    if not for_id:
        return pass_.seat
    if Entry.objects.filter(game=pass_.game_id, seat=pass_.seat_id, viewed=for_id).exists():
        return Seat.objects.filter(pk=for_id).select_related("team").first()
    return None
