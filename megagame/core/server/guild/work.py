"""One pass over one server: what its steps share."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import hikari

from megagame.core.models import Guild, Made
from megagame.core.server.guild.client import Client, Halt, Later, Refusal
from megagame.core.server.guild.plan import Plan
from megagame.core.server.guild.survey import Survey

# By Discord's error code, what Control can do about it.
ADVICE = {
    30005: "The server has Discord’s limit of 250 roles. Delete some of your own.",
    30013: "The server has Discord’s limit of 500 channels. Delete some of your own.",
    50001: "The bot can’t see it. In that channel’s Permissions, give the bot View Channel.",
    50013: "The bot isn’t allowed to. In that channel’s Permissions, remove what is denied to it.",
    60003: "The server demands two-factor authentication, so the bot’s owner must turn that on.",
}


@dataclass
class Work:
    guild: Guild
    plan: Plan
    ask: Client
    server: Survey
    troubles: list[str] = field(default_factory=list)
    # Something has been left for a rate limit, or has changed what an earlier step should do.
    unfinished: bool = False

    def made(self, kind: Made.Kind) -> dict[str, Made]:
        return {each.key: each for each in self.guild.made.filter(kind=kind).order_by("pk")}

    def ids(self, kind: Made.Kind) -> dict[str, int]:
        return {key: it.snowflake for key, it in self.made(kind).items() if it.snowflake}

    def note(self, kind: Made.Kind, key: str, **fields: object) -> Made:
        return Made.objects.update_or_create(fields, guild=self.guild, kind=kind, key=key)[0]

    @contextmanager
    def trying(self, what: str) -> Iterator[None]:
        """One thing that fails doesn't stop the rest. `what` follows "Couldn't"."""
        if not Guild.objects.filter(pk=self.guild.pk, asked=self.guild.asked).exists():
            raise Halt
        try:
            yield
        except Later:
            self.unfinished = True
        except Refusal as refusal:
            why = ADVICE.get(refusal.code, f"Discord says: {refusal}")
            self.troubles.append(f"Couldn’t {what}. {why}")

    def settle(
        self, kind: Made.Kind, there: Mapping[int, hikari.Role | hikari.GuildChannel]
    ) -> None:
        """Recognise what was made by a call that got no answer."""
        known = set(
            Made.objects.filter(guild__server=self.guild.server).values_list("snowflake", flat=True)
        )
        for row in (each for each in self.made(kind).values() if each.snowflake is None):
            alike = (pk for pk, it in there.items() if pk > row.after and it.name == row.asked)
            if found := min((each for each in alike if each not in known), default=None):
                known.add(found)
                self.note(kind, row.key, snowflake=found)
            else:
                row.delete()

    @contextmanager
    def making(self, kind: Made.Kind, key: str, name: str) -> Iterator[Made]:
        """It is noted before it is asked for, in case no answer comes. Set its `snowflake`."""
        row = self.note(kind, key, snowflake=None, after=self.server.newest, asked=name)
        try:
            yield row
        except (Later, Refusal):
            row.delete()
            raise
        row.save()
