from collections.abc import Iterator
from dataclasses import dataclass

from django.core.exceptions import ImproperlyConfigured
from django.utils.text import Truncator

from megagame.core.kit.command import declared_in
from megagame.core.kit.system import Told
from megagame.core.models import GameRow
from megagame.parts.inbox.part import Inbox
from megagame.parts.messages import channels, commands, panels
from megagame.parts.messages.models import Post
from megagame.parts.messages.terms import Terms
from megagame.parts.roster.part import Roster


@dataclass(kw_only=True, eq=False)
class Messages(Terms):
    threads = panels.threads
    queue = panels.queue
    team_channels = staticmethod(channels.of_teams)

    needs = (Inbox, Roster)

    def __post_init__(self) -> None:
        if unknown := sorted({*self.ruled, *self.shown_by} - self.boards.keys()):
            raise ImproperlyConfigured(f"Messages has no board called {unknown[0]!r}.")
        self.commands, self.narrate, self.waits = declared_in(commands), [_narrate], [panels.waits]
        if not self.channels:
            self.commands = {
                name: it for name, it in self.commands.items() if it != commands.post_in
            }
        self.settings = [*{it.name: it for it in map(self.closing_in, self.closable)}.values()]
        self.player_lookups = self.control_lookups = [
            *(panels.thread, panels.new_thread, panels.thread_search),
            *(panels.old_threads, panels.board_threads),
        ]
        self.styles = ["css/parts/messages.css"]


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    match now, then:
        case Post(), None:
            start = Truncator(now.text).chars(80)
            yield Told(f"This post may have been read: {start}", secret=True)
        case Post(), Post() if now.removed and not then.removed:
            yield Told(f"A post in “{then.thread}” can be read again.")
        case Post(), Post() if then.waiting and not now.waiting:
            yield Told(f"“{then.thread}” awaits an answer again.")
