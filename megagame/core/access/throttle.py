"""Limits guessing without shutting out a hall whose phones all share one address.

Misses count against the device, and against the thing guessed at from that address: the first
two characters of a code, or a user name. Someone who clears cookies between guesses still gets
only a few tries a minute at any one seat, and slows down nobody's code but that seat's.
"""

from hashlib import sha256

from django.http import HttpRequest

from megagame.core import realtime
from megagame.core.models import Miss

WINDOW_MS = 60_000
PER_DEVICE = 6
PER_TARGET = 12


class Guess:
    """Counted as a miss from the start, so that a burst of parallel guesses gains nothing."""

    def __init__(self, request: HttpRequest, target: str) -> None:
        limits = {
            f"device {request.META.get('CSRF_COOKIE')}": PER_DEVICE,
            f"target {request.META.get('REMOTE_ADDR')} {target}": PER_TARGET,
        }
        buckets = {sha256(name.encode()).hexdigest(): most for name, most in limits.items()}
        now = realtime.now()
        Miss.objects.filter(at__lt=now - WINDOW_MS).delete()
        self._misses = [Miss.objects.create(bucket=bucket, at=now).pk for bucket in buckets]
        self.allowed = all(
            Miss.objects.filter(bucket=bucket).count() <= most for bucket, most in buckets.items()
        )
        if not self.allowed:
            self.forgive()

    def forgive(self) -> None:
        Miss.objects.filter(pk__in=self._misses).delete()
