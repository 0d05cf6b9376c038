from megagame.celery import app
from megagame.core import realtime
from megagame.core.journal import engine
from megagame.core.models import Game, Pulse
from megagame.core.server import discord


@app.task(name="megagame.act_on_due")
def act_on_due() -> list[str]:
    """Ring bells and meet every other deadline. Running it twice does no harm."""
    due = list(Game.objects.filter(wake_at__lte=realtime.now()).values_list("pk", flat=True))
    return [name for game_id in due for name in engine.catch_up(game_id)]


@app.task(name="megagame.post_to_discord")
def post_to_discord() -> None:
    discord.deliver()


@app.task(name="megagame.pulse")
def pulse() -> None:
    Pulse.beat("worker")
