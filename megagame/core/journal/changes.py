"""What has happened in a game since someone last looked."""

from typing import NamedTuple

from megagame.core.models import Entry, Game
from megagame.core.models.recording import topic


class Changes(NamedTuple):
    topics: set[str]
    undoing: bool


def since(game: Game, seen: int) -> Changes:
    if seen == game.entries:
        return Changes(set(), False)
    new = Entry.objects.filter(game=game, number__gt=seen)
    entries = new.values_list("topics", "flips", "moved_time")
    return Changes(
        {topic(Entry)}.union(*(topics for topics, *_ in entries)),
        any(flips or moved_time for _, flips, moved_time in entries),
    )
