from collections.abc import Callable
from typing import Any

from django.db.models import QuerySet
from django.utils.text import Truncator

from megagame.core.kit.audiences import EVERYONE, Audience, team_key
from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Flag, Ids, Pick, Text, by_id, public, scoped
from megagame.core.kit.notices import notify
from megagame.core.kit.scene import Act, Scene
from megagame.core.models import Notice, Seat, Team
from megagame.parts.press.models import Story, Tip
from megagame.parts.press.terms import Terms
from megagame.parts.upkeep import staging

State = Story.State
MOST_DRAFTS = 10
# In a turn: from one outlet, and from one seat.
MOST_STORIES, MOST_TIPS = 30, 10


def writes(seat: Seat) -> bool:
    return seat.role in Terms.of(seat.game).writers


def edits(seat: Seat) -> bool:
    return seat.is_control or writes(seat)


@public
def outlets(scene: Scene) -> QuerySet[Team]:
    return Team.objects.filter(game=scene.game, kind__in=Terms.of(scene).tipped)


@scoped
def own_stories(act: Act) -> QuerySet[Story]:
    stories = Story.objects.select_related("outlet")
    return stories if act.overrules else stories.filter(outlet=act.player.team_id)


def _any(state: str) -> Callable[[Act], bool]:
    return lambda act: own_stories(act).filter(game=act.game, state=state).exists()


def _copy() -> dict[str, Any]:
    return {
        "headline": Text(100),
        "body": Text(2000, optional=True),
        "tags": Ids(30, lambda act: by_id(Team.objects.filter(game=act.game)), optional=True),
    }


def _check(act: Act, story: Story | None, state: str, tags: list[str]) -> None:
    if story and story.state != state:
        raise Refused(
            f"That story is {'still a ' if story.state == State.DRAFT else ''}{story.state}."
        )
    if Team.objects.filter(game=act.game, pk__in=tags).count() != len(tags):
        raise Malformed("Tags: give the ids of teams, once each.")


def _write(act: Act, story: Story | None, **fields: Any) -> Story:
    _check(act, story, State.DRAFT, fields["tags"])
    fields |= {"turn": act.clock.turn, "order": act.entry.number}
    if story is None:
        assert act.player.team
        return Story.objects.create(game=act.game, outlet=act.player.team, **fields)
    story.change(**fields)
    return story


def _tell(act: Act, story: Story, audience: Audience, text: str) -> None:
    """It replaces what was said of this story before, which may quote what has been taken back."""
    link = f"lookup/one_story/?story={story.pk}"
    Notice.objects.filter(game=act.game, link=link).delete()
    notify(act, audience, text, link)


@command("press.draft", who=writes, story=Pick(own_stories, optional=True), **_copy())
def draft(act: Act, story: Story | None, **copy: Any) -> str:
    """Save a new story, or change a draft. Only your outlet and Control can see it."""
    if story is None and own_stories(act).filter(state=State.DRAFT).count() >= MOST_DRAFTS:
        raise Refused(f"You have {MOST_DRAFTS} drafts. Publish one or throw one away first.")
    story = _write(act, story, **copy)
    return f"{story.outlet} saved a draft: {story}"


@command("press.publish", who=writes, story=Pick(own_stories, optional=True), **_copy())
def publish(act: Act, story: Story | None, **copy: Any) -> str:
    """Publish a new story or a draft, to every phone and the projector. `tags` are team ids."""
    out = own_stories(act).filter(turn=act.clock.turn).exclude(state=State.DRAFT)
    if out.count() >= MOST_STORIES:
        raise Refused(
            f"You have published {MOST_STORIES} stories this turn. "
            "Add to one with a correction, or save this as a draft for the next."
        )
    story = _write(act, story, state=State.PUBLISHED, sheet=staging.working_turn(act), **copy)
    act.news.append(f"{story.outlet}: {story}")
    about = frozenset(map(team_key, story.tags))
    _tell(act, story, about, f"{story.outlet} wrote about your team: {story}")
    return f"{story.outlet} published: {story}"


@command("press.discard", who=writes, offered=_any(State.DRAFT), story=Pick(own_stories))
def discard(act: Act, story: Story) -> str:
    """Throw a draft away."""
    _check(act, story, State.DRAFT, [])
    story.delete()
    return f"{story.outlet} threw away a draft: {story}"


@command(
    "press.correct", who=edits, offered=_any(State.PUBLISHED), story=Pick(own_stories), **_copy()
)
def correct(act: Act, story: Story, **copy: Any) -> str:
    """Change a published story. It is marked as corrected."""
    _check(act, story, State.PUBLISHED, copy["tags"])
    was = story.headline
    story.change(corrected=True, **copy)
    summary = f"{story.outlet} corrected “{was}”" + ("." if was == story.headline else f": {story}")
    _tell(act, story, EVERYONE, summary)
    return summary


@command(
    "press.retract",
    who=edits,
    offered=_any(State.PUBLISHED),
    story=Pick(own_stories),
    note=Text(optional=True),
)
def retract(act: Act, story: Story, note: str) -> str:
    """Take a story back. Its headline stays in the paper, struck out."""
    _check(act, story, State.PUBLISHED, [])
    story.change(state=State.RETRACTED, note=note)
    _tell(act, story, EVERYONE, f"{story.outlet} retracted “{story}”. {note}".strip())
    return f"{story.outlet} retracted: {story}"


@command(
    "press.pull",
    story=Pick(lambda act: own_stories(act).filter(state__in=(State.PUBLISHED, State.RETRACTED))),
    note=Text(optional=True),
)
def pull(act: Act, story: Story, note: str) -> str:
    """Remove a story from everyone's sight. Its outlet is told why."""
    story.change(state=State.PULLED, note=note)
    outlet = frozenset({team_key(story.outlet_id)})
    _tell(act, story, outlet, f"Control pulled your story “{story}”. {note}".strip())
    return f"Pulled a story from {story.outlet}: {story}"


@command(
    "press.tip",
    who=players,
    outlet=Pick(outlets),
    text=Text(500),
    signed=Flag(default=False),
)
def tip(act: Act, outlet: Team, text: str, signed: bool) -> str:
    """Tip an outlet off. Unless you sign it, only Control knows who sent it."""
    sent = {"game": act.game, "source": act.player, "turn": act.clock.turn}
    if Tip.objects.filter(**sent).count() >= MOST_TIPS:
        raise Refused(f"You can send {MOST_TIPS} tips a turn. Wait, or go and find a reporter.")
    Tip.objects.create(outlet=outlet, text=text, signed=signed, order=act.entry.number, **sent)
    heard = f"A tip from {act.player}" if signed else "An anonymous tip"
    gist = Truncator(text).chars(100)
    notify(act, frozenset({team_key(outlet.pk)}), f"{heard}: {gist}", "lookup/old_tips/")
    return f"{act.player} tipped off {outlet}{'' if signed else ', anonymously'}: {text}"
