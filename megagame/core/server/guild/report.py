"""What Control is told of a server: beforehand, and while it is kept in step."""

from collections.abc import Iterator
from itertools import groupby

from megagame.core.access import hall
from megagame.core.kit.audiences import CONTROL, PUBLIC
from megagame.core.kit.panel import Data
from megagame.core.kit.rooms import Room
from megagame.core.kit.words import count, listed
from megagame.core.models import Guild, Made
from megagame.core.server.guild import channels, people
from megagame.core.server.guild.plan import Plan
from megagame.core.server.guild.survey import MOST_CHANNELS, MOST_ROLES
from megagame.core.server.guild.work import Work

MOST_TROUBLES = 5


def _wanted(plan: Plan) -> tuple[int, int]:
    """Roles and channels. A category counts as a channel."""
    return len(plan.roles), len(plan.rooms) + len([*channels.categories(plan)])


def too_big(work: Work) -> Iterator[str]:
    there, most = (len(work.server.roles), len(work.server.channels)), (MOST_ROLES, MOST_CHANNELS)
    for noun, needs, has, limit in zip(
        ("role", "channel"), _wanted(work.plan), there, most, strict=True
    ):
        if needs + has > limit:
            yield (
                f"This game needs {count(needs, noun)}, and the server already has {has}. "
                f"Discord allows {limit}."
            )


def _some(names: list[str]) -> str:
    more = len(names) - people.MOST_NAMED
    return listed([*names[: people.MOST_NAMED], *[f"{more} more"] * (more > 0)])


def _who(plan: Plan, room: Room) -> str:
    if PUBLIC in room.audience:
        return "Everyone" if room.bulletins is None else "Everyone, to read"
    names = [role.name for key, role in plan.roles.items() if key in room.audience]
    names += [each.name for each in plan.let_in(room.audience)]
    return _some([plan.roles[CONTROL].name, *names])


def preview(work: Work) -> Data:
    plan, (roles, rooms) = work.plan, _wanted(work.plan)
    links = sum(bool(each.letter) for each in people.seated(work))
    order = [*dict.fromkeys(each.category for each in plan.rooms)]
    in_order = sorted(plan.rooms, key=lambda each: order.index(each.category))
    return {
        "summary": (
            f"The bot will make {count(roles, 'role')} and {rooms} channels and categories, "
            f"and send {count(links, 'player')} their link."
        ),
        "roles": [each.name for each in plan.roles.values()],
        "categories": [
            {
                "name": name,
                "rooms": [
                    {"name": it.name, "voice": it.voice, "who": _who(plan, it)} for it in its
                ],
            }
            for name, its in groupby(in_order, lambda each: each.category)
        ],
    }


def _cautions(work: Work) -> Iterator[str]:
    place = work.plan.place
    mighty = [
        f"{player.handle} ({player.name})"
        for player, person in people.seated(work).items()
        if player.role != CONTROL and person.user
        if work.server.sees_everything(person.user, person.roles)
    ]
    if mighty:
        yield (
            "Discord shows a server’s owner and administrators every channel. "
            f"Among the players, that is {_some(mighty)}."
        )
    there = {each.name for each in work.server.roles.values()}
    taken = [each.name for each in work.plan.roles.values() if each.name in there]
    if taken and work.guild.aim == Guild.Aim.PREVIEW:
        yield (
            f"The server already has a role for {_some(taken)}. If another game built it, take "
            "that down first: this one would make its own roles and channels beside them."
        )
    if place.only_here:
        yield "No link is sent while this computer serves only itself. Set MEGAGAME_URL."
    elif hall.is_on_a_private_network(place.url):
        yield f"Links will lead to {place.url}, which works only on your own network."
    if not any(each.handle for each in work.plan.players if each.role == CONTROL):
        yield "No Control seat has a Discord username, so give yourselves the Control role by hand."


def of(work: Work) -> Data:
    found, troubles = people.by_handle(work), [*dict.fromkeys(work.troubles)]
    named, doubled = [each for each in work.plan.players if each.handle], people.shared(work)
    whys = [
        (it, people.why_unreached(it, found.get(it.handle), doubled.get(it.id, ()))) for it in named
    ]
    nameless = [it for it in work.plan.players if not it.handle and it.role != CONTROL]
    roles, rooms = (len(work.ids(each)) for each in (Made.Kind.ROLE, Made.Kind.CHANNEL))
    links = work.guild.made.filter(
        kind=Made.Kind.LINK, key__in=[it.pass_id for it in work.plan.players]
    )
    more = len(troubles) - MOST_TROUBLES
    return {
        "name": work.server.name,
        "troubles": [*troubles[:MOST_TROUBLES], *[f"And {more} more such."] * (more > 0)],
        "cautions": [*_cautions(work)] if work.plan.rooms else [],
        "unreached": [{"id": it.id, "name": it.name, "why": why} for it, why in whys if why],
        "nameless": [{"id": it.id, "name": it.name} for it in nameless],
        "made": (
            f"{count(roles, 'role')}, {count(rooms, 'channel')}, "
            f"{count(links.exclude(asked='').count(), 'link')} sent"
        ),
    }
