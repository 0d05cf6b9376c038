"""Who has which seat, who is connected, and where to join."""

from collections import Counter

from megagame.core.access import arrivals, hall, passes
from megagame.core.kit import finding
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.panel import seats as all_seats
from megagame.core.models import Device, Pass
from megagame.core.panels import letters
from megagame.core.panels.devices import presence, warnings


def whereabouts(game_id: str) -> Data:
    place = hall.place(game_id)
    return {
        "url": place.url,
        "fixed": place.fixed,
        "only_here": place.only_here,
        "lost": place.lost,
        "reached": place.url in arrivals.reached,
        "stale": 0 if place.only_here else len(passes.printed_for_another(game_id, place.url)),
    }


@panel("core/join_at", EVERYONE)
def join_at(look: Look) -> Data:
    # The laptop's address can change with no command, so it is looked up at each roll call.
    look.watch(Pass)
    return {"url": hall.place(look.game.pk).url}


def _here(look: Look) -> Data:
    until = [each.connected_until or 0 for each in presence(look).values()]
    connected = sum(each > look.scene.real_time for each in until)
    return {"game": look.game.pk, "connected": connected, "total": len(until)}


@panel("core/seats", large=True)
def seats(look: Look) -> Data:
    """Who is connected, and where. Links and codes are on the badges page, never pushed."""
    roles, held = look.scene.system.roles, presence(look)
    listed = [
        finding.Listed(it, it.role, it.team_id, f"{it.name} {it.player} {it.side or ''}")
        for it in all_seats(look).values()
        if it.pk in held
    ]
    some, finder = finding.narrowed(look, listed, roles)
    devices = Counter(Device.objects.filter(held__game=look.game).values_list("held", flat=True))
    groups: dict[str, Data] = {}
    for seat in some:
        name, own = seat.side.name if seat.side else roles[seat.role], held[seat.pk]
        groups.setdefault(name, {"name": name, "colour": seat.colour, "seats": []})["seats"].append(
            {
                "id": seat.pk,
                "name": seat.name,
                "role": roles[seat.role],
                "player": seat.player,
                "bot": seat.bot,
                "devices": devices[own.pass_id],
                "joined": own.connected_until is not None,
                "connected": (own.connected_until or 0) > look.scene.real_time,
            }
        )
    return _here(look) | {
        "groups": list(groups.values()),
        "finder": finder,
        "hall": whereabouts(look.game.pk),
        "letters": letters.tally(look),
    }


@panel("core/attendance")
def attendance(look: Look) -> Data:
    return _here(look) | warnings(look)
