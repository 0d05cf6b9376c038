"""Seats, teams and what they are told."""

from collections import Counter

from megagame.core import passes
from megagame.core.audiences import EVERYONE, PUBLIC, Per
from megagame.core.commands.control import addressees
from megagame.core.models import Announcement, Device, Pass
from megagame.core.panel import Data, Look, panel, shared
from megagame.core.panel import seats as cast
from megagame.core.panels import inbox
from megagame.core.web import arrivals, hall

MOST_ANNOUNCEMENTS = 40
NEWCOMERS_SHOWN_FOR_MS = 6 * 3600_000


@shared
def _made_to(look: Look, audience: str | None) -> list[Announcement]:
    """With no audience, to anyone."""
    look.follow(Announcement, audience) if audience else look.watch(Announcement)
    rows = Announcement.objects.filter(game=look.game)
    return list((rows.filter(audience=audience) if audience else rows)[:MOST_ANNOUNCEMENTS])


@panel("core/announcements", EVERYONE, Per.SEAT)
def announcements(look: Look) -> Data:
    heard = [row for audience in look.viewer.addresses for row in _made_to(look, audience)]
    rows = sorted(heard, key=lambda row: (-row.order, row.audience, row.text))[:MOST_ANNOUNCEMENTS]
    return {
        "announcements": [
            {
                "id": row.pk,
                "text": row.text,
                "turn": row.turn,
                "to": row.to,
                "source": row.source,
                "private": row.audience != PUBLIC,
            }
            for row in rows
        ]
    }


@shared
def _newcomers(look: Look) -> dict[str, Data]:
    """By seat, the latest device to join one that already had another."""
    look.watch(Pass)
    since = look.scene.real_time - NEWCOMERS_SHOWN_FOR_MS
    rows = Device.objects.filter(held__game=look.game.pk, at__gt=since).select_related("held")
    return {
        row.held.seat_id: {
            "id": f"{row.held_id}-{row.pk}",
            "kind": row.kind,
            "after": row.after,
            "at": row.at,
        }
        for row in reversed(rows)
        if row.after
    }


def _warnings(look: Look) -> Data:
    """For Control: the seats that may be in the wrong hands."""
    named = {pk: {"id": pk, "name": seat.name} for pk, seat in cast(look).items()}
    joined = [each | {"seat": named[pk]} for pk, each in _newcomers(look).items() if pk in named]
    exposed = Pass.objects.filter(game=look.game, exposed=True)
    return {
        "exposed": [named[each.seat_id] for each in exposed if each.seat_id in named],
        "newcomers": sorted(joined, key=lambda each: -each["at"]),
    }


@panel("core/latest", EVERYONE, Per.SEAT)
def latest(look: Look) -> Data:
    """The last few things in the inbox, to float over whatever tab is open."""
    # What came with the bell that ended a turn is still news in the next.
    rows = [row for row in inbox.items(look)[:3] if row["turn"] >= look.clock.turn - 1]
    data = {"announcements": rows}
    if look.viewer.is_control:
        return data | _warnings(look)
    return data | {"newcomer": _newcomers(look).get(look.seat.pk)}


@panel("core/announce")
def announce(look: Look) -> Data:
    groups: dict[str, list[Data]] = {}
    for key, label in addressees(look.scene).values():
        groups.setdefault(key.partition(":")[0], []).append({"key": key, "label": label})
    return groups


@panel("core/briefing", EVERYONE, Per.SEAT)
def briefing(look: Look) -> Data:
    seat, roles = look.seat, look.scene.system.roles
    team = seat.team
    mates = [each for each in cast(look).values() if team and each.team == team and each != seat]
    return {
        "name": seat.name,
        "role": roles[seat.role],
        "briefing": seat.briefing,
        "team": team and {"name": team.name, "briefing": team.briefing},
        "mates": [{"name": mate.name, "role": roles[mate.role]} for mate in mates],
    }


def whereabouts(game_id: str) -> Data:
    place = hall.place(game_id)
    return {
        "url": place.url,
        "fixed": place.fixed,
        "only_here": place.only_here,
        "lost": place.lost,
        "reached": place.url in arrivals.reached,
        "stale": 0 if place.only_here else len(passes.printed_for_another(game_id, place.url)),
    }


@panel("core/join_at", EVERYONE)
def join_at(look: Look) -> Data:
    # The laptop's address can change with no command, so it is looked up at each roll call.
    look.watch(Pass)
    return {"url": hall.place(look.game.pk).url}


@shared
def _present(look: Look) -> Data:
    look.watch(Pass)
    devices = Counter(Device.objects.filter(held__game=look.game).values_list("held", flat=True))
    groups: dict[str, Data] = {}
    for pass_ in passes.of_game(look.game.pk):
        seat = pass_.seat
        role = look.scene.system.roles[seat.role]
        name = seat.team.name if seat.team else role
        groups.setdefault(name, {"name": name, "colour": seat.colour, "seats": []})["seats"].append(
            {
                "id": seat.pk,
                "name": seat.name,
                "role": role,
                "bot": seat.bot,
                "devices": devices[pass_.pk],
                "joined": pass_.connected_until is not None,
                "connected": (pass_.connected_until or 0) > look.scene.real_time,
            }
        )
    everyone = [seat for group in groups.values() for seat in group["seats"]]
    return {
        "game": look.game.pk,
        "groups": list(groups.values()),
        "connected": sum(seat["connected"] for seat in everyone),
        "total": len(everyone),
    }


@panel("core/seats")
def seats(look: Look) -> Data:
    """Who is connected, and where. Links and codes are on the badges page, never pushed."""
    return _present(look) | {"hall": whereabouts(look.game.pk)}


@panel("core/attendance")
def attendance(look: Look) -> Data:
    everyone = _present(look)
    return {name: everyone[name] for name in ("game", "connected", "total")} | _warnings(look)


@panel("core/settings")
def settings(look: Look) -> Data:
    return {
        "over": look.clock.status == "finished",
        "started": look.clock.status != "waiting",
        "settings": [
            {
                "name": each.name,
                "label": each.label,
                "value": look.scene.setting(each),
                "least": each.least,
                "most": each.most,
            }
            for each in look.scene.system.settings
        ],
    }
