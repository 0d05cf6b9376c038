"""Finding words in the threads that a viewer may read."""

import html
import re

from django.db.models import Exists, OuterRef, Q, QuerySet

from megagame.core.kit import markup
from megagame.core.kit.panel import Look
from megagame.parts.messages import reading
from megagame.parts.messages.models import Post, Thread

MOST_WORDS, SHORTEST = 6, 2
BEFORE, AFTER = 40, 100


def words_in(typed: str) -> list[str]:
    return typed.split()[:MOST_WORDS] if len(typed.strip()) >= SHORTEST else []


def _has(field: str, word: str) -> Q:
    # SQLite's LIKE knows the capitals of ASCII alone.
    if word.isascii():
        return Q(**{f"{field}__icontains": word})
    return Q(**{f"{field}__iregex": re.escape(word)})


def _standing() -> QuerySet[Post]:
    return Post.objects.filter(removed=False)


def matching(look: Look, words: list[str]) -> QuerySet[Thread]:
    """Those that have every word, in the title, the tag or any post."""
    found = reading.readable(look)
    for word in words:
        said = _standing().filter(_has("text", word), thread=OuterRef("pk"))
        found = found.filter(_has("title", word) | _has("tag", word) | Exists(said))
    return found


def best_post(thread_id: str, words: list[str]) -> Post | None:
    """The latest that has them all, or else any of them."""
    each = [_has("text", word) for word in words]
    posts = _standing().filter(thread=thread_id)
    return posts.filter(*each).last() or posts.filter(Q(*each, _connector=Q.OR)).last()


def excerpt(text: str, words: list[str]) -> dict[str, str]:
    """As plain text, round the first of the words."""
    text = " ".join(html.unescape(re.sub("<[^>]*>", "", markup.as_html(text))).split())
    found = re.search("|".join(map(re.escape, words)), text, re.IGNORECASE)
    start, end = found.span() if found else (0, 0)
    return {
        "before": "…" * (start > BEFORE) + text[max(0, start - BEFORE) : start],
        "word": text[start:end],
        "after": text[end : end + AFTER] + "…" * (len(text) > end + AFTER),
    }
