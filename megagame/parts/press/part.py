from collections.abc import Iterator
from dataclasses import dataclass, replace

from megagame.core.kit.audiences import EVERYONE, roles
from megagame.core.kit.command import declared_in
from megagame.core.kit.panel import Look, Opener
from megagame.core.kit.rooms import EVERYONES, NEWS, Bulletin, Room
from megagame.core.kit.system import Told
from megagame.core.models import GameRow
from megagame.parts.press import commands, panels
from megagame.parts.press.models import Story
from megagame.parts.press.terms import Terms
from megagame.parts.roster.part import Roster


@dataclass(kw_only=True, eq=False)
class Press(Terms):
    headlines = panels.headlines
    news = panels.news
    prompts = staticmethod(panels.prompts)

    needs = (Roster,)

    def __post_init__(self) -> None:
        self.openers = [Opener(panels.tip_line, "Tip off the press", "newspaper")]
        self.player_banners = [panels.breaking]
        own = (panels.newsroom, panels.editor, panels.own_stories, panels.old_tips)
        self.newsroom, *writing = (replace(each, audience=roles(*self.writers)) for each in own)
        self.commands, self.narrate = declared_in(commands), [_narrate]
        self.control_lookups = [panels.edition, panels.one_story, panels.old_news]
        self.player_lookups = [*self.control_lookups, panels.tip_line, *writing]
        self.rooms = [_headlines]
        self.styles = ["css/parts/press.css"]


def _headlines(look: Look) -> Iterator[Room]:
    stories = Story.objects.filter(game=look.game, state=Story.State.PUBLISHED).reverse()
    told = [
        Bulletin(it.pk, it.headline, [it.outlet.name]) for it in stories.select_related("outlet")
    ]
    yield Room(NEWS, "News", EVERYONES, EVERYONE, bulletins=told)


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    match now, then:
        case Story(), _ if now.state == Story.State.PUBLISHED != getattr(then, "state", None):
            yield Told(f"Everyone may have read “{now}”.", secret=True)
        case _, Story() if then.state == Story.State.PUBLISHED != getattr(now, "state", None):
            yield Told(f"“{then}” is in the news again.")
