"""The messages that the app keeps up to date: the clock, the news and the lists."""

from typing import Any

import hikari

from megagame.core.models import Made
from megagame.core.server.guild import plan
from megagame.core.server.guild.client import if_it_is_there
from megagame.core.server.guild.work import Work
from megagame.decks.sheet import fingerprint

MESSAGE = Made.Kind.MESSAGE
# hikari lets no mention ping unless it is told to. This says so all the same.
QUIETLY: dict[str, Any] = {
    **dict.fromkeys(("mentions_everyone", "user_mentions", "role_mentions"), False),
    "flags": hikari.MessageFlag.SUPPRESS_EMBEDS,
}


def post(work: Work, channel: int, text: str, why: object) -> int:
    """Asked for again within a few minutes, as after no answer, it is still posted once."""
    nonce = fingerprint([channel, text, why])
    return int(work.ask(work.ask.rest.create_message, channel, text, nonce=nonce, **QUIETLY).id)


def reconcile(work: Work) -> None:
    channels, made = work.ids(Made.Kind.CHANNEL), work.made(MESSAGE)
    wanted = {
        f"{channels[room.key]} {bulletin.key} {page}": (room.name, text)
        for room in work.plan.rooms
        if room.key in channels
        for bulletin in room.bulletins or ()
        for page, text in enumerate(plan.messages(bulletin))
    }
    for key, (name, text) in wanted.items():
        if key not in made or made[key].asked != fingerprint(text):
            with work.trying(f"post in “{name}”"):
                _write(work, made.get(key) or work.note(MESSAGE, key), text)
    for row in (each for key, each in made.items() if key not in wanted):
        with work.trying("delete an old message"):
            if row.snowflake and _channel_of(row) in work.server.channels:
                with if_it_is_there():
                    work.ask(work.ask.rest.delete_message, _channel_of(row), row.snowflake)
            row.delete()


def _channel_of(row: Made) -> int:
    return int(row.key.split()[0])


def _write(work: Work, row: Made, text: str) -> None:
    ask, channel, edited = work.ask, _channel_of(row), None
    with if_it_is_there():
        edited = row.snowflake and ask(
            ask.rest.edit_message, channel, row.snowflake, text, **QUIETLY
        )
    if not edited:
        # The row's id tells this post from the same one, made before an undo.
        row.snowflake = post(work, channel, text, [row.pk, row.snowflake])
    row.asked = fingerprint(text)
    row.save()
