from dataclasses import dataclass

from megagame.core.kit.part import Part
from megagame.parts.inbox import panels


@dataclass(kw_only=True, eq=False)
class Inbox(Part):
    """Shows each seat what `notices.notify` has told it, and the system's `waits`."""

    # The newest notices, as banners. Pin it on Control's page too, if Control is also a player.
    latest = panels.latest

    def __post_init__(self) -> None:
        self.pinned, self.player_pinned = [panels.inbox, panels.waiting], [panels.latest]
        self.player_lookups = self.control_lookups = [panels.notices]
        self.styles = ["css/parts/inbox.css"]
