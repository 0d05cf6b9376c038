"""What has happened in a game since someone last looked."""

from typing import NamedTuple

from megagame.core.models import Entry, Game
from megagame.core.models.recording import topic


class Changes(NamedTuple):
    topics: set[str]
    undoing: bool
    # The seats that gave the commands.
    givers: set[str | None]


def since(game: Game, seen: int) -> Changes:
    if seen == game.entries:
        return Changes(set(), False, set())
    new = Entry.objects.filter(game=game, number__gt=seen)
    entries = new.values_list("topics", "flips", "moved_time", "command", "seat")
    return Changes(
        {topic(Entry)}.union(*(topics for topics, *_ in entries)),
        any(flips or moved or name == "game.restore" for _, flips, moved, name, _ in entries),
        {seat for *_, seat in entries if seat},
    )
