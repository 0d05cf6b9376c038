"""The pack's teams, roster, settings and starting hands."""

from collections import Counter
from collections.abc import Mapping
from itertools import cycle
from typing import Any

from django import forms

from megagame.core import ledger
from megagame.core.audiences import CONTROL, seat_key, team_key
from megagame.core.models import Holder, Line, Seat, Team
from megagame.core.scene import Act, Scene
from megagame.core.system import Setting, Tracker
from megagame.decks.cells import Code, Number, OneOf, Prose, Words, did_you_mean, fold
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Row, Sheet
from megagame.world import cards, roles
from megagame.world import trackers as t
from megagame.world.models import Card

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
    SeatRow,
    required=True,
    stays=True,
    also=["seats", "seat", "cast", "characters"],
    headings={"brute": "brawn", "character": "name"},
    refers={"team": ["teams"]},
)
SETTINGS = Sheet(
    "settings", SettingRow, key="setting", also=["setting", "house_rules"], named_by=["setting"]
)
HOLDINGS = Sheet(
    "holdings",
    HoldingRow,
    key=None,
    also=["holding"],
    named_by=["holder", "card"],
    refers={"holder": ["teams", "roster"], "card": ["protection", "equipment", "reconnaissance"]},
)
OPENING = {t.STABILITY: 6, t.CIVIL_UNREST: 0}
OPENED, CORRECTED = "At the start", "The pack was corrected"


def load_settings(act: Act, pack: Pack) -> None:
    world, new = Holder.objects.get_or_create(
        {"name": "Procatorion"}, game=act.game, kind=roles.WORLD
    )
    trackers, opening = {tracker.name: tracker for tracker in OPENING}, dict(OPENING)
    settings = {setting.name: setting for setting in act.system.settings}
    for row in pack[SETTINGS]:
        name, value = row["setting"], row["value"]
        if tracker := trackers.get(name):
            opening[tracker] = value
            if not new:
                _move(act, pack, world, tracker, _rise(row, "value", world, tracker))
        elif (setting := settings.get(name)) is None:
            hint = did_you_mean(name, [*trackers, *settings])
            pack.report(row, "setting", f"There is no setting “{name}”.{hint}")
        elif not setting.least <= value <= setting.most:
            pack.report(row, "value", f"This goes from {setting.least} to {setting.most}.")
        elif row.moved("value"):
            _change_setting(act, pack, setting, value)
    for cells in pack.removed[SETTINGS]:
        if tracker := trackers.get(name := SETTINGS.key_of(cells)):
            _move(act, pack, world, tracker, OPENING[tracker] - int(cells["value"]))
        elif setting := settings.get(name):
            _change_setting(act, pack, setting, setting.default)
    if new:
        ledger.open_balances(act, world, opening)


def _change_setting(act: Act, pack: Pack, setting: Setting, value: int) -> None:
    if setting == act.phase.minutes and act.clock.ends_at and value != act.setting(setting):
        pack.later.append(f"{act.phase.label} has begun, so its new length counts from next turn.")
    act.change_setting(setting, value)


def load_people(act: Act, pack: Pack) -> None:
    have = {team.code: team for team in Team.objects.filter(game=act.game)}
    pack.check_newcomers(TEAMS, {code: team.name for code, team in have.items()})
    for row, colour in zip(pack[TEAMS], cycle(COLOURS)):
        team = have.setdefault(
            row["code"],
            Team(game=act.game, code=row["code"], kind=row["kind"], colour=colour, order=len(have)),
        )
        numbers = _numbers(pack, row, TEAM_TRACKERS[team.kind])
        if team.kind != row["kind"]:
            pack.report(row, "kind", "A team's kind can't change in a game that has been made.")
        elif team._state.adding or row.was != row.cells:
            team.name, team.briefing, team.colour = (
                row["name"],
                row["briefing"],
                row["colour"] or team.colour,
            )
            team.save()
            _set_numbers(
                act,
                pack,
                row,
                team.holders.filter(kind=team.kind).first(),
                numbers,
                kind=team.kind,
                team=team,
                owner=team_key(team.pk),
            )

    teams = Index(
        pack,
        "team",
        ((team.code, team.name, team) for team in have.values() if not team._state.adding),
    )
    seats = {seat.code: seat for seat in Seat.objects.filter(game=act.game)}
    pack.check_newcomers(ROSTER, {s.code: s.name for s in seats.values() if not s.is_control})
    for row in pack[ROSTER]:
        seat = seats.setdefault(
            row["code"],
            Seat(
                id=act.seat_id(row["code"]),
                game=act.game,
                code=row["code"],
                role=row["role"],
                order=len(seats) + 1,
            ),
        )
        if seat._state.adding or row.was != row.cells:
            _load_seat(act, pack, row, seat, _team(pack, row, teams))
    if not any(seat.is_control for seat in seats.values()):
        Seat.objects.create(game=act.game, code="control", name="Control", role=CONTROL, order=0)


def _load_seat(act: Act, pack: Pack, row: Row, seat: Seat, team: Team | None) -> None:
    runs = row["role"] in roles.RUNNING_ROLES
    numbers = _numbers(pack, row, RUNNER_TRACKERS if runs else ())
    recast = not seat._state.adding and (seat.role, seat.team) != (row["role"], team)
    if recast and not (runs and seat.role in roles.RUNNING_ROLES):
        pack.report(
            row,
            "role",
            "Only a runner can change sides in a game that has been made. Add a seat instead.",
        )
        return
    seat.name, seat.briefing, seat.role, seat.team = row["name"], row["briefing"], row["role"], team
    if runs:
        if not row["body"]:
            pack.report(row, "body", "A runner needs a Body.")
        seat.purse = _set_numbers(
            act,
            pack,
            row,
            seat.purse,
            numbers,
            kind=roles.RUNNER,
            team=team,
            owner=seat_key(seat.pk),
        )
    elif team:
        seat.purse = team.holders.filter(kind=team.kind).first()
    seat.save()


def _set_numbers(
    act: Act,
    pack: Pack,
    row: Row,
    holder: Holder | None,
    numbers: Mapping[Tracker, int],
    **fields: Any,
) -> Holder:
    """A corrected number moves by the correction, so what has happened in play stands."""
    if holder is None:
        holder = Holder.objects.create(game=act.game, name=row["name"], order=row.order, **fields)
        ledger.open_balances(act, holder, numbers)
        return holder
    holder.correct(name=row["name"], **fields)
    for tracker in numbers:
        _move(act, pack, holder, tracker, _rise(row, tracker.name, holder, tracker))
    return holder


def _rise(row: Row, column: str, holder: Holder, tracker: Tracker) -> int:
    """Where the pack had no figure, as in a row put back, the ledger says what it has given."""
    if column in (row.was or {}):
        return row.rise(column)
    if column not in row.cells:
        return 0
    lines = Line.objects.filter(
        holder=holder, tracker=tracker.name, reason__in=(OPENED, CORRECTED), entry__undone=False
    )
    # An entry with flips is an undo or a redo, and what it brought back is counted already.
    moves = lines.values_list("before", "after", "entry__flips")
    return int(row[column]) - sum(after - before for before, after, flips in moves if not flips)


def _move(act: Act, pack: Pack, holder: Holder, tracker: Tracker, rise: int) -> None:
    if rise:
        before, after = ledger.adjust(act, holder, tracker, rise, CORRECTED)
        if after - before != rise:
            pack.defer(holder.name, "part of this", f"{tracker.label} stops at {after}")


def load_holdings(act: Act, pack: Pack, *kinds: str) -> None:
    holders, known = purse_index(act, pack), cards.index(act, pack, "card to hold called", *kinds)
    more: Counter[tuple[Card | None, Holder | None]] = Counter()
    for row in pack[HOLDINGS]:
        more[known.find(row, "card"), holders.find(row, "holder")] += int(row.cells.get("count", 1))
    for row in pack.before[HOLDINGS]:
        more[known.get(row["card"]), holders.get(row["holder"])] -= int(row.cells.get("count", 1))
    changes = ((card, holder, n) for (card, holder), n in more.items() if card and holder)
    cards.stock(act, pack, changes)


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


def _numbers(pack: Pack, row: Row, wanted: tuple[Tracker, ...]) -> Mapping[Tracker, int]:
    for tracker in t.TRACKERS:
        if row.get(tracker.name) and tracker not in wanted:
            whose = row.get("kind") or roles.ROLES[row["role"]] + " seat"
            pack.report(row, tracker.name, f"A {whose} has no {tracker.label} of its own.")
    return {tracker: row.get(tracker.name) or 0 for tracker in wanted}


def _team(pack: Pack, row: Row, teams: Index[Team]) -> Team | None:
    team = teams.find(row, "team") if row["team"] else None
    if team and row.edited("team") and all(each["code"] != team.code for each in pack[TEAMS]):
        pack.report(row, "team", f"{team} has been removed from the pack. Add it again first.")
    needed = TEAM_KIND.get(row["role"])
    if (team or not row["team"]) and needed != (team.kind if team else None):
        belongs = f"a {needed} team" if needed else "no team"
        pack.report(row, "team", f"A {roles.ROLES[row['role']]} seat belongs to {belongs}.")
    return team
