"""The pack's facility types, protection cards and starting facilities."""

from typing import Any

from django import forms

from facilities import services, shop
from facilities.models import Facility, FacilityType, Listing
from facilities.protection import KINDS, PROTECTION
from megagame.core import ledger
from megagame.core.errors import Refused
from megagame.core.models import Holder
from megagame.core.scene import Act, Scene
from megagame.decks.cells import MOST_TEXT, Code, Names, Number, OneOf, Prose, Words
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Row, Sheet
from megagame.world import cards
from megagame.world.sheets import corporations

Availability = Listing.Availability


class TypeRow(forms.Form):
    code = Code()
    name = Words()
    cost = Number(required=True)
    slots = Number(most=5)
    storage = Number(most=10)
    access = OneOf(FacilityType.Access.values, required=False)
    effect = Prose()
    researched = OneOf(["yes", "no"], required=False)


class ProtectionRow(forms.Form):
    code = Code()
    name = Words()
    kind = OneOf(KINDS)
    cost = Number()
    challenge = Words(MOST_TEXT)
    consequence = Prose()
    charge_cost = Number()
    charge_consequence = Prose()
    availability = OneOf([*Availability.values, "hidden"], required=False)
    stock = Number(most=50)

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        cost, text = row.get("charge_cost", 0), row.get("charge_consequence")
        if row.get("charge_cost") is not None and text == "":
            self.add_error("charge_consequence", "A Charge with a cost needs a consequence.")
        elif text and cost is None:
            self.add_error("charge_cost", "A Charge needs a cost, even if that is 0.")
        if row.get("availability") == Availability.SALE and row.get("cost", 0) is None:
            self.add_error("cost", "A card on sale needs a cost.")
        return row


class FacilityRow(forms.Form):
    code = Code()
    name = Words()
    owner = Words(required=False)
    type = Words()
    protection = Names()


TYPES = Sheet("facility_types", TypeRow, required=True)
PROTECTION_CARDS = Sheet("protection", ProtectionRow, required=True)
FACILITIES = Sheet("facilities", FacilityRow, required=True)


def type_index(scene: Scene, pack: Pack) -> Index[FacilityType]:
    types = FacilityType.objects.filter(game=scene.game)
    return Index(pack, "facility type", ((each.code, each.name, each) for each in types))


def load(act: Act, pack: Pack) -> None:
    for row in pack[TYPES]:
        numbers = {name: row[name] or 0 for name in ("slots", "storage")}
        fields = row | numbers | {"researched": row["researched"] == "yes"}
        FacilityType.objects.create(game=act.game, **fields)
    _stock_shop(act, pack)

    types, owners = type_index(act, pack), Index(pack, "corporation", corporations(act))
    built: list[tuple[Row, Facility]] = []
    for row in pack[FACILITIES]:
        owner = owners.find(row, "owner") if row["owner"] else ledger.bank(act)
        if (kind := types.find(row, "type")) and owner:
            built.append((row, services.found(act, owner, kind, row["name"], 1, row["code"])))

    # Only now are the limits known, since they follow from all that an owner has.
    protection = cards.index(act, pack, "protection card", PROTECTION)
    for row, facility in built:
        for name in reversed(row["protection"]):
            if card := protection.find(row, "protection", name):
                try:
                    services.install(act, facility, cards.mint(act, card, facility.owner))
                except Refused as refusal:
                    pack.report(row, "protection", str(refusal))


def _stock_shop(act: Act, pack: Pack) -> None:
    Holder.objects.create(game=act.game, name="The shop", kind=shop.SHOP)
    for card in cards.load(act, pack, PROTECTION_CARDS, PROTECTION):
        unsaid = "hidden" if card.facts["cost"] is None else Availability.SALE
        if (availability := card.facts["availability"] or unsaid) != "hidden":
            shop.stock(act, card, availability, card.facts["stock"])
