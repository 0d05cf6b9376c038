"""Seats, teams and what they are told."""

from megagame.core import passes
from megagame.core.audiences import EVERYONE, PUBLIC, Per
from megagame.core.commands.control import addressees
from megagame.core.models import Announcement, Pass
from megagame.core.panel import Data, Look, panel, shared
from megagame.core.panel import seats as cast

MOST_ANNOUNCEMENTS = 40


@shared
def _made_to(look: Look, audience: str | None) -> list[Announcement]:
    """With no audience, to anyone."""
    look.follow(Announcement, audience) if audience else look.watch(Announcement)
    rows = Announcement.objects.filter(game=look.game)
    return list((rows.filter(audience=audience) if audience else rows)[:MOST_ANNOUNCEMENTS])


def _announcements(look: Look, most: int) -> Data:
    heard = [row for audience in look.viewer.addresses for row in _made_to(look, audience)]
    rows = sorted(heard, key=lambda row: (-row.order, row.audience, row.text))[:most]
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


@panel("core/announcements", EVERYONE, Per.SEAT)
def announcements(look: Look) -> Data:
    return _announcements(look, MOST_ANNOUNCEMENTS)


@panel("core/latest", EVERYONE, Per.SEAT)
def latest(look: Look) -> Data:
    """This turn's last few announcements, on top of whatever tab is open."""
    rows = _announcements(look, 3)["announcements"]
    return {"announcements": [row for row in rows if row["turn"] == look.clock.turn]}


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


@panel("core/seats")
def seats(look: Look) -> Data:
    """Who is connected. Links and codes are on the badges page, which is never pushed."""
    look.watch(Pass)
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


@panel("core/attendance")
def attendance(look: Look) -> Data:
    everyone = seats.build(look)
    return {name: everyone[name] for name in ("game", "connected", "total")}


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
