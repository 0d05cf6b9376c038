"""A server as it is now, and what its bot may do there."""

from collections.abc import Iterable, Iterator
from functools import reduce
from operator import or_

import hikari
from hikari import Permissions as May

from megagame.core.kit.words import listed
from megagame.core.server.guild.client import Client

MOST_ROLES, MOST_CHANNELS, MOST_IN_A_CATEGORY = 250, 500, 50
# A bot can give only what it has itself. They are named as in Discord's settings.
NEEDED = {
    May.MANAGE_ROLES: "Manage Roles",
    May.MANAGE_CHANNELS: "Manage Channels",
    May.VIEW_CHANNEL: "View Channels",
    May.SEND_MESSAGES: "Send Messages",
    May.READ_MESSAGE_HISTORY: "Read Message History",
    May.CONNECT: "Connect",
    May.SPEAK: "Speak",
}


def invitation(bot: int) -> str:
    wanted = int(reduce(or_, NEEDED))
    return f"https://discord.com/oauth2/authorize?client_id={bot}&scope=bot&permissions={wanted}"


class Survey:
    def __init__(self, ask: Client, server: int, bot: int) -> None:
        self.id, self.bot = server, bot
        guild = ask(ask.rest.fetch_guild, server)
        self.name, self.owner = guild.name, int(guild.owner_id)
        self.roles: dict[int, hikari.Role] = {int(it.id): it for it in guild.roles.values()}
        self.own_roles = [int(it) for it in ask(ask.rest.fetch_member, server, bot).role_ids]
        self.channels: dict[int, hikari.PermissibleGuildChannel] = {
            int(each.id): each
            for each in ask(ask.rest.fetch_guild_channels, server)
            if isinstance(each, hikari.PermissibleGuildChannel)
        }

    @property
    def newest(self) -> int:
        """Whatever is made from now on has a greater id."""
        return max([*self.roles, *self.channels])

    def _granted(self, roles: Iterable[int]) -> May:
        return reduce(
            or_, (self.roles[it].permissions for it in (self.id, *roles) if it in self.roles)
        )

    def sees_everything(self, user: int, roles: Iterable[int]) -> bool:
        return user == self.owner or bool(self._granted(roles) & May.ADMINISTRATOR)

    @property
    def top(self) -> hikari.Role:
        """The bot's highest role."""
        return max((self.roles[each] for each in self.own_roles if each in self.roles), key=_rank)

    def outranks(self, role: hikari.Role) -> bool:
        return _rank(self.top) > _rank(role)

    def lacks(self) -> Iterator[str]:
        granted = self._granted(self.own_roles)
        missing = [
            name for each, name in NEEDED.items() if not granted & (each | May.ADMINISTRATOR)
        ]
        if self.top.id == self.id:
            yield "The bot has no role of its own. Invite it again, with its permissions."
        elif missing:
            yield (
                f"The bot lacks {listed(missing)}. In Discord, open Server Settings, Roles, "
                f"“{self.top.name}” and Permissions, and switch on what is missing."
            )


def _rank(role: hikari.Role) -> tuple[int, int]:
    """Of two at one position, the older is higher."""
    return role.position, -role.id
