"""Phase calls and headlines, sent to a webhook. Commands only ever queue them."""

import re
from collections.abc import Iterable
from contextlib import suppress

from django.conf import settings
from django.db.models import QuerySet

from megagame.core import wall
from megagame.core.errors import Refused
from megagame.core.models import Game, Post, Webhook

ADDRESS = re.compile(
    r"https://(?:\w+\.)?discord(?:app)?\.com/api(?:/v\d+)?/webhooks/(\d{1,25}/[\w-]{1,150})/?",
    re.ASCII,
)
MOST_CHARACTERS = 2000
SUPPRESS_EMBEDS = 1 << 2
TIMEOUT = 10
# A phase call that is older than this would mislead.
STALE_MS = 10 * 60_000


def connect(game: Game, address: str) -> None:
    """Only the id and token are kept, so nothing typed here can aim us at another host."""
    if address and not ADDRESS.fullmatch(address):
        raise Refused("Paste the address that Discord gives: https://discord.com/api/webhooks/…")
    Webhook.objects.filter(game=game).delete()
    if found := ADDRESS.fullmatch(address):
        Webhook.objects.create(game=game, path=found[1])
        queue(game, [f"{game.name} is connected."])


def queue(game: Game, texts: Iterable[str]) -> None:
    if webhook := Webhook.objects.filter(game=game, dead=False).first():
        Post.objects.bulk_create(Post(webhook=webhook, text=text, at=wall.now()) for text in texts)


def as_text(text: str) -> str:
    """Discord's Markdown, mentions and links all need a mark that a backslash turns off."""
    escaped = re.sub(r"([\\*_~`|<>\[\]()#@:-])", r"\\\1", " ".join(text.split()))
    return escaped[:MOST_CHARACTERS].rstrip("\\")


def due() -> QuerySet[Webhook]:
    return Webhook.objects.filter(
        dead=False, not_before__lte=wall.now(), posts__isnull=False
    ).distinct()


def deliver() -> None:
    for webhook in due():
        # Whoever moves this on has the webhook to themselves, so nothing is posted twice.
        mine = Webhook.objects.filter(pk=webhook.pk, not_before=webhook.not_before)
        if mine.update(not_before=wall.now() + 3000 * TIMEOUT):
            webhook.posts.filter(at__lt=wall.now() - STALE_MS).delete()
            post = webhook.posts.first()
            wait = _send(webhook, post) if post else 0
            fields = {name: getattr(webhook, name) for name in ("failures", "trouble", "dead")}
            Webhook.objects.filter(pk=webhook.pk).update(
                not_before=wall.now() + round(wait * 1000), **fields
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
        answer = httpx.post(
            f"{settings.DISCORD_API}/webhooks/{webhook.path}",
            # Without this, Discord doesn't say when a message wasn't saved.
            params={"wait": "true"},
            json=message,
            headers={"User-Agent": "DiscordBot (megagame, 1)"},
            timeout=TIMEOUT,
        )
    except httpx.HTTPError:
        # Its own message has the address in it.
        return _failed(webhook, "Discord can't be reached.")

    if answer.status_code == 429:
        with suppress(ValueError, KeyError, TypeError):
            return _seconds(answer.json()["retry_after"])
        return _seconds(answer.headers.get("Retry-After"))
    if answer.status_code in (401, 403, 404):
        webhook.dead, webhook.trouble = (
            True,
            "Discord no longer accepts the webhook. Connect a new one.",
        )
        return 0
    if answer.is_server_error:
        return _failed(webhook, "Discord is having trouble.")
    post.delete()
    webhook.failures, webhook.trouble = 0, "" if answer.is_success else "Discord refused a message."
    spent = answer.headers.get("X-RateLimit-Remaining") == "0"
    return _seconds(answer.headers.get("X-RateLimit-Reset-After")) if spent else 0


def _seconds(told: object) -> float:
    with suppress(ValueError):
        if 0 <= (seconds := float(str(told))) <= 86_400:
            return seconds
    return 5


def _failed(webhook: Webhook, trouble: str) -> float:
    webhook.failures, webhook.trouble = webhook.failures + 1, trouble
    return float(min(60, 2**webhook.failures))
