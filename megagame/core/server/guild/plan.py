"""What a game wants on its server, read from the game alone."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.access import hall, passes
from megagame.core.kit.audiences import CONTROL, CONTROL_ONLY, EVERYONE, PUBLIC, Viewer, team_key
from megagame.core.kit.panel import Look
from megagame.core.kit.rooms import EVERYONES, NEWS, Bulletin, Room
from megagame.core.kit.scene import Scene
from megagame.core.models import Announcement, Team
from megagame.core.panels.clock import clock
from megagame.core.server.discord import MOST_CHARACTERS, as_text
from megagame.decks.sheet import fingerprint

LONGEST_NAME = 100
# As in the stylesheet.
COLOURS = {
    **{"amber": 0xFFBF3C, "cyan": 0x4FD8FF, "lime": 0xAEEA4F, "violet": 0xBB9BFF},
    **{"orange": 0xFF9552, "pink": 0xFF8AD0, "teal": 0x45D9BD, "red": 0xFF7373},
    **{"blue": 0x85AAFF, "silver": 0xCFD8E3, "yellow": 0xF4EC5B, "sand": 0xDCC09A},
}


class Role(NamedTuple):
    name: str
    colour: int


class Player(NamedTuple):
    """A seat, Control's too."""

    id: str
    name: str
    handle: str
    # The audiences that it is in, and the key of its role, if it has one.
    keys: frozenset[str]
    role: str
    pass_id: str
    # The direct message with its link. Control's is never sent.
    letter: str


@dataclass(frozen=True)
class Plan:
    game: str
    place: hall.Place
    roles: dict[str, Role]
    rooms: list[Room]
    players: list[Player]

    @property
    def fingerprint(self) -> str:
        wanted = [self.game, self.roles, self.rooms, self.players]
        return fingerprint(json.dumps(wanted, default=sorted))

    def let_in(self, audience: frozenset[str]) -> list[Player]:
        """Those in it who aren't let in by a role."""
        by_name = audience - self.roles.keys() - {PUBLIC}
        return [each for each in self.players if each.keys & by_name and each.role != CONTROL]


def of(scene: Scene) -> Plan:
    teams = list(Team.objects.filter(game=scene.game).exclude(code__startswith=Team.OF_ONE))
    roles = {CONTROL: Role(scene.system.roles[CONTROL], 0xFFFFFF)}
    roles |= {team_key(it.pk): Role(it.name, COLOURS.get(it.colour, 0)) for it in teams}
    look, rooms = Look(scene, Viewer(), {}), dict[str, Room]()
    for room in (*_kernels(look, teams), *(it for each in scene.system.rooms for it in each(look))):
        if first := rooms.get(room.key):
            room = first._replace(bulletins=[*(first.bulletins or ()), *(room.bulletins or ())])
        rooms[room.key] = room._replace(name=_channel_name(room))
    place = hall.place(scene.game.pk)
    return Plan(scene.game.name, place, roles, [*rooms.values()], [*_players(scene, place)])


def _channel_name(room: Room) -> str:
    """As Discord would spell it."""
    plain = re.sub(r"[\W_]+", "-", re.sub("['’]", "", room.name.lower())).strip("-")
    return (room.name if room.voice else plain or "channel")[:LONGEST_NAME]


def _kernels(look: Look, teams: list[Team]) -> Iterator[Room]:
    told = Announcement.objects.filter(game=look.game, audience=PUBLIC).reverse()
    announced = [Bulletin(it.pk, f"From {it.source}", it.text.splitlines()) for it in told]
    yield Room("clock", "Clock", EVERYONES, EVERYONE, bulletins=[_clock(look)])
    yield Room(NEWS, "News", EVERYONES, EVERYONE, bulletins=announced)
    homes = [
        ("general", "General", EVERYONES, EVERYONE),
        (CONTROL, "Control", "Teams", CONTROL_ONLY),
    ]
    homes += [(key := team_key(it.pk), it.name, "Teams", frozenset({key})) for it in teams]
    for key, name, category, audience in homes:
        # So that a team called News has no channel that passes for the public one.
        yield Room(key, f"Team {name}" if key.startswith("team:") else name, category, audience)
        yield Room(f"{key} voice", name, category, audience, voice=True)


def _clock(look: Look) -> Bulletin:
    """As the projector has it. Each phase's is a new message, so that it shows as unread."""
    now = clock.build(look)
    if now["status"] in ("waiting", "finished"):
        said = "The game is over" if now["status"] == "finished" else "The game hasn’t started"
        return Bulletin(now["status"], said)
    heading = f"{now['turn_label']} {now['turn']}: {now['phase_label']}"
    until = now["ends_at"] if now["timed"] and now["running"] else None
    return Bulletin(
        f"{now['turn']} {now['phase']}", heading, ["Paused"] * (not now["running"]), until
    )


def _players(scene: Scene, place: hall.Place) -> Iterator[Player]:
    for held in passes.of_game(scene.game.pk):
        seat = held.seat
        role = CONTROL if seat.is_control else team_key(seat.team_id) if seat.side else ""
        letter = (
            f"You are **{as_text(seat.name)}** in {as_text(scene.game.name)}. "
            "Whoever opens this link holds your seat, so keep it to yourself:\n"
            f"<{place.url}{held.path}>"
        )
        sendable = not (seat.is_control or place.only_here)
        handle = seat.discord.removeprefix("@").lower()
        yield Player(
            seat.pk, seat.name, handle, Viewer.at(seat).keys, role, held.pk, letter * sendable
        )


def messages(bulletin: Bulletin) -> list[str]:
    """In Discord's Markdown, with all that anyone has written as plain text."""
    lines = [f"**{as_text(bulletin.heading)[:1000]}**", *filter(None, map(as_text, bulletin.lines))]
    if bulletin.until is not None:
        lines.append("Ends <t:{0}:R>, at <t:{0}:f>".format(bulletin.until // 1000))
    pages = [lines[0]]
    for line in lines[1:]:
        if len(pages[-1]) + len(line) < MOST_CHARACTERS:
            pages[-1] += f"\n{line}"
        else:
            pages.append(line)
    return pages
