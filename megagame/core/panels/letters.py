"""The cast, as Control writes to it."""

from collections import Counter

from django.conf import settings

from megagame.core.access import hall, letters
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.registry import system_for
from megagame.core.models import Pass, Seat
from megagame.core.panels import briefings


def contents(seat: Seat, place: str, path: str, code: str) -> Data:
    """What its e-mail is written from."""
    system = system_for(seat.game)
    page = system.rules or system.page_for(seat.role).guide
    game = " ".join(seat.game.name.split())
    return briefings.of(seat, system) | {
        "subject": f"{game}: you are {seat.name}",
        "game": game,
        "player": seat.player,
        "place": place,
        "only_in_the_hall": not hall.Place(place).is_public,
        "link": place + path,
        "code": code,
        "rules": f"{place}/help/{page}" if page and hall.Place(place).is_public else "",
        "credit": system.credit,
    }


@shared
def tally(look: Look) -> Data:
    look.watch(Pass)
    everyone = letters.addressees(look.game.pk)
    states = Counter(each.state for each in everyone)
    return {
        "players": len(everyone),
        "opened": sum(each.held.connected_until is not None for each in everyone),
        "due": sum(each.is_due for each in everyone),
        "sent": states[letters.State.SENT],
        "sending": sum(states[each] for each in letters.ON_ITS_WAY),
        "failed": states[letters.State.FAILED] + states[letters.State.UNSURE],
    }


def _row(addressee: letters.Addressee) -> Data:
    (held, letter), state = addressee, addressee.state
    return {
        "id": held.seat_id,
        "name": held.seat.name,
        "player": held.seat.player,
        "email": held.seat.email,
        "state": state,
        "due": addressee.is_due,
        "trouble": letter.trouble if letter and state else "",
        "went_to": held.mailed_to if addressee.went_astray else "",
        "opened": held.connected_until is not None,
    }


@panel("core/letters")
def cast(look: Look) -> Data:
    place = hall.place(look.game.pk)
    rows = [_row(each) for each in letters.addressees(look.game.pk)]
    return {
        "tally": tally(look),
        "can_send": letters.can_be_sent(),
        "place": place.url,
        "public": place.is_public,
        "seats": sorted(rows, key=lambda row: not (row["trouble"] or row["went_to"])),
    }


@panel("core/letter")
def letter(look: Look) -> Data:
    """Without the link itself, since Control's screen is often in view."""
    everyone = letters.addressees(look.game.pk)
    one = next((each for each in everyone if each.held.seat_id == look.query.get("seat")), None)
    if one is None:
        return {}
    place = hall.place(look.game.pk).url
    return contents(one.held.seat, place, "/join/…", "XXXX-XXXX") | {
        "seat": _row(one),
        "sender": settings.DEFAULT_FROM_EMAIL,
        "can_send": letters.can_be_sent(),
    }
