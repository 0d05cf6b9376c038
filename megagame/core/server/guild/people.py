"""Finding the roster's players on the server, and giving them their roles and links."""

import re
from collections import defaultdict
from collections.abc import Sequence

import hikari

from megagame.core import realtime
from megagame.core.commands.seats import reissue
from megagame.core.journal import engine
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.words import listed
from megagame.core.models import Made, Person
from megagame.core.server.guild import bulletins
from megagame.core.server.guild.client import Later, Refusal, if_it_is_there
from megagame.core.server.guild.plan import Player
from megagame.core.server.guild.work import Work
from megagame.decks.sheet import fingerprint

USER_ID = re.compile(r"[1-8]?\d{15,18}", re.ASCII)
USERNAME = re.compile(r"([\w.]{2,32})(#\d{1,4})?", re.ASCII)
# Each pass looks again at this many of those who haven't been looked at for so long.
RECHECKED, STALE_MS = 6, 25_000
CANNOT_MESSAGE, TOO_MANY_AT_ONCE = (50007, 50278), 40003
MOST_NAMED = 6
LINK = Made.Kind.LINK


def by_handle(work: Work) -> dict[str, Person]:
    return {each.handle: each for each in work.guild.people.order_by("checked_at", "pk")}


def shared(work: Work) -> dict[str, list[Player]]:
    """By a seat's id, the others for which the roster names its account. Control may have many."""
    people, named = by_handle(work), defaultdict[int | str, list[Player]](list)
    for player in (each for each in work.plan.players if each.handle):
        person = people.get(player.handle)
        named[(person and person.user) or player.handle].append(player)
    return {
        player.id: [each for each in alike if each != player]
        for alike in named.values()
        if len(alike) > 1 and any(each.role != CONTROL for each in alike)
        for player in alike
    }


def seated(work: Work) -> dict[Player, Person]:
    """Whom to let in. An account on two seats gets neither, since one is likely a slip."""
    people, doubled = by_handle(work), shared(work)
    return {
        each: person
        for each in work.plan.players
        if each.id not in doubled and (person := people.get(each.handle)) and person.is_member
    }


def find(work: Work) -> None:
    people, now = by_handle(work), realtime.now()
    for handle in dict.fromkeys(each.handle for each in work.plan.players if each.handle):
        people.setdefault(handle, Person(guild=work.guild, handle=handle))
    stale = [each for each in people.values() if 0 < each.checked_at < now - STALE_MS]
    stale.sort(key=lambda each: each.is_member and each.checked_at > now - 20 * STALE_MS)
    for person in [*(each for each in people.values() if not each.checked_at), *stale[:RECHECKED]]:
        with work.trying(f"look for {person.handle}"):
            member = _member(work, person)
            roles = sorted(map(int, member.role_ids)) if member else []
            work.unfinished |= roles != person.roles
            person.user = int(member.id) if member else person.user
            person.is_member, person.roles, person.checked_at = bool(member), roles, now
            person.save()


def _member(work: Work, person: Person) -> hikari.Member | None:
    """Never by a nickname, which anyone could take in order to be sent another's link."""
    ask, server = work.ask, work.server.id
    if user := person.user or (USER_ID.fullmatch(person.handle) and int(person.handle)):
        with if_it_is_there():
            return ask(ask.rest.fetch_member, server, user)
    elif name := USERNAME.fullmatch(person.handle):
        found = ask(ask.rest.search_members, server, name[1])
        return next((it for it in found if it.username.lower() == name[1] and not it.is_bot), None)
    return None


def give_roles(work: Work) -> None:
    """Only the app's own roles are ever taken away."""
    ask, server, roles = work.ask, work.server, work.ids(Made.Kind.ROLE)
    ours = {pk for pk in roles.values() if server.outranks(server.roles[pk])}
    people, wanted = by_handle(work), defaultdict[int | None, set[int]](set)
    for player, person in seated(work).items():
        if player.role in roles:
            wanted[person.user].add(roles[player.role])
    cast = {each.handle for each in work.plan.players}
    # Those who have left the cast first.
    for person in sorted(people.values(), key=lambda each: each.handle in cast):
        with work.trying(f"give {person.handle} their roles"):
            has, should = {*person.roles} & ours, wanted[person.user] & ours
            for role in [*(has - should), *(should - has)] if person.is_member else ():
                assert person.user
                change = (
                    ask.rest.add_role_to_member
                    if role in should
                    else ask.rest.remove_role_from_member
                )
                # Until it is known to have worked, they are to be looked at again.
                Person.objects.filter(pk=person.pk).update(checked_at=0)
                with if_it_is_there():
                    ask(change, server.id, person.user, role)
                person.roles = sorted({*person.roles} ^ {role})
                person.save()
            if person.handle not in cast:
                person.delete()


def send_links(work: Work) -> None:
    sent = work.made(LINK)
    for player, person in (each for each in seated(work).items() if each[0].letter):
        row = sent.get(player.pass_id)
        with work.trying(f"send {player.name} their link"):
            if row and row.snowflake != person.user:
                # Someone else has it, who would otherwise read the new player's secrets.
                engine.run(work.guild.game_id, reissue.name, {"seat": player.id})
            elif not (person.refuses_messages or (row and row.asked == _address(player))):
                _send(work, player, person)


def _address(player: Player) -> str:
    """A new name for the seat is no reason to send its link again."""
    return fingerprint(player.letter.splitlines()[-1])


def _send(work: Work, player: Player, person: Person) -> None:
    assert person.user
    try:
        channel = work.ask(work.ask.rest.create_dm_channel, person.user)
        row = work.note(LINK, player.pass_id, snowflake=person.user, asked="")
        bulletins.post(work, channel.id, player.letter, player.pass_id)
    except Refusal as refusal:
        if refusal.code == TOO_MANY_AT_ONCE:
            raise Later from None
        if refusal.code not in CANNOT_MESSAGE:
            raise
        work.guild.made.filter(kind=LINK, key=player.pass_id, asked="").delete()
        person.refuses_messages = True
        person.save()
    else:
        row.asked = _address(player)
        row.save()


def why_unreached(player: Player, person: Person | None, others: Sequence[Player]) -> str:
    if names := [each.name for each in others[:MOST_NAMED]]:
        return (
            f"{player.handle} is also down for {listed(names)}. "
            "Nobody is let in or sent a link until each seat has a username of its own."
        )
    if re.fullmatch(r"\d[.,]\d+e\+\d+", player.handle):
        return (
            "A spreadsheet has rounded this user ID. Format its cell as text, or give the username."
        )
    if not (USER_ID.fullmatch(player.handle) or USERNAME.fullmatch(player.handle)):
        return f"“{player.handle}” isn’t a username. Give the one under their display name."
    if person and not person.is_member:
        return f"Nobody in the server is {player.handle}. They are let in soon after they join."
    if person and person.refuses_messages:
        return (
            f"{player.handle} doesn’t accept direct messages. They can allow them in this "
            "server’s Privacy Settings; then check again."
        )
    return ""
