"""The sheets of a game's workbook. `design` says what their rows mean."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from django import forms

from megagame.core.kit.panel import Data
from megagame.core.kit.sheets import (
    Attachments,
    Base,
    Code,
    Email,
    Handle,
    Image,
    Markdown,
    Names,
    Number,
    OneOf,
    Prose,
    Row,
    Sheet,
    Widening,
    Words,
    YesNo,
    fold,
)
from megagame.parts.roster.terms import COLOURS
from megagame.systems.custom import columns
from megagame.systems.custom.columns import Figure, Formula, Label, Level, List, Read
from megagame.systems.custom.design import ranges

WHO = "Roles, kinds of team, teams or seats"


class PhaseRow(forms.Form):
    name = Label()
    minutes = Number(1, 1440, required=True)
    turns = columns.turns()
    instructions = Prose()
    hidden = YesNo()
    upkeep = YesNo()
    last_turn = Number(1, 999)


class TeamRow(forms.Form):
    code = Code()
    name = Words()
    kind = Label(required=False)
    colour = OneOf(COLOURS, required=False)
    about = Prose(most=300)
    briefing = Markdown()
    secret = Markdown()
    attachments = Attachments()
    logo = Image(called="logo")

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {"kind": fold(self.cleaned_data.get("kind") or "team")}


class SeatRow(forms.Form):
    code = Code()
    name = Words()
    role = Label(required=False)
    team = Words(required=False)
    player = Words(required=False)
    email = Email()
    discord = Handle()
    about = Prose(most=300)
    briefing = Markdown()
    secret = Markdown()
    attachments = Attachments()

    def clean(self) -> dict[str, Any]:
        return self.cleaned_data | {"role": fold(self.cleaned_data.get("role") or "player")}


class TrackerRow(forms.Form):
    code = Code()
    name = Label()
    of = List("world, place, seat, team, or kinds of team, roles or kinds of place", "world")
    start = Level()
    min = Figure()
    max = Figure()
    decimals = Number(0, 3)
    labels = List("A name for each level, from the lowest", "Calm; Tense; Crisis")
    seen_by = List("everyone, owner, team, neighbours, control, or roles and teams", "owner")
    edited_by = List("owner, or roles and teams", "owner")
    currency = YesNo()
    formula = Formula("formula", "SUM(place, Yield, owner = team)")
    projector = OneOf(["number", "track", "bar"], required=False)


def _form(title: str, /, **fields: forms.Field) -> type[forms.Form]:
    return type(title, (forms.Form,), fields)


# These two each have a column that Python won't take as a name.
TableRow = _form(
    "TableRow",
    table=Label(),
    key=Words(required=False),
    **{"from": Figure(required=True)},
    value=Level(required=True),
)
RuleRow = _form(
    "RuleRow",
    code=Code(),
    name=Words(),
    when=List("start of or end of a phase, turn or game; or by hand", "end of turn"),
    turns=columns.turns(),
    for_each=List("A kind of team, a role, or place", "team"),
    **{"if": Formula("formula", "Cash < 0")},
    effects=Formula("effects", "Cash += 3"),
)


def _play_columns() -> dict[str, forms.Field]:
    """Orders and cards are played alike."""
    return {
        "who": List(WHO, "leader"),
        "phase": List("Phases", "Diplomacy"),
        "turns": columns.turns(),
        "limit": Read(ranges.limit, "How often: 2, 1 per team, 1 per game", "1"),
        "origin": List("place, or a kind of place, kind of team or role", "place"),
        "target": List("place, or a kind of place, kind of team or role", "team"),
        "amount": Read(ranges.span, "The least and the most, such as 1-9", "1-9"),
        "requires": Formula("formula", "target <> team"),
        "cost": Formula("cost", "3 Cash"),
        "resolve": Read(str, "at once, end of phase, end of a named phase, or control", "at once"),
        "roll": Formula("formula", "1d6 >= 4"),
        "success": Formula("effects", "Cash += 3"),
        "failure": Formula("effects", "Cash -= 1"),
    }


OrderRow = _form(
    "OrderRow",
    code=Code(),
    name=Words(),
    description=Prose(most=500),
    text=Read(str, "A question, if it takes text", "What is your plan?"),
    **_play_columns(),
)
CardRow = _form(
    "CardRow",
    code=Code(),
    name=Words(),
    deck=Label(),
    text=Prose(),
    count=Number(0, 200),
    holder=Words(required=False),
    when=OneOf(["played", "drawn"], required=False),
    keep=YesNo(),
    tradable=YesNo(),
    role=Label(required=False, example="traitor"),
    briefing=Markdown(),
    asks=Read(str, "A question, if playing it takes text", "What do you say?"),
    **_play_columns(),
    image=Image(),
)


class PlaceRow(forms.Form):
    code = Code()
    name = Words()
    kind = Label(required=False, example="city")
    neighbours = Names()
    owner = Words(required=False)
    description = Prose(most=500)
    seen_by = List("everyone, owner, neighbours, control, or roles and teams", "everyone")
    x = Figure()
    y = Figure()
    map = Image(called="map")


class VoteRow(forms.Form):
    code = Code()
    name = Words()
    voters = List(WHO, "nation")
    phase = List("Phases", "Diplomacy")
    weight = Formula("formula", "1")
    quorum = Read(ranges.share, "A share of the weight, such as 50%, or so much weight", "50%")
    threshold = Read(ranges.share, "majority, unanimous, a share, or so much weight", "majority")
    veto = List(WHO, "president")
    secret = OneOf(["yes", "no", "closed"], required=False)
    proposers = List(WHO, "nation")
    deck = Label(required=False, example="Motions")


def _with_trackers(form: type[forms.Form], of: str) -> Widening:
    """A column for each tracker's starting number."""

    def changes(rows: Base) -> Mapping[str, Any]:
        stored = (it for it in rows.get("trackers", ()) if "name" in it and "formula" not in it)
        labels = {
            fold(str(it["name"])): str(it["name"]) for it in stored if it.get("of") != "world"
        }
        added = {name: Level() for name in labels if name not in form.base_fields}
        for name, field in added.items():
            field.label, field.takes = (
                labels[name],
                f"Its {labels[name]} at the start, if a {of} has that",
            )
        return {"form": type(form.__name__, (form,), added)}

    return Widening(["trackers"], changes)


def card_face(row: Mapping[str, Any]) -> Data:
    names = ("name", "deck", "text", "image", "cost", "role", "briefing")
    face = {name: row.get(name) or "" for name in names}
    # A cost that is worked out from numbers is shown as the card is played.
    return face | ({} if re.fullmatch(r"\d+ [\w ]+(, \d+ [\w ]+)*", face["cost"]) else {"cost": ""})


def _hidden_numbers(row: Row) -> str:
    if row["of"] == ["world"] and not row["seen_by"] and not row["projector"]:
        return "everyone will see this. To hide it, put control under seen_by."
    return ""


def _cards_to_print(scene: object, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    for row in sorted(rows, key=lambda each: fold(each["deck"])):
        yield from [(row, row["holder"] or row["deck"])] * int(row.cells.get("count", 1))


PLAY_HEADINGS = {"phases": "phase", "effect": "success", "effects": "success", "costs": "cost"}

PHASES = Sheet(
    "phases",
    PhaseRow,
    key=None,
    required=True,
    ordered=True,
    also=["phase", "schedule", "timetable"],
    headings={
        "phase": "name",
        "mins": "minutes",
        "length": "minutes",
        "hidden_countdown": "hidden",
    },
    examples={"turns": "2-"},
)
TEAMS = Sheet(
    "teams",
    TeamRow,
    stays=True,
    also=["team", "factions"],
    headings={"type": "kind", "color": "colour", "team": "name"},
    widening=_with_trackers(TeamRow, "team"),
)
ROSTER = Sheet(
    "roster",
    SeatRow,
    required=True,
    stays=True,
    also=["seats", "cast", "characters", "casting"],
    headings={"character": "name"},
    examples={"player": "The player's own name"},
    refers={"team": ["teams"]},
    widening=_with_trackers(SeatRow, "seat"),
)
TRACKERS = Sheet(
    "trackers",
    TrackerRow,
    ordered=True,
    also=["tracker", "tracks"],
    headings={"minimum": "min", "maximum": "max", "decimal_places": "decimals", "levels": "labels"},
    remark=_hidden_numbers,
)
TABLES = Sheet(
    "tables",
    TableRow,
    key=None,
    named_by=["table", "key", "from"],
    refers={"key": ["teams", "roster", "places"]},
    examples={"key": "A team"},
)
RULES = Sheet("rules", RuleRow, ordered=True, also=["rule"], headings={"effect": "effects"})
ORDERS = Sheet("orders", OrderRow, ordered=True, also=["actions"], headings=PLAY_HEADINGS)
CARDS = Sheet(
    "cards",
    CardRow,
    ordered=True,
    also=["decks"],
    headings=PLAY_HEADINGS | {"description": "text", "copies": "count"},
    refers={"holder": ["teams", "roster"]},
    face=card_face,
    template="cards/custom.html",
    copies=_cards_to_print,
    examples={"holder": "A seat or a team"},
)
PLACES = Sheet(
    "places",
    PlaceRow,
    also=["place", "map", "regions"],
    headings={"neighbors": "neighbours", "next_to": "neighbours", "type": "kind"},
    refers={"neighbours": ["places"], "owner": ["teams"]},
    widening=_with_trackers(PlaceRow, "place"),
)
VOTES = Sheet(
    "votes",
    VoteRow,
    also=["vote", "bodies"],
    headings={"vetoes": "veto", "body": "name", "phases": "phase"},
)

OWN = [PHASES, TRACKERS, TABLES, RULES, ORDERS, CARDS, PLACES, VOTES]
# A tracker can't be called what a column beside its own is.
COLUMNS = {name for each in (TEAMS, ROSTER, PLACES) for name in each.columns}
