import time
from typing import Any

from rest_framework.request import Request
from rest_framework.throttling import SimpleRateThrottle

from megagame.core.models import Pass

MOST, SECONDS = 100, 10


class SeatRate(SimpleRateThrottle):
    """Far above any thumb. Control is trusted, and may be a script that keys a whole game in."""

    rate = "per seat"
    # The computer's clock may be set back.
    timer = time.monotonic

    def parse_rate(self, rate: str | None) -> tuple[int, int]:
        return MOST, SECONDS

    def get_cache_key(self, request: Request, view: Any) -> str | None:
        assert isinstance(request.auth, Pass)
        return None if request.auth.seat.is_control else f"rate-{request.auth.seat_id}"
