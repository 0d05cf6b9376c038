from collections import defaultdict
from collections.abc import Iterable, Iterator

from django.db.models import QuerySet

from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import paged
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.words import count
from megagame.core.models import Holder, Team
from megagame.parts.press.commands import MOST_DRAFTS, MOST_TIPS, State, outlets
from megagame.parts.press.models import Story, Tip
from megagame.parts.press.terms import Terms

# Beside one team's numbers.
MOST_PROMPTS = 8


def _stories(look: Look) -> QuerySet[Story]:
    look.watch(Story)
    return Story.objects.filter(game=look.game).select_related("outlet")


def _ours(look: Look) -> QuerySet[Story]:
    look.follow(Story, look.viewer.team_id)
    return _stories(look.aside()).filter(outlet=look.viewer.team_id)


def _public(look: Look) -> QuerySet[Story]:
    return _stories(look).filter(state__in=(State.PUBLISHED, State.RETRACTED))


@shared
def _team_names(look: Look) -> dict[str, str]:
    return dict(Team.objects.filter(game=look.game).values_list("pk", "name"))


def _shown(look: Look, stories: Iterable[Story]) -> list[Data]:
    teams = _team_names(look)
    return [
        {
            "id": story.pk,
            "outlet": story.outlet.name,
            "colour": story.outlet.colour,
            "official": story.outlet.kind in Terms.of(look).official,
            "headline": story.headline,
            "body": "" if story.state == State.RETRACTED else story.body,
            "about": [teams[pk] for pk in story.tags if pk in teams],
            **{name: getattr(story, name) for name in ("state", "turn", "corrected", "note")},
        }
        for story in stories
    ]


@panel("parts/press/old_news", EVERYONE)
def old_news(look: Look) -> Data:
    stories, pages = paged(look, _public(look))
    return {"stories": _shown(look, stories), "pages": pages, "may_pull": look.viewer.is_control}


@panel("parts/press/news", EVERYONE)
def news(look: Look) -> Data:
    turns = _public(look).order_by("turn").values_list("turn", flat=True).distinct()
    return old_news.build(look) | {"editions": list(turns)}


@panel("parts/press/one_story", EVERYONE, Per.TEAM)
def one_story(look: Look) -> Data:
    """Where a notice leads. An outlet can still read a story that was pulled."""
    pulled = _stories(look).filter(outlet=look.viewer.team_id, state=State.PULLED)
    return {"stories": _shown(look, (_public(look) | pulled).filter(pk=look.query.get("story")))}


@panel("parts/press/headlines", EVERYONE)
def headlines(look: Look) -> Data:
    return {"stories": _shown(look, _public(look)[:3])}


@panel("parts/press/breaking", EVERYONE)
def breaking(look: Look) -> Data:
    """This turn's latest headline, on top of whatever tab is open."""
    this_turn = _public(look).filter(turn__gte=look.clock.turn, state=State.PUBLISHED)
    return {"stories": _shown(look, this_turn[:1])}


@panel("parts/press/edition", EVERYONE)
def edition(look: Look) -> Data:
    """A turn's stories, as a newspaper."""
    asked = look.query.get("turn", "")
    turn = int(asked[:4]) if asked.isdecimal() else look.clock.turn
    stories = _shown(look, _public(look).filter(turn=turn).order_by("outlet__order", "order"))
    world = Holder.objects.filter(game=look.game, kind=Holder.WORLD).first()
    return {"turn": turn, "stories": stories, "place": str(world or look.game.name)}


def _is_official(look: Look) -> bool:
    return Team.objects.filter(pk=look.viewer.team_id, kind__in=Terms.of(look).official).exists()


# The part opens these four to its writers.


@panel("parts/press/old_tips", per=Per.ROLE_IN_TEAM)
def old_tips(look: Look) -> Data:
    look.follow(Tip, look.viewer.team_id)
    ours = Tip.objects.filter(outlet=look.viewer.team_id).select_related("source")
    # So that one seat's tips can't bury everyone else's.
    tips, pages = paged(look, ours, 2 * MOST_TIPS)
    return {
        "tips": [
            {"text": tip.text, "turn": tip.turn, "source": tip.source.name if tip.signed else None}
            for tip in tips
        ],
        "pages": pages,
    }


@panel("parts/press/own_stories", per=Per.ROLE_IN_TEAM)
def own_stories(look: Look) -> Data:
    """All but the drafts."""
    ours = _ours(look).exclude(state=State.DRAFT)
    stories, pages = paged(look, ours)
    return {"stories": _shown(look, stories), "pages": pages}


@panel("parts/press/newsroom", per=Per.ROLE_IN_TEAM)
def newsroom(look: Look) -> Data:
    drafts = _ours(look).filter(state=State.DRAFT)
    tips, published = old_tips.build(look), own_stories.build(look)
    return {
        "official": _is_official(look),
        "stories": _shown(look, drafts[:MOST_DRAFTS]) + published["stories"],
        "older_stories": published["pages"]["older"],
        "tips": tips["tips"],
        "older_tips": tips["pages"]["older"],
    }


@panel("parts/press/editor", per=Per.ROLE_IN_TEAM)
def editor(look: Look) -> Data:
    ours = _stories(look).filter(outlet=look.viewer.team_id, pk=look.query.get("story"))
    return {
        "official": _is_official(look),
        "story": ours.values("id", "state", "headline", "body", "tags").first(),
        "teams": list(Team.objects.filter(game=look.game).values("id", "name", "colour")),
    }


@panel("parts/press/tip_line", EVERYONE)
def tip_line(look: Look) -> Data:
    return {"outlets": list(outlets(look.scene).values("id", "name"))}


def prompts(look: Look, turn: int) -> Iterator[tuple[str | None, str]]:
    """For the turn's sheet: what has been written about each team."""
    about: dict[str, list[str]] = defaultdict(list)
    stories = _stories(look).filter(sheet=turn, state=State.PUBLISHED)
    for story in stories.defer("body").reverse():
        for team in story.tags:
            about[team].append(f"{story.outlet}: {story}")
    for team, told in about.items():
        if earlier := told[:-MOST_PROMPTS]:
            more = count(len(earlier), "earlier story", "earlier stories")
            told[:-MOST_PROMPTS] = [f"{more}, in the news"]
        yield from ((team, each) for each in told)
