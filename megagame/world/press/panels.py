from collections.abc import Iterable

from django.db.models import QuerySet

from megagame.core.audiences import EVERYONE, Per
from megagame.core.models import Team
from megagame.core.paging import paged
from megagame.core.panel import Data, Look, panel
from megagame.world.models import Story, Tip
from megagame.world.press.commands import MOST_DRAFTS, MOST_TIPS, WRITERS, State
from megagame.world.roles import GOVERNMENT, PRESS


def _stories(look: Look) -> QuerySet[Story]:
    look.watch(Story)
    return Story.objects.filter(game=look.game).select_related("outlet")


def _public(look: Look) -> QuerySet[Story]:
    return _stories(look).filter(state__in=(State.PUBLISHED, State.RETRACTED))


def _shown(look: Look, stories: Iterable[Story]) -> list[Data]:
    teams = Team.objects.filter(game=look.game).in_bulk()
    return [
        {
            "id": story.pk,
            "outlet": story.outlet.name,
            "colour": story.outlet.colour,
            "official": story.outlet.kind == GOVERNMENT,
            "headline": story.headline,
            "body": "" if story.state == State.RETRACTED else story.body,
            "about": [teams[pk].name for pk in story.tags if pk in teams],
            **{name: getattr(story, name) for name in ("state", "turn", "corrected", "note")},
        }
        for story in stories
    ]


@panel("press/old_news", EVERYONE)
def old_news(look: Look) -> Data:
    stories, pages = paged(look, _public(look))
    return {"stories": _shown(look, stories), "pages": pages, "may_pull": look.viewer.is_control}


@panel("press/news", EVERYONE)
def news(look: Look) -> Data:
    turns = _public(look).order_by("turn").values_list("turn", flat=True).distinct()
    return old_news.build(look) | {"editions": list(turns)}


@panel("press/one_story", EVERYONE, Per.TEAM)
def one_story(look: Look) -> Data:
    """Where a notice leads. An outlet can still read a story that was pulled."""
    pulled = _stories(look).filter(outlet=look.viewer.team_id, state=State.PULLED)
    return {"stories": _shown(look, (_public(look) | pulled).filter(pk=look.query.get("story")))}


@panel("press/headlines", EVERYONE)
def headlines(look: Look) -> Data:
    return {"stories": _shown(look, _public(look)[:3])}


@panel("press/breaking", EVERYONE)
def breaking(look: Look) -> Data:
    """This turn's latest headline, on top of whatever tab is open."""
    this_turn = _public(look).filter(turn__gte=look.clock.turn, state=State.PUBLISHED)
    return {"stories": _shown(look, this_turn[:1])}


@panel("press/edition", EVERYONE)
def edition(look: Look) -> Data:
    """A turn's stories, as a newspaper."""
    asked = look.query.get("turn", "")
    turn = int(asked[:4]) if asked.isdecimal() else look.clock.turn
    stories = _shown(look, _public(look).filter(turn=turn).order_by("outlet__order", "order"))
    return {"turn": turn, "stories": stories}


@panel("press/old_tips", WRITERS, Per.ROLE_IN_TEAM)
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


@panel("press/own_stories", WRITERS, Per.ROLE_IN_TEAM)
def own_stories(look: Look) -> Data:
    """All but the drafts."""
    ours = _stories(look).filter(outlet=look.viewer.team_id).exclude(state=State.DRAFT)
    stories, pages = paged(look, ours)
    return {"stories": _shown(look, stories), "pages": pages}


@panel("press/newsroom", WRITERS, Per.ROLE_IN_TEAM)
def newsroom(look: Look) -> Data:
    drafts = _stories(look).filter(outlet=look.viewer.team_id, state=State.DRAFT)
    tips, published = old_tips.build(look), own_stories.build(look)
    return {
        "official": look.viewer.role == GOVERNMENT,
        "stories": _shown(look, drafts[:MOST_DRAFTS]) + published["stories"],
        "older_stories": published["pages"]["older"],
        "tips": tips["tips"],
        "older_tips": tips["pages"]["older"],
    }


@panel("press/editor", WRITERS, Per.ROLE_IN_TEAM)
def editor(look: Look) -> Data:
    ours = _stories(look).filter(outlet=look.viewer.team_id, pk=look.query.get("story"))
    return {
        "official": look.viewer.role == GOVERNMENT,
        "story": ours.values("id", "state", "headline", "body", "tags").first(),
        "teams": list(Team.objects.filter(game=look.game).values("id", "name", "colour")),
    }


@panel("press/tip_line", EVERYONE)
def tip_line(look: Look) -> Data:
    return {"outlets": list(Team.objects.filter(game=look.game, kind=PRESS).values("id", "name"))}
