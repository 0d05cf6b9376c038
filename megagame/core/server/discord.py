"""Phase calls and headlines, sent to a webhook. Commands only ever queue them."""

import logging
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import TYPE_CHECKING

from django.conf import settings
from django.db.models import QuerySet

from megagame.core import realtime
from megagame.core.commands.discord import THREAD
from megagame.core.models import Post, Webhook

if TYPE_CHECKING:
    from httpx import Response

MOST_CHARACTERS = 2000
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = 10
# A phase call that is older than this would mislead.
STALE_MS = 10 * 60_000
UNREACHABLE = "Discord can't be reached."

# Discord's JSON error codes.
UNKNOWN_CHANNEL, UNKNOWN_WEBHOOK, INVALID_TOKEN = 10003, 10015, 50027
THREAD_LOCKED, FORUM_NEEDS_THREAD = 160005, 220001
MESSAGE_BLOCKED = (200000, 200001, 240000)

# The first logs each address, and the second each header that comes back. Unlike a level, a
# filter holds whatever level a worker is started with.
for name in ("httpx", "httpcore.http11"):
    logging.getLogger(name).addFilter(lambda record: "webhooks" not in record.getMessage())


def as_text(text: str) -> str:
    """Discord's Markdown, mentions and links all need a mark that a backslash turns off."""
    escaped = re.sub(r"([\\*_~`|<>\[\]()#@:-])", r"\\\1", " ".join(text.split()))
    return escaped[:MOST_CHARACTERS].rstrip("\\")


def due() -> QuerySet[Webhook]:
    return Webhook.objects.filter(
        dead=False, not_before__lte=realtime.now(), posts__isnull=False
    ).distinct()


def deliver() -> None:
    for webhook in due():
        # Whoever moves this on has the webhook to themselves, so nothing is posted twice.
        mine = Webhook.objects.filter(pk=webhook.pk, not_before=webhook.not_before)
        if mine.update(not_before=realtime.now() + 3000 * TIMEOUT):
            webhook.posts.filter(at__lt=realtime.now() - STALE_MS).delete()
            post = webhook.posts.first()
            wait = _send(webhook, post) if post else 0
            learnt = ("path", "failures", "trouble", "dead")
            fields = {name: getattr(webhook, name) for name in learnt}
            Webhook.objects.filter(pk=webhook.pk).update(
                not_before=realtime.now() + round(wait * 1000), **fields
            )


def _send(webhook: Webhook, post: Post) -> float:
    """Returns how many seconds to leave before the next call."""
    # It takes 6 MB, and most games have no webhook.
    import httpx

    message = {
        "content": as_text(post.text),
        "allowed_mentions": {"parse": []},
        "flags": SUPPRESS_EMBEDS,
    }
    try:
        answer = _call(webhook, message)
        if _said(answer).get("code") == FORUM_NEEDS_THREAD:
            answer = _open_thread(webhook, message)
    except httpx.HTTPError:
        # Its own message has the address in it.
        return _failed(webhook, UNREACHABLE)

    status, code = answer.status_code, _said(answer).get("code")
    if status == 429:
        return _seconds(_said(answer).get("retry_after", answer.headers.get("Retry-After")))
    if answer.is_server_error:
        return _failed(webhook, "Discord is having trouble.")
    if not answer.is_success:
        if code is None:
            # Not Discord's own answer: Cloudflare's, or that of a filter on the hall's network.
            return _failed(webhook, UNREACHABLE)
        if code == UNKNOWN_CHANNEL:
            return _give_up(webhook, "Discord can't find the thread. Connect the webhook again.")
        if status in (401, 404) or code in (UNKNOWN_WEBHOOK, INVALID_TOKEN):
            return _give_up(webhook, "Discord no longer accepts the webhook. Connect a new one.")
        if code == THREAD_LOCKED:
            return _failed(webhook, "The Discord thread is locked. Unlock it.")
        if status == 403 and code not in MESSAGE_BLOCKED:
            return _failed(webhook, "Discord isn't letting the webhook post. It is being retried.")
    post.delete()
    webhook.failures, webhook.trouble = 0, "" if answer.is_success else "Discord refused a message."
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(answer.headers.get("X-RateLimit-Reset-After")) if spent else 0


def _call(webhook: Webhook, message: Mapping[str, object]) -> "Response":
    import httpx

    number, token, *thread = webhook.path.split("/")
    return httpx.post(
        f"{settings.DISCORD_API}/webhooks/{number}/{token}",
        # Without `wait`, Discord doesn't say when a message wasn't saved.
        params={"wait": "true"} | ({"thread_id": thread[0]} if thread else {}),
        json=message,
        headers={"User-Agent": "DiscordBot (megagame, 1)"},
        timeout=TIMEOUT,
    )


def _open_thread(webhook: Webhook, message: Mapping[str, object]) -> "Response":
    """A forum holds only threads, so the game starts one and keeps to it."""
    answer = _call(webhook, {**message, "thread_name": webhook.game.name})
    thread = str(_said(answer).get("channel_id"))
    if answer.is_success and THREAD.fullmatch(thread):
        webhook.path += f"/{thread}"
    return answer


def _said(answer: "Response") -> dict[str, object]:
    with suppress(ValueError):
        if isinstance(body := answer.json(), dict):
            return body
    return {}


def _seconds(told: object) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(told))) <= 86_400:
            return seconds
    return 5


def _failed(webhook: Webhook, trouble: str) -> float:
    webhook.failures, webhook.trouble = webhook.failures + 1, trouble
    return float(min(60, 2**webhook.failures))


def _give_up(webhook: Webhook, trouble: str) -> float:
    webhook.dead, webhook.trouble = True, trouble
    return 0
