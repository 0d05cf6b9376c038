"""Bots in a game that people can watch or join. One web process plays each game's."""

from functools import partial

from django.db.models import Q

from megagame.core import realtime
from megagame.core.bots.troupe import Troupe
from megagame.core.journal import engine
from megagame.core.kit.errors import Refused
from megagame.core.models import Pass, Pulse, Seat

LEASE_MS = 10_000
# Bots may be this busy, and no more, so that people's taps don't queue behind theirs.
MOST_TAPS = 3

_troupes: dict[str, Troupe] = {}
_leases: dict[str, int] = {}


def _lease(game_id: str) -> bool:
    now, mine = realtime.now(), _leases.get(game_id, -1)
    if now - mine < LEASE_MS / 4:
        return True
    lease, _ = Pulse.objects.get_or_create({"at": 0}, name=f"bots {game_id}")
    if held := Pulse.objects.filter(Q(at=mine) | Q(at__lt=now - LEASE_MS), pk=lease.pk).update(
        at=now
    ):
        _leases[game_id] = now
    return bool(held)


def _still_a_bot(seat: Seat) -> None:
    """A reset, a pause or a dismissal may have come while its tap waited."""
    if not seat.bot or seat.game.running_since is None:
        raise Refused("Its bot has been stopped.")


def play() -> None:
    """A bot leaves its seat alone while a person has that seat's page open."""
    casts: dict[str, list[Seat]] = {}
    taken = Pass.objects.filter(connected_until__gt=realtime.now()).values("seat")
    empty = Seat.objects.filter(bot=True, game__running_since__isnull=False).exclude(pk__in=taken)
    for seat in empty:
        casts.setdefault(seat.game_id, []).append(seat)
    for game_id in filter(_lease, casts):
        if game_id not in _troupes:
            _troupes[game_id] = Troupe(game_id, partial(engine.give, check=_still_a_bot))
        troupe = _troupes[game_id]
        troupe.cast(casts[game_id])
        for _ in range(MOST_TAPS):
            troupe.look_up()
            if not troupe.step(troupe.scene.now):
                break
