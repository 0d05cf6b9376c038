from math import ceil

from django.db.models import QuerySet
from django.utils.text import Truncator

from megagame.core.kit import markup
from megagame.core.kit.audiences import CONTROL, EVERYONE, seat_key, team_key
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Flag, Ids, Reference, Text, scoped
from megagame.core.kit.notices import notify
from megagame.core.kit.panel import Look
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count, listed
from megagame.core.models import Game, Seat, Team
from megagame.parts.messages import channels, reading, threads
from megagame.parts.messages.models import Post, Thread
from megagame.parts.messages.reading import CONTROL_KEY
from megagame.parts.messages.terms import Channel, Terms
from megagame.parts.messages.threads import LONGEST_POST, LONGEST_TITLE

MINUTE = 60_000
# The most posts that a player may send in so many milliseconds of real time, the longest first.
LIMITS = [(300, 24 * 60 * MINUTE, "a day"), (10, MINUTE, "a minute")]
MOST_RECIPIENTS = 100
# A sparse table, or one long link that is cited often, makes a few lines into megabytes.
MOST_HTML = 12 * LONGEST_POST


def sides(game: Game) -> QuerySet[Team]:
    return Team.objects.filter(game=game).exclude(code__startswith=Team.OF_ONE)


def _recipients(act: Act) -> dict[str, str]:
    others = Seat.objects.filter(game=act.game).exclude(role=CONTROL).exclude(pk=act.player.pk)
    return {
        CONTROL_KEY: Terms.of(act).control_name,
        **{team_key(each.pk): each.name for each in sides(act.game)},
        **{seat_key(each.pk): each.name for each in others},
    }


def _look(act: Act) -> Look:
    return Look(act, act.viewer, {})


@scoped
def _readable(act: Act) -> QuerySet[Thread]:
    return reading.readable(_look(act))


def _check_may_add(act: Act, thread: Thread) -> None:
    if not act.waives_phase and (why := reading.why_read_only(_look(act), thread)):
        raise Refused(why)


def _posts(scene: Scene) -> QuerySet[Post]:
    return Post.objects.select_related("thread", "seat")


def _check_pace(act: Act) -> None:
    sent = Post.objects.filter(game=act.game, seat=act.seat).order_by("-order")
    times = list(sent.values_list("at", flat=True)[: LIMITS[0][0]])
    for most, span, in_words in LIMITS:
        # A post from the future means that the computer's clock has been set back.
        if len(times) >= most and -MINUTE < (age := act.real_time - times[most - 1]) < span:
            wait = _roughly(span - age)
            raise Refused(f"A seat may send {most} messages {in_words}. Send this in {wait}.")


def _roughly(milliseconds: int) -> str:
    units = [(60 * MINUTE, "hour"), (MINUTE, "minute")]
    size, unit = next((each for each in units if milliseconds > 2 * each[0]), (1000, "second"))
    return count(ceil(milliseconds / size), unit)


def _write(act: Act, thread: Thread, text: str) -> str:
    """Returns the start of it, for the log."""
    if not act.overrules:
        _check_pace(act)
    if len(html := markup.as_html(text)) > MOST_HTML:
        raise Refused("That is too large to show. Shorten its tables and links.")
    if not html.strip():
        raise Refused("Nothing of that would be shown. Add some words.")
    threads.write(act, thread, text)
    return Truncator(" ".join(text.split())).chars(160)


def _answer(posts: QuerySet[Post]) -> None:
    for each in posts.filter(waiting=True):
        each.change(waiting=False)


@command(
    "message.start",
    who=EVERYONE,
    title=Text(LONGEST_TITLE),
    text=Text(LONGEST_POST),
    board=Choice(lambda act: {name: name for name in Terms.of(act).open_boards}, optional=True),
    to=Ids(MOST_RECIPIENTS, _recipients, optional=True),
    with_team=Flag(default=False),
    tag=Choice(lambda act: {name: name for name in Terms.of(act).tags}, optional=True),
)
def start(
    act: Act,
    title: str,
    text: str,
    board: str | None,
    to: list[str],
    with_team: bool,
    tag: str | None,
) -> str:
    """Start a thread, on a board or in private.

    Each of `to` is `seat:ID`, `team:ID` or `role:control`. `with_team` adds your own team.
    """
    terms, seat, offered, keys = Terms.of(act), act.player, _recipients(act), set(to)
    if not keys <= offered.keys():
        raise Refused("One of those isn’t someone that you can write to.")
    if board and keys:
        raise Refused("Everyone reads a board. Choose either a board or whom it is to.")
    if not board and not keys:
        raise Refused("Choose whom it is to.")
    if CONTROL_KEY in keys and terms.tags and not tag and not seat.is_control:
        raise Refused(f"A message to {terms.control_name} needs a tag: {listed(terms.tags, 'or')}.")
    closed = "" if act.any_time else channels.why_closed(act)
    if closed and (board or not reading.stays_in_the_team(frozenset(keys), seat, seat)):
        raise Refused(closed)
    names = reading.in_brief([name for key, name in offered.items() if key in keys])
    if not board and seat.is_control:
        keys.add(CONTROL_KEY)
    elif not board and with_team and seat.side:
        keys.add(team_key(seat.team_id))
    thread = threads.start(
        act, title, board=board or "", to=frozenset(keys), tag=tag or "", by=seat
    )
    where = f"on {terms.boards[board]}" if board else f"to {names}"
    return f"{seat} wrote “{thread}” {where}: {_write(act, thread, text)}"


@command(
    "message.reply",
    who=EVERYONE,
    thread=Reference(_readable),
    text=Text(LONGEST_POST),
    keep_waiting=Flag(default=False),
)
def reply(act: Act, thread: Thread, text: str, keep_waiting: bool) -> str:
    """Add to a thread. Control's reply takes it out of the queue, but for `keep_waiting`."""
    _check_may_add(act, thread)
    said = _write(act, thread, text)
    if act.overrules and not keep_waiting:
        _answer(thread.posts.all())
    return f"{act.player} replied in “{thread}”: {said}"


@command(
    "message.post",
    who=EVERYONE,
    offered=lambda act: bool(channels.of(_look(act))),
    channel=Choice(lambda act: channels.of(_look(act))),
    text=Text(LONGEST_POST),
)
def post_in(act: Act, channel: Channel, text: str) -> str:
    """Post in one of your channels."""
    thread = Thread.objects.filter(game=act.game, channel=channel.key).first()
    thread = thread or threads.start(act, channel.label, channel=channel.key)
    _check_may_add(act, thread)
    thread.correct(title=channel.label)
    return f"{act.player} posted in “{thread}”: {_write(act, thread, text)}"


@command("message.settle", post=Reference(_posts))
def settle(act: Act, post: Post) -> str:
    """Take a thread out of the queue with no answer. Whatever came after this post still waits."""
    if not post.waiting:
        raise Refused("That has already been dealt with.")
    _answer(post.thread.posts.filter(at__lte=post.at))
    return f"“{post.thread}” needs no answer."


@command("message.remove", post=Reference(_posts))
def remove(act: Act, post: Post) -> str:
    """Hide a post from the players. A thread that a seat began goes with its last post."""
    if post.removed:
        raise Refused("That has already been removed.")
    thread = post.thread
    post.change(removed=True, waiting=False)
    if thread.seat_id and not thread.posts.filter(removed=False).exists():
        thread.change(removed=True)
    if post.seat and not post.seat.is_control:
        told = f"Your post in “{thread}” was removed by {Terms.of(act).control_name}."
        notify(act, post.seat, told, "" if thread.removed else threads.link(thread))
    return f"Removed a post by {post.source or post.seat or reading.GONE} from “{thread}”."
