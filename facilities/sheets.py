"""The pack's facility types, protection cards and starting facilities."""

from typing import Any

from django import forms
from django.db.models import Q

from facilities import protection, services, shop
from facilities.models import Facility, FacilityType, Installation, Listing
from facilities.protection import KINDS, PROTECTION
from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import (
    MOST_TEXT,
    Cells,
    CheckedPack,
    Code,
    Image,
    Index,
    Names,
    Number,
    OneOf,
    Prose,
    Row,
    RulesText,
    Sheet,
    Words,
    YesNo,
    text_or_image,
)
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card
from megagame.running_hot_base.lingo import LINGO, Worded, as_facts, in_lingo, lingo_of
from megagame.running_hot_base.plays_as import NAMED_ON_A_CARD, UNREAD, PlaysAs, check_read
from megagame.running_hot_base.sheets import corporations
from megagame.running_hot_base.wording import read_standing

Availability = Listing.Availability


class TypeRow(Worded):
    code = Code()
    name = Words()
    cost = Number(required=True)
    slots = Number(most=5)
    storage = Number(most=10)
    access = OneOf(FacilityType.Access.values, required=False)
    effect = Prose()
    benefit = Prose(NAMED_ON_A_CARD)
    plays_as = PlaysAs("standing", "Income +1")
    researched = YesNo()

    def clean(self) -> dict[str, Any]:
        check_read(self, read_standing)
        return self.cleaned_data


class ProtectionRow(Worded):
    code = Code()
    name = Words()
    kind = OneOf(KINDS)
    cost = Number()
    challenge = RulesText()
    consequence = Prose()
    charge_cost = Number()
    charge_consequence = Prose()
    availability = OneOf([*Availability.values, shop.HIDDEN], required=False)
    stock = shop.Stock()
    plays_as = PlaysAs("protection", "Brawn (3). 1 Wound. Charge 2: 1 Tag.")
    image = Image()

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        text_or_image(self, "challenge")
        if (
            sum(
                len(row.get(name, ""))
                for name in ("challenge", "consequence", "charge_consequence")
            )
            > MOST_TEXT
        ):
            self.add_error(
                "consequence", f"A card may have {MOST_TEXT:,} characters of rules text in all."
            )
        cost, text = row.get("charge_cost", 0), row.get("charge_consequence")
        if row.get("charge_cost") is not None and text == "":
            self.add_error("charge_consequence", "A Charge with a cost needs a consequence.")
        elif text and cost is None:
            self.add_error("charge_cost", "A Charge needs a cost, even if that is 0.")
        if row.get("availability") == Availability.SALE and row.get("cost", 0) is None:
            self.add_error("cost", "A card on sale needs a cost.")
        worded = row.get("plays_as") and not self.errors
        if worded and (
            unread := protection.read(
                Card(name=row["name"], facts=row | as_facts(self.lingo))
            ).unread
        ):
            self.add_error("plays_as", UNREAD.format(what=f"its {listed(unread)}"))
        return row


class FacilityRow(forms.Form):
    code = Code()
    name = Words()
    owner = Words(required=False)
    type = Words()
    protection = Names()


def _if_manual(row: Row) -> str:
    if (text := row["plays_as"] or row["benefit"]) and read_standing(
        text, lingo_of(Card(facts=row))
    ) is None:
        return "the app can't read this benefit, so it will be a standing reminder for Control."
    return ""


TYPES = Sheet(
    "facility_types",
    **in_lingo(TypeRow),
    required=True,
    stays=True,
    also=["facility_type"],
    refers=dict.fromkeys(("benefit", "plays_as"), ("equipment", "facility_types")),
    remark=_if_manual,
    examples={"benefit": "Income +1"},
)
PROTECTION_CARDS = Sheet(
    "protection",
    **in_lingo(ProtectionRow),
    required=True,
    also=["protections"],
    headings={"type": "kind", "charge_effect": "charge_consequence"},
    refers={"plays_as": ["protection"]},
    face=lambda row: protection.proof(loading.of_row(row)),
    template="cards/protection.html",
    copies=shop.printed(PROTECTION),
)
FACILITIES = Sheet(
    "facilities",
    FacilityRow,
    required=True,
    stays=True,
    opening=["protection"],
    also=["facility"],
    refers={"owner": ["teams"], "type": ["facility_types"], "protection": ["protection"]},
)


def type_index(scene: Scene, pack: CheckedPack) -> Index[FacilityType]:
    types = FacilityType.objects.filter(game=scene.game)
    return Index(pack, "facility type", ((each.code, each.name, each) for each in types))


def _remove(act: Act, pack: CheckedPack) -> None:
    places, types = ([cells["code"] for cells in pack.removed[it]] for it in (FACILITIES, TYPES))
    for facility in services.everywhere(act).filter(Q(code__in=places) | Q(type__code__in=types)):
        services.set_budget(act, facility, 0)
        for installed in services.layout(facility):
            wipe(act, installed.copy)
        wipe(act, facility.budget)
    for kind in FacilityType.objects.filter(game=act.game, code__in=types):
        wipe(act, kind)


def load(act: Act, pack: CheckedPack) -> None:
    if not act.has_started:
        _remove(act, pack)
    for row in pack[TYPES]:
        numbers = {name: row[name] or 0 for name in ("slots", "storage")}
        fields = row | numbers | {"researched": row["researched"] == "yes"}
        fields.pop(LINGO, None)
        FacilityType.objects.update_or_create(fields, game=act.game, code=row["code"])
    _load_cards(act, pack)

    types, owners = type_index(act, pack), Index(pack, "corporation", corporations(act))
    have = {each.code: each for each in services.everywhere(act)}
    pack.check_newcomers(FACILITIES, {code: each.name for code, each in have.items() if code})
    to_fit: list[tuple[Row, Facility]] = []
    for row in pack[FACILITIES]:
        owner = owners.find(row, "owner") if row["owner"] else ledger.bank(act)
        if not (kind := types.find(row, "type")) or not owner:
            continue
        if (facility := have.get(row["code"])) is None:
            to_fit.append((row, services.found(act, owner, kind, row["name"], 1, row["code"])))
        elif facility.owner != owner:
            pack.report(row, "owner", "A facility can't change hands in a game that has been made.")
        else:
            facility.correct(name=row["name"], type=kind)
            facility.budget.correct(name=row["name"])
            if row.edited("protection") and not act.has_started:
                to_fit.append((row, facility))
            elif row.edited("protection"):
                pack.defer(row["name"], "its protection", "the clock has started")

    # Only now are the limits known, since they follow from all that an owner has.
    known = loading.index(act, pack, "protection card", PROTECTION)
    for row, facility in to_fit:
        for installed in services.layout(facility):
            installed.delete()
            cards.hand_over(installed.copy, ledger.bank(act))
        for name in reversed(row["protection"]):
            if card := known.find(row, "protection", name):
                try:
                    services.install(act, facility, cards.mint(act, card, facility.owner))
                except Refused as refusal:
                    pack.report(row, "protection", str(refusal))


def _load_cards(act: Act, pack: CheckedPack) -> None:
    Holder.objects.get_or_create({"name": "The shop"}, game=act.game, kind=shop.SHOP)
    in_runs = Installation.objects.filter(game=act.game, facility__busy=True)
    faced = dict(in_runs.values_list("copy__card__code", "facility__name"))
    for row in pack[PROTECTION_CARDS]:
        if row["code"] in faced and row.was != row.cells:
            pack.report(
                row,
                "",
                f"Runners are in {faced[row['code']]}, with this card. Wait until they are out.",
            )
    shop.stock(act, pack, loading.load(act, pack, PROTECTION_CARDS, PROTECTION), _offered)


def _offered(cells: Cells) -> str:
    return str(cells.get("availability", Availability.SALE if "cost" in cells else shop.HIDDEN))
