"""What a command leaves to be told to the world outside. Sending it is a background job."""

from collections.abc import Iterable

from django.conf import settings

from megagame.core import realtime
from megagame.core.models import Game, Post, Reminder, Seat, Webhook


def queue(game: Game, texts: Iterable[str]) -> None:
    if webhook := Webhook.objects.filter(game=game, dead=False).first():
        Post.objects.bulk_create(
            Post(webhook=webhook, text=text, at=realtime.now()) for text in texts
        )


def remind(game: Game, mail: Iterable[tuple[Seat, str]]) -> None:
    if settings.EMAIL_HOST:
        Reminder.objects.bulk_create(
            Reminder(game=game, seat=seat, text=text, at=realtime.now())
            for seat, text in mail
            if seat.email and not seat.bot
        )
