from dataclasses import dataclass

from megagame.core.kit.part import Part
from megagame.parts.inbox import panels


@dataclass(kw_only=True, eq=False)
class Inbox(Part):
    """Shows each seat what `notices.notify` has told it, and the system's `waits`."""

    # The newest notices, which players have as banners. So may Control, if it plays too.
    latest = panels.latest
    voice = panels.voice

    def __post_init__(self) -> None:
        self.pinned, self.player_banners = [panels.inbox, panels.waiting], [panels.latest]
        self.player_lookups = self.control_lookups = [panels.notices]
        self.styles = ["css/parts/inbox.css"]
