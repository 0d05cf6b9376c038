"""A game's name, and its place among its organiser's games. No undo touches either."""

from megagame.core.journal.backups.deleting import check_stopped
from megagame.core.kit.command import command
from megagame.core.kit.fields import Flag, Text
from megagame.core.kit.panel import ALWAYS_WATCHED
from megagame.core.kit.scene import Act
from megagame.core.models import recording


@command("game.rename", final="Rename it again.", name=Text(80))
def rename(act: Act, name: str) -> str:
    """Rename the game."""
    was, act.game.name = act.game.name, " ".join(name.split())
    act.game.save(update_fields=["name"])
    recording.current().topics.update(ALWAYS_WATCHED)
    return f"Renamed the game from {was} to {act.game.name}."


@command("game.archive", final="Do the opposite from its page.", archived=Flag(default=True))
def archive(act: Act, archived: bool) -> str:
    """Put the game away from its organiser's list, or bring it back. Its links go on working."""
    if archived:
        check_stopped(act.game)
    act.game.archived = archived
    act.game.save(update_fields=["archived"])
    return "Archived the game." if archived else "Brought the game out of the archive."
