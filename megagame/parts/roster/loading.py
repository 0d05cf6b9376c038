"""Laying a pack's teams and seats on a game."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from megagame.core.commands.seats import revoke
from megagame.core.kit import ledger
from megagame.core.kit.audiences import CONTROL, seat_key, team_key
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.models import Holder, Pass, Seat, Team
from megagame.decks.checker import code_for
from megagame.decks.index import Index
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Row, Sheet
from megagame.parts.roster import leaving, opening, seating
from megagame.parts.roster.terms import COLOURS, Purse, Terms


def load(act: Act, pack: CheckedPack) -> None:
    terms = Terms.of(act)
    if not act.has_started:
        leaving.remove(act, pack)
    made = _load_teams(act, pack, terms.teams) if terms.teams else []
    teams = Index(pack, "team", ((team.code, team.name, team) for team in made))
    # A player seated in play has a code in lower case, and a sheet's are in upper.
    cast = Seat.objects.filter(game=act.game).select_related("team", "purse")
    seats = {each.code if each.is_control else each.code.upper(): each for each in cast}
    players = {code: seat.name for code, seat in seats.items() if not seat.is_control}
    pack.check_newcomers(terms.seats, players)
    for row in pack[terms.seats]:
        role = row.get("role") or terms.role
        if row["code"] not in seats:
            try:
                seating.check_room(act)
            except Refused as full:
                pack.report(row, "name", str(full))
                break
            seats[row["code"]] = seating.new_seat(act, row["code"], role, len(seats) + 1)
        if (seat := seats[row["code"]])._state.adding or row.was != row.cells:
            _load_seat(act, pack, row, seat, role, _team(act, pack, row, role, teams))
    if not any(seat.is_control for seat in seats.values()):
        seating.sit_down(act, *terms.control, CONTROL, order=0)


def _load_teams(act: Act, pack: CheckedPack, sheet: Sheet) -> list[Team]:
    have = {team.code: team for team in seating.teams(act)}
    pack.check_newcomers(sheet, {code: team.name for code, team in have.items()})
    for row, colour in zip(pack[sheet] or _implied_teams(act, pack, have), cycle(COLOURS)):
        team = have.setdefault(
            row["code"],
            Team(game=act.game, code=row["code"], kind=row["kind"], colour=colour, order=len(have)),
        )
        numbers = _numbers(
            act, pack, row, row["kind"], Terms.of(act).team_trackers.get(team.kind, ())
        )
        if team.kind != row["kind"]:
            pack.report(row, "kind", "A team's kind can't change in a game that has been made.")
        elif team._state.adding or row.was != row.cells:
            _copy(row, team, "name", "briefing", "attachments", "logo")
            team.colour = row["colour"] or team.colour
            team.save()
            own = {"kind": team.kind, "team": team, "owner": team_key(team.pk)}
            _set_numbers(act, pack, row, _purse_of(team), numbers, **own)
    return list(have.values())


def _implied_teams(act: Act, pack: CheckedPack, have: Mapping[str, Team]) -> list[Row]:
    terms, rows = Terms.of(act), dict[str, Row]()
    for seat in (each for each in pack[terms.seats] if terms.free_form and each["team"]):
        cells = {"code": code_for(seat["team"]), "name": seat["team"], "kind": terms.free_form}
        row = rows.setdefault(cells["code"], Row(seat.sheet, seat.file, seat.number, cells))
        row["colour"] = ""
        row.was = row.cells if cells["code"] in have else None
    return list(rows.values())


def _copy(row: Row, to: Seat | Team, *columns: str) -> None:
    for column in columns:
        setattr(to, column, row.cells.get(column, ""))


def _purse_of(team: Team) -> Holder | None:
    return team.holders.filter(kind=team.kind, owner=team_key(team.pk)).first()


def _load_seat(
    act: Act, pack: CheckedPack, row: Row, seat: Seat, role: str, team: Team | None
) -> None:
    purses = Terms.of(act).purses
    purse = purses.get(role) or _purse_if_alone(act, row, seat, role, team)
    whose = f"{act.system.roles[role]} seat"
    numbers = _numbers(act, pack, row, whose, purse.trackers if purse else ())
    changes_sides = not seat._state.adding and (seat.role, seat.side) != (role, team)
    free = Terms.of(act).free_form and CONTROL not in (role, seat.role)
    if changes_sides and not (free or (purse and purse == purses.get(seat.role))):
        kinds = " or ".join(dict.fromkeys(each.kind for each in purses.values()))
        who = f"Only a {kinds}" if kinds else "Nobody"
        why = f"{who} can change sides in a game that has been made. Add a seat instead."
        pack.report(row, "role", why)
        return
    if "email" in row and row["email"].lower() != seat.email.lower():
        _end_a_link_sent_elsewhere(act, pack, seat, row["email"])
    _copy(row, seat, "name", "briefing", "attachments", "player", "email", "discord")
    if team is None and role in Terms.of(act).may_be_alone:
        team = _team_of_one(act, seat, Terms.of(act).belongs[role])
    seat.role, seat.team = role, team
    if purse:
        for tracker in (each for each in purse.needs if not numbers[each]):
            pack.report(row, tracker.name, f"A {purse.kind} needs a {tracker.label}.")
        own = {"kind": purse.kind, "team": team, "owner": seat_key(seat.pk)}
        had = seat.purse if seat.purse and seat.purse.is_personal else None
        seat.purse = _set_numbers(act, pack, row, had, numbers, **own)
    elif team:
        seat.purse = _purse_of(team)
    seat.save()


def _end_a_link_sent_elsewhere(act: Act, pack: CheckedPack, seat: Seat, address: str) -> None:
    """Or whoever was cast before would read the new player's briefing."""
    sent = Pass.objects.filter(seat=seat.pk).values_list("mailed_to", flat=True).first()
    if sent and sent.lower() != address.lower():
        revoke(act, seat)
        pack.later.append(
            f"{seat} gets a new link and badge, since the old one was e-mailed to another address."
        )


def _purse_if_alone(act: Act, row: Row, seat: Seat, role: str, team: Team | None) -> Purse | None:
    terms = Terms.of(act)
    if role not in terms.may_be_alone:
        return None
    purse = Purse(kind := terms.belongs[role], terms.team_trackers[kind])
    has_one = seat.purse is not None and seat.purse.is_personal
    return purse if has_one or not team or any(row.get(it.name) for it in purse.trackers) else None


def _team_of_one(act: Act, seat: Seat, kind: str) -> Team:
    colour = COLOURS[-1 - seat.order % len(COLOURS)]
    fields = {"name": seat.name, "kind": kind, "colour": colour, "order": 1000 + seat.order}
    return Team.objects.update_or_create(fields, game=act.game, code=Team.OF_ONE + seat.pk)[0]


def _set_numbers(
    act: Act,
    pack: CheckedPack,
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
        rise = opening.rise_in(row, tracker.name, holder, tracker)
        opening.correct(act, pack, holder, tracker, rise)
    return holder


def _numbers(
    act: Act, pack: CheckedPack, row: Row, whose: str, wanted: Sequence[Tracker]
) -> Mapping[Tracker, int]:
    for tracker in () if Terms.of(act).free_form else act.system.trackers:
        if row.get(tracker.name) and tracker not in wanted:
            pack.report(row, tracker.name, f"A {whose} has no {tracker.label} of its own.")
    return {tracker: row.get(tracker.name) or 0 for tracker in wanted}


def _team(act: Act, pack: CheckedPack, row: Row, role: str, teams: Index[Team]) -> Team | None:
    terms = Terms.of(act)
    if terms.teams is None:
        return None
    team = teams.find(row, "team") if row["team"] else None
    if (
        team
        and row.edited("team")
        and pack[terms.teams]
        and all(e["code"] != team.code for e in pack[terms.teams])
    ):
        pack.report(row, "team", f"{team} has been removed from the pack. Add it again first.")
    if terms.free_form and role != CONTROL:
        return team
    needed = terms.belongs.get(role)
    if (team or not (row["team"] or role in terms.may_be_alone)) and needed != (
        team.kind if team else None
    ):
        belongs = f"a {needed} team" if needed else "no team"
        pack.report(row, "team", f"A {act.system.roles[role]} seat belongs to {belongs}.")
    return team
