from django import forms

from facilities import services as facilities
from facilities.sheets import type_index
from megagame.core.errors import Refused
from megagame.core.scene import Act
from megagame.decks.cells import Code, Names, Number, Prose, Words
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Sheet
from megagame.world import cards
from research import technologies


class TechnologyRow(forms.Form):
    code = Code()
    name = Words()
    description = Prose()
    facility_type = Words(required=False)
    steal = Number(1, 99)
    stored_in = Names()


TECHNOLOGIES = Sheet("technologies", TechnologyRow)


def load(act: Act, pack: Pack) -> None:
    types = type_index(act, pack)
    for row in pack[TECHNOLOGIES]:
        needed = types.find(row, "facility_type") if row["facility_type"] else None
        row["facility_type"] = needed.name if needed else ""
    made = {
        card.code: card for card in cards.load(act, pack, TECHNOLOGIES, technologies.TECHNOLOGY)
    }
    places = Index(pack, "facility", ((f.code, f.name, f) for f in facilities.everywhere(act)))
    for row in pack[TECHNOLOGIES]:
        for name in row["stored_in"]:
            if (facility := places.find(row, "stored_in", name)) and row["code"] in made:
                try:
                    technologies.house(act, made[row["code"]], facility)
                except Refused as refusal:
                    pack.report(row, "stored_in", str(refusal))
