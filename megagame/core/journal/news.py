"""What a command leaves to be told to the world outside. Sending it is a background job."""

from collections.abc import Iterable

from megagame.core import realtime
from megagame.core.models import Game, Post, Webhook


def queue(game: Game, texts: Iterable[str]) -> None:
    if webhook := Webhook.objects.filter(game=game, dead=False).first():
        Post.objects.bulk_create(
            Post(webhook=webhook, text=text, at=realtime.now()) for text in texts
        )
