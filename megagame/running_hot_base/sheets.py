"""The pack's teams, roster and starting hands."""

from collections.abc import Sequence

from django import forms

from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import (
    Attachments,
    CheckedPack,
    Code,
    Email,
    Handle,
    Image,
    Index,
    Markdown,
    Number,
    OneOf,
    Sheet,
    Words,
)
from megagame.core.kit.system import Tracker
from megagame.parts.roster.terms import COLOURS
from megagame.running_hot_base import roles
from megagame.running_hot_base import trackers as t
from megagame.running_hot_base.lingo import Worded, in_lingo


def team_trackers(points: Sequence[Tracker] = ()) -> dict[str, Sequence[Tracker]]:
    return {
        roles.CORPORATION: (t.CREDITS, t.INCOME, t.POLITICAL_WILL, *points),
        roles.GANG: (t.NOTORIETY,),
        roles.PRESS: (t.CREDITS, *points),
        roles.GOVERNMENT: (t.CREDITS, *points),
    }


TEAM_KIND = {
    **dict.fromkeys((roles.CEO, roles.SECURITY, roles.RESEARCH), roles.CORPORATION),
    roles.RUNNER: roles.GANG,
    roles.PRESS: roles.PRESS,
    roles.GOVERNMENT: roles.GOVERNMENT,
}


class TeamRow(forms.Form):
    code = Code()
    name = Words()
    kind = OneOf(team_trackers())
    colour = OneOf(COLOURS, required=False)
    credits = Number()
    income = Number()
    political_will = Number()
    notoriety = Number()
    briefing = Markdown()
    attachments = Attachments()
    logo = Image(called="logo")


class SeatRow(Worded):
    code = Code()
    name = Words()
    role = OneOf(roles.ROLES)
    team = Words(required=False)
    player = Words(required=False)
    email = Email()
    discord = Handle()
    credits = Number()
    votes = Number(most=999)
    body = Number(1, t.BODY.most)
    briefing = Markdown()
    attachments = Attachments()


class HoldingRow(forms.Form):
    holder = Words()
    card = Words()
    count = Number(most=50)


TEAMS = Sheet(
    "teams",
    TeamRow,
    required=True,
    stays=True,
    also=["team", "factions"],
    headings={"type": "kind", "color": "colour"},
)
ROSTER = Sheet(
    "roster",
    **in_lingo(
        SeatRow, lambda lingo: {it: Number(most=t.BODY.most) for it in lingo.skills}, "votes"
    ),
    required=True,
    stays=True,
    also=["seats", "seat", "cast", "characters", "casting"],
    headings={"brute": "brawn", "character": "name", "council_votes": "votes"},
    examples={"player": "The player's own name"},
    refers={"team": ["teams"]},
)
HOLDINGS = Sheet(
    "holdings",
    HoldingRow,
    key=None,
    also=["holding"],
    named_by=["holder", "card"],
    refers={"holder": ["teams", "roster"], "card": ["protection", "equipment", "reconnaissance"]},
)


def corporations(scene: Scene) -> list[tuple[str, str, Holder]]:
    holders = Holder.objects.filter(game=scene.game, kind=roles.CORPORATION).select_related("team")
    return [(holder.team.code, holder.name, holder) for holder in holders if holder.team]


def card_holders(scene: Scene, pack: CheckedPack) -> Index[Holder]:
    runners = Seat.objects.filter(game=scene.game, role__in=roles.RUNNING_ROLES)
    own = ((s.code, s.name, s.purse) for s in runners.select_related("purse") if s.purse)
    return Index(pack, "corporation or runner", [*corporations(scene), *own])
