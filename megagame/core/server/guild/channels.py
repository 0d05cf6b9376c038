"""Channels and their categories, and who may see each."""

from collections import Counter
from collections.abc import Callable, Coroutine, Iterator
from math import ceil
from typing import Any

import hikari
from hikari import PermissionOverwrite as Overwrite
from hikari import Permissions as May

from megagame.core.kit.audiences import CONTROL, CONTROL_ONLY, EVERYONE, PUBLIC
from megagame.core.kit.rooms import EVERYONES, Room
from megagame.core.models import Made
from megagame.core.server.guild import people
from megagame.core.server.guild.client import Later, if_it_is_there
from megagame.core.server.guild.plan import LONGEST_NAME, Plan
from megagame.core.server.guild.survey import MOST_IN_A_CATEGORY
from megagame.core.server.guild.work import Work

CHANNEL = Made.Kind.CHANNEL
ROLE, MEMBER = hikari.PermissionOverwriteType.ROLE, hikari.PermissionOverwriteType.MEMBER
READ = May.VIEW_CHANNEL | May.READ_MESSAGE_HISTORY
USE = READ | May.SEND_MESSAGES | May.CONNECT | May.SPEAK
# By a role's or a user's id.
Doors = dict[int, Overwrite]


def categories(plan: Plan) -> Iterator[Room]:
    """As many of each name as its channels need. A category's own `category` is that name."""
    for name, rooms in Counter(each.category for each in plan.rooms).items():
        for number in range(1, 1 + ceil(rooms / MOST_IN_A_CATEGORY)):
            title = f"{name}{f' {number}' if number > 1 else ''} · {plan.game}"[:LONGEST_NAME]
            audience = EVERYONE if name == EVERYONES else CONTROL_ONLY
            yield Room(f"category {name} {number}", title, name, audience)


class Channels:
    def __init__(self, work: Work) -> None:
        self.work, self.ask, self.server, self.plan = work, work.ask, work.server, work.plan
        self.categories = {each.key: each for each in categories(work.plan)}
        self.rooms = self.categories | {each.key: each for each in work.plan.rooms}
        self.roles = work.ids(Made.Kind.ROLE)
        self.users = {player: person.user for player, person in people.seated(work).items()}

    def reconcile(self) -> None:
        """What is there is put right first, so that making the rest delays no door's shutting."""
        work = self.work
        work.settle(CHANNEL, self.server.channels)
        # The newest first, so that a category comes after what is in it.
        for key, row in reversed(work.made(CHANNEL).items()):
            with work.trying(f"see to the channel “{row.asked}”"):
                if (channel := self._find(row)) is None:
                    row.delete()
                elif key in self.rooms:
                    self._mend(row, channel, self.rooms[key])
                else:
                    self._retire(row, channel)
        have = work.made(CHANNEL)
        for room in (each for key, each in self.rooms.items() if key not in have):
            with work.trying(f"make the channel “{room.name}”"):
                self._make(room)

    def _find(self, row: Made) -> hikari.PermissibleGuildChannel | None:
        """Discord leaves out of its list what the bot can't see, so ask before making another."""
        assert row.snowflake
        if row.snowflake not in self.server.channels:
            with if_it_is_there():
                self.ask(self.ask.rest.fetch_channel, row.snowflake)
                raise Later
        return self.server.channels.get(row.snowflake)

    def _doors(self, room: Room) -> Doors:
        """Only the bot, Control and the room's audience get in."""
        theirs = USE if room.bulletins is None else READ
        doors = [Overwrite(id=self.server.id, type=ROLE, deny=USE)]
        if PUBLIC in room.audience:
            doors = [Overwrite(id=self.server.id, type=ROLE, allow=theirs, deny=USE & ~theirs)]
        for key in room.audience & self.roles.keys():
            doors.append(Overwrite(id=self.roles[key], type=ROLE, allow=theirs))
        as_guests = theirs & ~May.READ_MESSAGE_HISTORY
        for audience, may in ((room.guests, as_guests), (room.audience, theirs)):
            users = (self.users.get(each) for each in self.plan.let_in(audience))
            doors += (Overwrite(id=user, type=MEMBER, allow=may) for user in users if user)
        if CONTROL in self.roles:
            doors.append(Overwrite(id=self.roles[CONTROL], type=ROLE, allow=USE))
        doors.append(Overwrite(id=self.server.bot, type=MEMBER, allow=USE))
        return {int(each.id): each for each in doors}

    def _make(self, room: Room) -> None:
        rest, doors = self.ask.rest, self._doors(room)
        create: Callable[..., Coroutine[Any, Any, Any]] = rest.create_guild_category
        how: dict[str, Any] = {"name": room.name, "permission_overwrites": [*doors.values()]}
        if room.key not in self.categories:
            create = (
                rest.create_guild_voice_channel if room.voice else rest.create_guild_text_channel
            )
            how["category"] = self._category_for(room)
        with self.work.making(CHANNEL, room.key, room.name) as row:
            self._note_members(row, doors)
            made = self.ask(create, self.server.id, **how)
            row.snowflake, self.server.channels[made.id] = int(made.id), made

    def _category_for(self, room: Room) -> hikari.UndefinedOr[int]:
        made, filled = (
            self.work.ids(CHANNEL),
            Counter(it.parent_id for it in self.server.channels.values()),
        )
        own = (made.get(key) for key, it in self.categories.items() if it.category == room.category)
        return next(
            (it for it in own if it and filled[hikari.Snowflake(it)] < MOST_IN_A_CATEGORY),
            hikari.UNDEFINED,
        )

    @staticmethod
    def _note_members(row: Made, doors: Doors, *others: int) -> None:
        members = sorted({*others, *(pk for pk, each in doors.items() if each.type == MEMBER)})
        if members != row.members:
            row.members = members
            row.save()

    def _mend(self, row: Made, channel: hikari.PermissibleGuildChannel, room: Room) -> None:
        ask, doors = self.ask, self._doors(room)
        there = {int(pk): each for pk, each in channel.permission_overwrites.items()}
        ours = {*row.members, *self.roles.values()}
        self._note_members(row, doors, *row.members)
        for pk in sorted(there.keys() & ours - doors.keys()):
            ask(ask.rest.delete_permission_overwrite, channel.id, pk)
        for pk, door in doors.items():
            # Whatever else an organiser has allowed or denied there stands.
            now = there.get(pk, Overwrite(id=pk, type=door.type))
            allow, deny = now.allow & ~USE | door.allow, now.deny & ~USE | door.deny
            if (allow, deny) != (now.allow, now.deny):
                ask(
                    ask.rest.edit_permission_overwrite,
                    channel.id,
                    pk,
                    target_type=door.type,
                    allow=allow,
                    deny=deny,
                )
        self._note_members(row, doors)
        if row.asked != room.name:
            ask(ask.rest.edit_channel, channel.id, name=room.name)
            self.work.note(CHANNEL, row.key, asked=room.name)

    def _retire(self, row: Made, channel: hikari.PermissibleGuildChannel) -> None:
        """An undo may bring it back, so while the game lasts nothing that was said is deleted."""
        children = (each for each in self.server.channels.values() if each.parent_id == channel.id)
        ours = self.work.ids(CHANNEL).values()
        in_use = getattr(channel, "last_message_id", None) and self.plan.rooms
        if in_use or any(each.id in ours for each in children):
            self._mend(row, channel, Room(row.key, row.asked, "", CONTROL_ONLY))
        else:
            self.ask(self.ask.rest.delete_channel, channel.id)
            del self.server.channels[channel.id]
            row.delete()
