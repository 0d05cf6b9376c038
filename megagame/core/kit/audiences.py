"""Who may see or do a thing. This is the only module that decides.

An audience is a set of keys, and a viewer holds some keys. Control is in every audience.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property

from megagame.core.models import Holder, Seat

CONTROL = Seat.CONTROL
PUBLIC = "public"

Audience = frozenset[str]


def team_key(team_id: str | None) -> str:
    return f"team:{team_id}"


def seat_key(seat_id: str) -> str:
    return f"seat:{seat_id}"


def roles(*names: str) -> Audience:
    return frozenset(f"role:{name}" for name in names)


def seats(*ids: str | None) -> Audience:
    return frozenset(seat_key(pk) for pk in ids if pk)


EVERYONE: Audience = frozenset({PUBLIC})
CONTROL_ONLY: Audience = frozenset()


class Secrecy(Enum):
    """Who sees a tracker."""

    PUBLIC = auto()
    TEAM = auto()
    OWNER = auto()


def of_tracker(secrecy: Secrecy, holder: Holder) -> Audience:
    if secrecy is Secrecy.PUBLIC:
        return EVERYONE
    if secrecy is Secrecy.TEAM and holder.team_id:
        return frozenset({holder.owner, team_key(holder.team_id)})
    return frozenset({holder.owner})


class Per(Enum):
    """How much a panel knows of its viewer, and so how many viewers share one rendering."""

    GAME = auto()
    TEAM = auto()
    ROLE_IN_TEAM = auto()
    SEAT = auto()


@dataclass(frozen=True)
class Viewer:
    """With no fields set this is the public: what a projector is."""

    role: str | None = None
    team_id: str | None = None
    seat_id: str | None = None

    @classmethod
    def at(cls, seat: Seat | None) -> Viewer:
        return cls(seat.role, seat.team_id, seat.pk) if seat else cls()

    @property
    def is_control(self) -> bool:
        return self.role == CONTROL

    @cached_property
    def keys(self) -> Audience:
        keys = {PUBLIC, *(roles(self.role) if self.role else ())}
        if self.team_id:
            keys.add(team_key(self.team_id))
        if self.seat_id:
            keys.add(seat_key(self.seat_id))
        return frozenset(keys)

    def within(self, audience: Audience) -> bool:
        return self.is_control or not self.keys.isdisjoint(audience)

    @property
    def addresses(self) -> Collection[str | None]:
        """The audiences whose rows this viewer may read. None stands for all of them."""
        return [None] if self.is_control else self.keys

    def narrowed(self, per: Per) -> Viewer:
        """Forget what a shared rendering must not depend on, so that it cannot."""
        if per is Per.SEAT:
            return self
        role = self.role if self.is_control or per is Per.ROLE_IN_TEAM else None
        return Viewer(role, None if per is Per.GAME else self.team_id)
