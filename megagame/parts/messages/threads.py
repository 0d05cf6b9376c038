"""What a rule system may do with threads: start one, post in it, link to it and show it."""

from django.core.paginator import Paginator
from django.utils.text import capfirst

from megagame.core.kit import audiences
from megagame.core.kit.audiences import Audience, Viewer
from megagame.core.kit.notices import notify
from megagame.core.kit.panel import Data, Look
from megagame.core.kit.scene import Act
from megagame.core.models import Seat
from megagame.parts.messages import channels, reading
from megagame.parts.messages.models import Post, Recipient, Thread
from megagame.parts.messages.reading import TO_CONTROL
from megagame.parts.messages.terms import Terms

__all__ = ["TO_CONTROL", "data", "link", "say", "start", "write"]

LONGEST_TITLE, LONGEST_POST = 100, 8000
POSTS_A_PAGE = 20


def start(
    act: Act,
    title: str,
    *,
    board: str = "",
    to: Audience = frozenset(),
    tag: str = "",
    by: Seat | None = None,
    channel: str = "",
) -> Thread:
    """Those that it is `to` are told of each post. With no board, only they and Control read it.

    If they include `TO_CONTROL`, what players write in it joins Control's queue.
    """
    if board and board not in Terms.of(act).boards:
        raise LookupError(f"Messages was given no board called {board!r}.")
    thread = Thread.objects.create(
        game=act.game,
        title=" ".join(title.split()),
        board=board,
        tag=tag,
        seat=by,
        channel=channel,
        turn=act.clock.turn,
        order=act.entry.number,
    )
    Recipient.objects.bulk_create(
        Recipient(game=act.game, thread=thread, audience=key) for key in sorted(to)
    )
    return thread


def say(act: Act, thread: Thread, text: str, source: str, *, quietly: bool = False) -> Post:
    """A post that the rules make, in Markdown. With `quietly`, nobody's inbox hears of it."""
    post = Post(source=source, text=text)
    return _add(act, thread, post, "" if quietly else f"{source}: a new post in “{thread}”.")


def write(act: Act, thread: Thread, text: str) -> Post:
    """A post by the seat that is acting."""
    seat = act.player
    asks = not seat.is_control and reading.addressed_to(thread) >= TO_CONTROL
    name = capfirst(Terms.of(act).control_name) if seat.is_control else seat.name
    is_new = not thread.channel and thread.order == act.entry.number
    news = f"{name} wrote{':' if is_new else ' in'} “{thread}”."
    return _add(act, thread, Post(seat=seat, team=seat.side, text=text, waiting=asks), news)


def _add(act: Act, thread: Thread, post: Post, news: str) -> Post:
    last = thread.posts.last()
    post.game, post.thread = act.game, thread
    post.turn, post.order = act.clock.turn, act.entry.number
    post.at = max(act.real_time, last.at + 1 if last else 0)
    post.save()
    # However many posts one command makes in a thread, it is one notice.
    if news and not (last and last.order == post.order):
        keys = reading.addressed_to(thread) | audiences.seats(thread.seat_id)
        if thread.channel and (
            channel := channels.of(Look(act, act.viewer, {})).get(thread.channel)
        ):
            keys = channel.audience
        cast = Seat.objects.filter(game=act.game).exclude(pk=post.seat_id)
        notify(act, [it for it in cast if keys & Viewer.at(it).keys], news, link(thread))
    return post


def link(thread: Thread) -> str:
    """For a notice or a wait."""
    return f"lookup/{Terms.of(thread.game).lookup_for(thread.board)}/?thread={thread.pk}"


def data(look: Look, thread: Thread | str | None) -> Data | None:
    """For `<c-messages.thread>`, in a panel that is `Per.SEAT`. An id, or a channel's key, will do.

    It is None for a thread that the viewer may not read, just as for one that isn't there.
    """
    pk = thread.pk if isinstance(thread, Thread) else thread
    look.follow(Thread, pk)
    look.follow(Post, pk)
    readable, theirs = reading.readable(look), channels.of(look)
    if channel := theirs.get(pk or ""):
        # Until its first post, a channel has no row.
        unused = Thread(pk=channel.key, title=channel.label, channel=channel.key, turn=0)
        found = readable.filter(channel=channel.key).first() or unused
    elif thread_row := readable.filter(pk=pk).first():
        found, channel = thread_row, theirs.get(thread_row.channel)
    else:
        return None
    terms, is_control = Terms.of(look), look.viewer.is_control
    posts = found.posts.select_related("team").reverse()
    sought = posts.filter(pk=look.query.get("post")).first()
    number = sought and posts.filter(at__gt=sought.at).count() // POSTS_A_PAGE + 1
    page = Paginator(posts, POSTS_A_PAGE).get_page(number or look.query.get("page"))
    waiting = posts.filter(waiting=True).values_list("pk", flat=True)
    return {
        "id": channel.key if channel else found.pk,
        "title": channel.label if channel else found.title,
        "is_channel": channel is not None,
        "tag": found.tag,
        "turn": found.turn,
        "turn_label": look.scene.system.turn_label,
        "board": found.board,
        "board_label": terms.boards.get(found.board, found.board),
        "members": [] if found.board else reading.members(look, found, channel),
        "lookup": terms.lookup_for(found.board),
        "posts": [_shown(look, each) for each in list(page)[::-1]],
        "sought": sought and sought.pk,
        "page": page.number,
        "earlier": page.next_page_number() if page.has_next() else None,
        "later": page.previous_page_number() if page.has_previous() else None,
        "waiting": waiting.first(),
        "control_name": terms.control_name,
        "is_control": is_control,
        "may_reply": not (why_not := reading.why_read_only(look, found)),
        "why_not": why_not,
        "longest": LONGEST_POST,
    }


def _shown(look: Look, post: Post) -> Data:
    return {
        "id": post.pk,
        "by": reading.byline(look, post),
        "mine": post.seat_id is not None and post.seat_id == look.viewer.seat_id,
        "text": "" if post.removed and not look.viewer.is_control else post.text,
        "removed": post.removed,
        "turn": post.turn,
        "at": post.at,
    }
