"""Seats that may be in the wrong hands."""

from typing import NamedTuple

from megagame.core.kit.panel import Data, Look, shared
from megagame.core.kit.panel import seats as cast
from megagame.core.kit.sieves import Sieve
from megagame.core.models import Device, Pass

NEWCOMERS_SHOWN_FOR_MS = 6 * 3600_000


class Presence(NamedTuple):
    pass_id: str
    connected_until: int | None


@shared
def presence(look: Look) -> dict[str, Presence]:
    """By seat. It is read at every roll call, so it builds no rows."""
    look.watch(Pass)
    rows = Pass.objects.filter(game=look.game).values_list("seat", "pk", "connected_until")
    held = {seat: Presence(pk, until) for seat, pk, until in rows}
    return {pk: held[pk] for pk in cast(look) if pk in held}


@Sieve
def newcomers(look: Look) -> dict[str, Data]:
    """By seat, the latest device to join one that already had another."""
    look.watch(Pass)
    since = look.scene.real_time - NEWCOMERS_SHOWN_FOR_MS
    rows = Device.objects.filter(held__game=look.game.pk, at__gt=since).select_related("held")
    return {
        row.held.seat_id: {
            "id": f"{row.held_id}-{row.pk}",
            "kind": row.kind,
            "after": row.after,
            "at": row.at,
        }
        for row in reversed(rows)
        if row.after
    }


def warnings(look: Look) -> Data:
    """For Control: the seats that may be in the wrong hands."""
    seats = cast(look)

    def named(pk: str) -> Data:
        return {"id": pk, "name": seats[pk].name}

    joined = [it | {"seat": named(pk)} for pk, it in newcomers.whole(look).items() if pk in seats]
    exposed = Pass.objects.filter(game=look.game, exposed=True)
    return {
        "exposed": [named(each.seat_id) for each in exposed if each.seat_id in seats],
        "newcomers": sorted(joined, key=lambda each: -each["at"]),
    }
