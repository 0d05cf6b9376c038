"""What a game played online wants on its Discord server. The kernel makes the server match."""

from collections.abc import Sequence
from typing import NamedTuple

from megagame.core.kit.audiences import Audience

# The category of the channels that anyone can see.
EVERYONES = "Everyone"
# The key of the room whose bulletins are the news.
NEWS = "news"


class Bulletin(NamedTuple):
    """A message that is posted, edited as it changes, and deleted when it is no longer listed."""

    key: str
    heading: str
    lines: Sequence[str] = ()
    # The real time that it counts down to.
    until: int | None = None


class Room(NamedTuple):
    """A channel. Two with one key are one, with the bulletins of both."""

    key: str
    name: str
    category: str
    # Only a team becomes a role, since anyone can see who has one. Others are let in by name.
    audience: Audience
    # Seats that are let in for now, and can't read back.
    guests: Audience = frozenset()
    voice: bool = False
    # With these, even none, only the app and Control write in it.
    bulletins: Sequence[Bulletin] | None = None
