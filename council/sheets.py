from itertools import count
from typing import Any

from django import forms

from council import effects, rules, sittings
from council.models import Councillor, State
from council.terms import Terms
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import CheckedPack, Code, Prose, Row, Sheet, Words
from megagame.parts.cards import loading
from megagame.parts.roster.part import Roster

PLACES = range(1, rules.MOST_RESOLUTIONS + 1)


class Resolution(Words):
    # "None" is something to vote for.
    blanks = Words.blanks - {"none"}
    example = "Do nothing"


class AgendaRow(forms.Form):
    code = Code()
    name = Words()
    text = Prose()
    resolution_1, effects_1 = Resolution(300), Prose(effects.NAMING)
    resolution_2, effects_2 = Resolution(300), Prose(effects.NAMING)
    resolution_3, effects_3 = Resolution(300, required=False), Prose(effects.NAMING)
    resolution_4, effects_4 = Resolution(300, required=False), Prose(effects.NAMING)
    resolution_5, effects_5 = Resolution(300, required=False), Prose(effects.NAMING)

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        for n in PLACES:
            if row.get(f"effects_{n}") and row.get(f"resolution_{n}") == "":
                self.add_error(f"resolution_{n}", "Effects need a resolution.")
        return row


def _proof(row: Row) -> Data:
    given = ((row[f"resolution_{n}"], row[f"effects_{n}"]) for n in PLACES)
    resolutions = [{"text": text, "does": [does] if does else []} for text, does in given if text]
    return {
        "title": row["name"],
        "text": row["text"],
        "state_label": "Agenda",
        "resolutions": resolutions,
    }


AGENDAS = Sheet(
    "agendas",
    AgendaRow,
    also=["agenda"],
    headings={"description": "text", **{f"effect_{n}": f"effects_{n}" for n in PLACES}},
    refers={f"effects_{n}": ["teams", "roster"] for n in PLACES},
    face=_proof,
    template="cards/agenda.html",
)


def load(act: Act, pack: CheckedPack) -> None:
    for row in pack[AGENDAS]:
        for column in (f"effects_{n}" for n in PLACES):
            try:
                effects.read(act, row[column])
            except Refused as refusal:
                pack.report(row, column, str(refusal))
    loaded = {
        card.pk: card
        for card, row in loading.load(act, pack, AGENDAS, sittings.AGENDA)
        if row.was != row.cells
    }
    # A card on the table is corrected too, unless it has been amended or voted on.
    for agenda in sittings.agendas(act, *State).exclude(state=State.DISCARDED):
        if (card := loaded.get(agenda.card_id or "")) is None or not pack.sound:
            continue
        untouched = not agenda.revision and not agenda.amendments.exists()
        if untouched and agenda.state in (State.DEALT, State.TABLED):
            agenda.correct(
                title=card.name,
                text=card.facts["text"],
                resolutions=sittings.printed(act, card.facts),
            )
        else:
            pack.defer(card.name, "this", "the Council has amended it or voted on it")

    _seat_members(act, pack[Roster.of(act).seats])


def _seat_members(act: Act, roster: list[Row]) -> None:
    """Those who sit by right, as they are added; and anyone whose row gives them `votes`."""
    rows = {row["code"]: row for row in roster if row.was is None or row.moved("votes")}
    seated = {each.seat_id: each for each in sittings.councillors(act)}
    rotas = count(max((each.rota or 0 for each in sittings.rotation(act)), default=-1) + 1)
    for seat in Seat.objects.filter(game=act.game, code__in=rows).exclude(role=CONTROL):
        by_right, votes = seat.role == Terms.of(act).members, rows[seat.code].get("votes") or None
        if (member := seated.get(seat.pk)) is None:
            if by_right or votes:
                rota = next(rotas) if by_right else None
                Councillor.objects.create(game=act.game, seat=seat, rota=rota, weight=votes)
        elif rows[seat.code].was is None and not votes:
            continue
        elif by_right or votes:
            member.correct(weight=votes)
        elif (sitting := sittings.sitting(act)) and sitting.chair == seat:
            member.correct(weight=0)
        else:
            member.delete()
