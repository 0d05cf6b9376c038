"""Who may read which threads, and what their writers and recipients are called."""

from django.db.models import Q, QuerySet
from django.utils.text import capfirst

from megagame.core.kit import audiences
from megagame.core.kit.audiences import CONTROL, PUBLIC, Audience, Viewer, seat_key, team_key
from megagame.core.kit.panel import Look, seats, shared
from megagame.core.kit.words import listed
from megagame.core.models import Clock, Game, Seat, Team
from megagame.parts.messages import channels
from megagame.parts.messages.models import Post, Recipient, Thread
from megagame.parts.messages.terms import Channel, Terms

TO_CONTROL = audiences.roles(CONTROL)
(CONTROL_KEY,) = TO_CONTROL
GONE = "someone who has left"


def involving(look: Look, viewer: Viewer) -> Q:
    """The threads that this player began, that are addressed to them, or of their channels."""
    addressed = Recipient.objects.filter(audience__in=sorted(viewer.keys)).values("thread")
    theirs = Q(pk__in=addressed) | Q(channel__in=[*channels.of(look, viewer)])
    return theirs | Q(seat=viewer.seat_id) if viewer.seat_id else theirs


def readable(look: Look, viewer: Viewer | None = None) -> QuerySet[Thread]:
    threads, viewer = Thread.objects.filter(game=look.game, removed=False), viewer or look.viewer
    return threads if viewer.is_control else threads.filter(~Q(board="") | involving(look, viewer))


def stays_in_the_team(keys: Audience, starter: Seat | None, writer: Seat) -> bool:
    """Whether a thread to these reaches nobody but Control and the writer's own team."""
    mates = (
        Seat.objects.filter(game=writer.game_id, team=writer.team_id) if writer.side else [writer]
    )
    own = TO_CONTROL | {team_key(writer.team_id)} | audiences.seats(*(it.pk for it in mates))
    begun_by = audiences.seats(starter.pk if starter and not starter.is_control else None)
    return keys | begun_by <= own


def why_read_only(look: Look, thread: Thread) -> str:
    """Why this viewer can't add to a thread that they can read."""
    if look.viewer.is_control:
        return ""
    if look.clock.status == Clock.Status.FINISHED:
        return "The game is over."
    if thread.channel:
        return "" if channels.of(look)[thread.channel].is_open else "This channel has closed."
    if not (why := channels.why_closed(look.scene)) or thread.board:
        return why
    return "" if stays_in_the_team(addressed_to(thread), thread.seat, look.seat) else why


def addressed_to(thread: Thread) -> Audience:
    return frozenset(each.audience for each in thread.recipients.all())


def awaiting(game: Game) -> QuerySet[Post]:
    return Post.objects.filter(game=game, waiting=True)


@shared
def _names(look: Look) -> dict[str, str]:
    """By audience key, in the order in which they are listed."""
    teams = Team.objects.filter(game=look.game)
    roles = look.scene.system.roles.items()
    return {
        PUBLIC: "everyone",
        **{team_key(each.pk): each.name for each in teams},
        **{seat_key(pk): each.name for pk, each in seats(look).items()},
        **{key: f"every {label}" for name, label in roles for key in audiences.roles(name)},
        CONTROL_KEY: Terms.of(look).control_name,
    }


def members(look: Look, thread: Thread, channel: Channel | None = None) -> list[str]:
    """Who is in a private thread. Whoever began it isn't named beside their team, or Control."""
    keys, names = channel.audience if channel else addressed_to(thread), _names(look)
    starter = seats(look).get(thread.seat_id or "")
    if starter and keys.isdisjoint(Viewer.at(starter).keys):
        keys |= audiences.seats(starter.pk)
    known = [name for key, name in names.items() if key in keys]
    return [*known, *([GONE] if len(known) < len(keys) else [])] or [names[CONTROL_KEY]]


def in_brief(names: list[str], most: int = 3) -> str:
    rest = len(names) - most
    return listed([*names[:most], f"{rest} more"] if rest > 1 else names)


def byline(look: Look, post: Post) -> dict[str, str]:
    """Its writer's `name`, and what goes `beside` that."""
    if post.source:
        return {"name": post.source, "beside": "", "colour": "", "kind": "rules"}
    seat = seats(look).get(post.seat_id or "")
    if seat and seat.is_control:
        name = capfirst(Terms.of(look).control_name)
        beside = "" if seat.name == name else seat.name
        return {"name": name, "beside": beside, "colour": "", "kind": "control"}
    name = seat.name if seat else capfirst(GONE)
    team = post.team.name if post.team else ""
    return {
        "name": name,
        "beside": "" if team == name else team,
        "colour": post.team.colour if post.team else "",
        "kind": "player",
    }
