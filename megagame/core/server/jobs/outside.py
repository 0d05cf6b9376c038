"""Discord's posts, e-mail, and whether Redis is there."""

import sys
from contextlib import suppress
from importlib import import_module

from django.conf import settings
from kombu.exceptions import OperationalError

from megagame.core import realtime
from megagame.core.models import Guild, Pulse
from megagame.core.server import discord
from megagame.core.server.jobs.running import in_own_thread
from megagame.core.server.tasks import post_to_discord

POST_GRACE_MS = 3000
GUILDS = "megagame.core.server.guild.passes"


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
def keep_guilds() -> None:
    """Here too, since Discord may hang. hikari takes 30 MB, so it waits to be wanted."""
    if Guild.objects.exists() or GUILDS in sys.modules:
        import_module(GUILDS).keep_in_step()


@in_own_thread
def sound_redis() -> None:
    from redis import Redis, RedisError

    with suppress(RedisError), Redis.from_url(settings.REDIS_URL, socket_timeout=2) as client:
        client.ping()
        Pulse.beat("redis")
