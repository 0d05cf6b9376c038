from collections.abc import Iterable, Iterator

from django.db.models import OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce

from megagame.core.kit.audiences import CONTROL, EVERYONE, Per, Viewer, seat_key, team_key
from megagame.core.kit.paging import PAGE, paged
from megagame.core.kit.panel import Data, Look, panel, seats, shared
from megagame.core.kit.system import Wait
from megagame.core.models import Clock
from megagame.parts.messages import channels, reading, searching
from megagame.parts.messages import threads as service
from megagame.parts.messages.commands import sides
from megagame.parts.messages.models import Post, Recipient, Thread
from megagame.parts.messages.terms import Terms

# How many of each board's threads, and of the queue, stay on the page.
MOST_ON_A_BOARD, MOST_QUEUED = 3, 30


def _latest(field: str) -> Subquery:
    standing = Post.objects.filter(thread=OuterRef("pk"), removed=False)
    return Subquery(standing.reverse().values(field)[:1])


def _liveliest_first(found: QuerySet[Thread]) -> QuerySet[Thread]:
    return found.order_by(Coalesce(_latest("order"), "order").desc(), "title", "pk")


def _rows(look: Look, listed: Iterable[Thread], viewer: Viewer | None = None) -> list[Data]:
    """For `<c-messages.row>`. A channel's has its key for an id."""
    terms, ids, theirs = Terms.of(look), [each.pk for each in listed], channels.of(look, viewer)
    found = Thread.objects.filter(pk__in=ids).annotate(last=_latest("pk"))
    by_id = {each.pk: each for each in found.prefetch_related("recipients")}
    posts = Post.objects.filter(pk__in=[each.last for each in by_id.values()])
    latest = {each.thread_id: each for each in posts.select_related("team").defer("text")}
    waiting = set(reading.awaiting(look.game).values_list("thread", flat=True))

    def row(thread: Thread, last: Post | None) -> Data:
        channel = theirs.get(thread.channel)
        among = "" if thread.board else reading.in_brief(reading.members(look, thread, channel))
        return {
            "id": channel.key if channel else thread.pk,
            "title": channel.label if channel else thread.title,
            "tag": thread.tag,
            "turn": thread.turn,
            "lookup": terms.lookup_for(thread.board),
            "board": terms.boards.get(thread.board, thread.board),
            "among": among,
            "waiting": thread.pk in waiting,
            "last": last
            and {"by": reading.byline(look, last), "seat": last.seat_id, "at": last.at},
        }

    return [row(by_id[pk], latest.get(pk)) for pk in ids]


def _private(look: Look, viewer: Viewer) -> QuerySet[Thread]:
    """A channel is among them only once it has closed."""
    listed_apart = [key for key, each in channels.of(look, viewer).items() if each.is_open]
    found = reading.readable(look, viewer).filter(board="").exclude(channel__in=listed_apart)
    return _liveliest_first(found)


@shared
def _open_channels(look: Look, viewer: Viewer) -> list[Data]:
    theirs = {key: each for key, each in channels.of(look, viewer).items() if each.is_open}
    used = list(Thread.objects.filter(game=look.game, channel__in=theirs)) if theirs else []
    look.follow(Thread, *theirs)
    look.follow(Post, *(each.pk for each in used))
    rows = {each["id"]: each for each in _rows(look, used, viewer)} if used else {}
    return [
        rows.get(key, {"id": key, "title": each.label, "lookup": thread.name})
        for key, each in theirs.items()
    ]


@shared
def _newest_private(look: Look, viewer: Viewer) -> list[Data]:
    """One more than is shown. A player's are read again only when one of their own changes."""
    if viewer.is_control:
        look.watch(Thread, Post)
    else:
        theirs = Thread.objects.filter(reading.involving(look, viewer), game=look.game, board="")
        ids = list(theirs.values_list("pk", flat=True))
        look.follow(Recipient, *viewer.keys)
        look.follow(Thread, viewer.seat_id, *ids, *channels.of(look, viewer))
        look.follow(Post, *ids)
    return _rows(look, _private(look, viewer)[: PAGE + 1], viewer)


@shared
def _boards(look: Look) -> list[Data]:
    terms, public = Terms.of(look), Thread.objects.filter(game=look.game).exclude(board="")
    ids = list(public.values_list("pk", flat=True))
    look.follow(Thread, *terms.boards, *ids)
    look.follow(Post, *ids)

    def board(name: str, label: str) -> Data:
        found = _liveliest_first(public.filter(board=name, removed=False))
        return {
            "name": name,
            "label": label,
            "open": name in terms.open_boards,
            "threads": _rows(look, found[:MOST_ON_A_BOARD]),
            "count": found.count(),
        }

    return [board(*each) for each in terms.boards.items()]


def _for_viewer(look: Look) -> Data:
    return {
        "me": look.viewer.seat_id,
        "is_control": look.viewer.is_control,
        "control_name": Terms.of(look).control_name,
        "closed": "" if look.viewer.is_control else channels.why_closed(look.scene),
        "may_write": look.viewer.is_control or look.clock.status != Clock.Status.FINISHED,
    }


@panel("parts/messages/threads", EVERYONE, Per.SEAT)
def threads(look: Look) -> Data:
    """Which of these have been read is each device's own business."""
    viewer = Viewer(CONTROL) if look.viewer.is_control else look.viewer
    own = _newest_private(look, viewer)
    listed = {"threads": own[:PAGE], "older": len(own) > PAGE, "boards": _boards(look)}
    return _for_viewer(look) | listed | {"channels": _open_channels(look, viewer)}


@panel("parts/messages/old_threads", EVERYONE, Per.SEAT)
def old_threads(look: Look) -> Data:
    found, pages = paged(look, _private(look, look.viewer))
    return _for_viewer(look) | {"threads": _rows(look, found), "pages": pages}


@panel("parts/messages/board_threads", EVERYONE, Per.SEAT)
def board_threads(look: Look) -> Data:
    """The board that the query's `of` names, by the turn in which each thread was begun."""
    terms, name = Terms.of(look), look.query.get("of", "")
    if name not in terms.boards:
        return {"board": None}
    on_it = reading.readable(look).filter(board=name)
    found, pages = paged(look, on_it.order_by("-turn", "-order", "title", "pk"), 2 * PAGE)
    return _for_viewer(look) | {
        "board": {"name": name, "label": terms.boards[name], "open": name in terms.open_boards},
        "threads": _rows(look, found),
        "pages": pages,
        "turn_label": look.scene.system.turn_label,
    }


@panel("parts/messages/thread", EVERYONE, Per.SEAT)
def thread(look: Look) -> Data:
    return {"thread": service.data(look, look.query.get("thread"))}


@panel("parts/messages/thread_search", EVERYONE, Per.SEAT)
def thread_search(look: Look) -> Data:
    if not (words := searching.words_in(look.query.get("words", ""))):
        return {"words": ""}
    found, pages = paged(look, _liveliest_first(searching.matching(look, words)))
    rows = _rows(look, found)
    for each, row in zip(found, rows, strict=True):
        if post := searching.best_post(each.pk, words):
            row |= {"post": post.pk, "excerpt": searching.excerpt(post.text, words)}
    return _for_viewer(look) | {"words": " ".join(words), "threads": rows, "pages": pages}


@panel("parts/messages/new_thread", EVERYONE, Per.SEAT)
def new_thread(look: Look) -> Data:
    """In private, unless the query names a `board`."""
    terms, me, board = Terms.of(look), look.seat, look.query.get("board", "")
    others = (each for each in seats(look).values() if each != me and not each.is_control)
    return _for_viewer(look) | {
        "board": board if board in terms.open_boards else "",
        "board_label": terms.open_boards.get(board),
        "tags": [{"id": each, "name": each} for each in terms.tags],
        "to_control": reading.CONTROL_KEY,
        "teams": [
            {"key": team_key(each.pk), "name": each.name, "colour": each.colour}
            for each in sides(look.game)
        ],
        "seats": [
            {
                "key": seat_key(each.pk),
                "name": each.name,
                "colour": each.colour,
                "team": each.side and each.side.name,
            }
            for each in others
        ],
        "own_team": me.side and not me.is_control and me.side.name,
        "longest_title": service.LONGEST_TITLE,
        "longest": service.LONGEST_POST,
    }


@shared
def _queued(look: Look) -> list[Post]:
    """The first unanswered post of each thread, so that adding to one doesn't lose its place."""
    look.watch(Post)
    first: dict[str, Post] = {}
    for each in reading.awaiting(look.game).select_related("thread", "team").defer("text"):
        first.setdefault(each.thread_id, each)
    return list(first.values())


@panel("parts/messages/message_queue")
def queue(look: Look) -> Data:
    terms, queued = Terms.of(look), _queued(look)
    return {
        "threads": [
            {
                "id": each.thread_id,
                "title": each.thread.title,
                "tag": each.thread.tag,
                "lookup": terms.lookup_for(each.thread.board),
                "post": each.pk,
                "by": reading.byline(look, each),
                "at": each.at,
            }
            for each in queued[:MOST_QUEUED]
        ],
        "more": len(queued[MOST_QUEUED:]),
    }


def waits(look: Look) -> Iterator[Wait]:
    if queued := _queued(look):
        text = f"{len(queued)} messages await" if queued[1:] else "A message awaits"
        link = f"{Terms.of(look).tab}/panel-{queue.name}"
        yield Wait(reading.TO_CONTROL, f"{text} an answer", link, f"message-{queued[-1].pk}")
