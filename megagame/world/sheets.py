"""The pack's teams, roster, settings and starting hands."""

from collections.abc import Mapping
from itertools import cycle

from django import forms

from megagame.core import ledger
from megagame.core.audiences import CONTROL, seat_key, team_key
from megagame.core.models import Holder, HouseRule, Seat, Team
from megagame.core.scene import Act, Scene
from megagame.core.system import Tracker
from megagame.decks.cells import Code, Number, OneOf, Prose, Words, did_you_mean, fold
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Row, Sheet
from megagame.world import cards, roles
from megagame.world import trackers as t

# Each is a class in the stylesheet, where its contrast has been checked.
COLOURS = [
    *("amber", "cyan", "lime", "violet", "orange", "pink"),
    *("teal", "red", "blue", "silver", "yellow", "sand"),
]
TEAM_TRACKERS = {
    roles.CORPORATION: (t.CREDITS, t.INCOME, t.POLITICAL_WILL, *t.POINTS),
    roles.GANG: (t.NOTORIETY,),
    roles.PRESS: (t.CREDITS, *t.POINTS),
    roles.GOVERNMENT: (t.CREDITS, *t.POINTS),
}
RUNNER_TRACKERS = (t.CREDITS, t.WOUNDS, t.TAGS, *t.SKILLS, t.BODY, *t.POINTS)
TEAM_KIND = {
    **dict.fromkeys((roles.CEO, roles.SECURITY, roles.RESEARCH), roles.CORPORATION),
    roles.RUNNER: roles.GANG,
    roles.PRESS: roles.PRESS,
    roles.GOVERNMENT: roles.GOVERNMENT,
}


class TeamRow(forms.Form):
    code = Code()
    name = Words()
    kind = OneOf(TEAM_TRACKERS)
    colour = OneOf(COLOURS, required=False)
    credits = Number()
    income = Number()
    political_will = Number()
    notoriety = Number()
    briefing = Prose()


class SeatRow(forms.Form):
    code = Code()
    name = Words()
    role = OneOf(roles.ROLES)
    team = Words(required=False)
    credits = Number()
    brawn = Number(most=t.BRAWN.most)
    hack = Number(most=t.HACK.most)
    charisma = Number(most=t.CHARISMA.most)
    body = Number(1, t.BODY.most)
    briefing = Prose()


class SettingName(Words):
    def to_python(self, value: object) -> str:
        return fold(super().to_python(value))


class SettingRow(forms.Form):
    setting = SettingName()
    value = Number(required=True)


class HoldingRow(forms.Form):
    holder = Words()
    card = Words()
    count = Number(most=50)


TEAMS = Sheet("teams", TeamRow, required=True)
ROSTER = Sheet("roster", SeatRow, required=True)
SETTINGS = Sheet("settings", SettingRow, key="setting")
HOLDINGS = Sheet("holdings", HoldingRow, key=None)


def load_settings(act: Act, pack: Pack) -> None:
    opening = {t.STABILITY: 6, t.CIVIL_UNREST: 0}
    trackers = {tracker.name: tracker for tracker in opening}
    settings = {setting.name: setting for setting in act.system.settings}
    for row in pack[SETTINGS]:
        name, value = row["setting"], row["value"]
        if name in trackers:
            opening[trackers[name]] = value
        elif (setting := settings.get(name)) is None:
            hint = did_you_mean(name, [*trackers, *settings])
            pack.report(row, "setting", f"There is no setting “{name}”.{hint}")
        elif not setting.least <= value <= setting.most:
            pack.report(row, "value", f"This goes from {setting.least} to {setting.most}.")
        else:
            HouseRule.objects.create(game=act.game, name=name, value=value)
    world = Holder.objects.create(game=act.game, name="Procatorion", kind=roles.WORLD)
    ledger.open_balances(act, world, opening)


def load_people(act: Act, pack: Pack) -> None:
    purses: dict[Team, Holder] = {}
    for row, colour in zip(pack[TEAMS], cycle(COLOURS)):
        team = Team.objects.create(
            game=act.game,
            colour=row["colour"] or colour,
            order=row.number,
            **{name: row[name] for name in ("code", "name", "kind", "briefing")},
        )
        purses[team] = _holder(act, row, team.kind, team, team_key(team.pk))
        ledger.open_balances(act, purses[team], _numbers(pack, row, TEAM_TRACKERS[team.kind]))

    teams = Index(pack, "team", ((team.code, team.name, team) for team in purses))
    for row in pack[ROSTER]:
        fields = {name: row[name] for name in ("code", "name", "role", "briefing")}
        seat = Seat(game=act.game, team=_team(pack, row, teams), order=row.number, **fields)
        runs = seat.role in roles.RUNNING_ROLES
        numbers = _numbers(pack, row, RUNNER_TRACKERS if runs else ())
        if runs:
            if not row["body"]:
                pack.report(row, "body", "A runner needs a Body.")
            seat.purse = _holder(act, row, roles.RUNNER, seat.team, seat_key(seat.pk))
            ledger.open_balances(act, seat.purse, numbers)
        elif seat.team:
            seat.purse = purses[seat.team]
        seat.save()
    if not any(row["role"] == CONTROL for row in pack[ROSTER]):
        Seat.objects.create(game=act.game, code="control", name="Control", role=CONTROL, order=0)


def load_holdings(act: Act, pack: Pack, *kinds: str) -> None:
    holders, known = purse_index(act, pack), cards.index(act, pack, "card to hold called", *kinds)
    for row in pack[HOLDINGS]:
        holder, card = holders.find(row, "holder"), known.find(row, "card")
        if holder and card:
            for _ in range(1 if row["count"] is None else row["count"]):
                cards.mint(act, card, holder)


def purse_index(scene: Scene, pack: Pack) -> Index[Holder]:
    runners = Seat.objects.filter(game=scene.game, role__in=roles.RUNNING_ROLES)
    return Index(
        pack,
        "corporation or runner",
        [
            *corporations(scene),
            *((s.code, s.name, s.purse) for s in runners.select_related("purse") if s.purse),
        ],
    )


def corporations(scene: Scene) -> list[tuple[str, str, Holder]]:
    holders = Holder.objects.filter(game=scene.game, kind=roles.CORPORATION).select_related("team")
    return [(holder.team.code, holder.name, holder) for holder in holders if holder.team]


def _holder(act: Act, row: Row, kind: str, team: Team | None, owner: str) -> Holder:
    return Holder.objects.create(
        game=act.game, name=row["name"], kind=kind, team=team, owner=owner, order=row.number
    )


def _numbers(pack: Pack, row: Row, wanted: tuple[Tracker, ...]) -> Mapping[Tracker, int]:
    for tracker in t.TRACKERS:
        if row.get(tracker.name) and tracker not in wanted:
            whose = row.get("kind") or roles.ROLES[row["role"]] + " seat"
            pack.report(row, tracker.name, f"A {whose} has no {tracker.label} of its own.")
    return {tracker: row.get(tracker.name) or 0 for tracker in wanted}


def _team(pack: Pack, row: Row, teams: Index[Team]) -> Team | None:
    team = teams.find(row, "team") if row["team"] else None
    needed = TEAM_KIND.get(row["role"])
    if (team or not row["team"]) and needed != (team.kind if team else None):
        belongs = f"a {needed} team" if needed else "no team"
        pack.report(row, "team", f"A {roles.ROLES[row['role']]} seat belongs to {belongs}.")
    return team
