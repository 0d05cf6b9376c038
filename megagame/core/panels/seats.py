"""Who has which seat, who is connected, and where to join."""

from collections import Counter

from megagame.core.access import arrivals, hall, passes
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.models import Device, Pass
from megagame.core.panels import letters
from megagame.core.panels.devices import warnings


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


@shared
def _present(look: Look) -> Data:
    look.watch(Pass)
    devices = Counter(Device.objects.filter(held__game=look.game).values_list("held", flat=True))
    groups: dict[str, Data] = {}
    for pass_ in passes.of_game(look.game.pk):
        seat = pass_.seat
        role = look.scene.system.roles[seat.role]
        name = seat.side.name if seat.side else role
        groups.setdefault(name, {"name": name, "colour": seat.colour, "seats": []})["seats"].append(
            {
                "id": seat.pk,
                "name": seat.name,
                "role": role,
                "player": seat.player,
                "bot": seat.bot,
                "devices": devices[pass_.pk],
                "joined": pass_.connected_until is not None,
                "connected": (pass_.connected_until or 0) > look.scene.real_time,
            }
        )
    everyone = [seat for group in groups.values() for seat in group["seats"]]
    return {
        "game": look.game.pk,
        "groups": list(groups.values()),
        "connected": sum(seat["connected"] for seat in everyone),
        "total": len(everyone),
    }


@panel("core/seats")
def seats(look: Look) -> Data:
    """Who is connected, and where. Links and codes are on the badges page, never pushed."""
    return _present(look) | {"hall": whereabouts(look.game.pk), "letters": letters.tally(look)}


@panel("core/attendance")
def attendance(look: Look) -> Data:
    everyone = _present(look)
    return {name: everyone[name] for name in ("game", "connected", "total")} | warnings(look)
