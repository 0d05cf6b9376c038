"""Discord's posts, e-mail, and whether Redis is there."""

from contextlib import suppress

from django.conf import settings
from kombu.exceptions import OperationalError

from megagame.core import realtime
from megagame.core.models import Pulse
from megagame.core.server import discord
from megagame.core.server.jobs.running import in_own_thread
from megagame.core.server.tasks import post_to_discord

POST_GRACE_MS = 3000


@in_own_thread
def hand_over_posts() -> None:
    if discord.due().exists():
        with suppress(OperationalError):
            post_to_discord.apply_async(expires=5)


@in_own_thread
def cover_posts() -> None:
    if discord.due().filter(posts__at__lt=realtime.now() - POST_GRACE_MS).exists():
        discord.deliver()


@in_own_thread
def send_mail() -> None:
    """Here rather than in the worker, where a slow mail server would hold up the bells."""
    from megagame.core.server import mail, reminders

    mail.deliver()
    reminders.deliver()


@in_own_thread
def sound_redis() -> None:
    from redis import Redis, RedisError

    with suppress(RedisError), Redis.from_url(settings.REDIS_URL, socket_timeout=2) as client:
        client.ping()
        Pulse.beat("redis")
