from typing import Any

from django import forms

from council import effects, rules, sittings
from council.models import Councillor
from megagame.core.errors import Refused
from megagame.core.models import Seat
from megagame.core.scene import Act
from megagame.decks.cells import Code, Prose, Words
from megagame.decks.pack import Pack
from megagame.decks.sheet import Sheet
from megagame.world import cards
from megagame.world.roles import CEO

PLACES = range(1, rules.MOST_RESOLUTIONS + 1)


class AgendaRow(forms.Form):
    code = Code()
    name = Words()
    text = Prose()
    resolution_1, effects_1 = Words(300), Prose()
    resolution_2, effects_2 = Words(300), Prose()
    resolution_3, effects_3 = Words(300, required=False), Prose()
    resolution_4, effects_4 = Words(300, required=False), Prose()
    resolution_5, effects_5 = Words(300, required=False), Prose()

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        for n in PLACES:
            if row.get(f"effects_{n}") and row.get(f"resolution_{n}") == "":
                self.add_error(f"resolution_{n}", "Effects need a resolution.")
        return row


AGENDAS = Sheet("agendas", AgendaRow)


def load(act: Act, pack: Pack) -> None:
    for row in pack[AGENDAS]:
        for column in (f"effects_{n}" for n in PLACES):
            try:
                effects.read(act, row[column])
            except Refused as refusal:
                pack.report(row, column, str(refusal))
    cards.load(act, pack, AGENDAS, sittings.AGENDA)
    for rota, seat in enumerate(Seat.objects.filter(game=act.game, role=CEO)):
        Councillor.objects.create(game=act.game, seat=seat, rota=rota)
