from typing import Any

from django import forms

from facilities import shop
from facilities.models import Listing
from megagame.core.kit import ledger
from megagame.core.kit.models import Seat, Team
from megagame.core.kit.panel import Data
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import (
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
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Worded, in_lingo
from megagame.running_hot_base.plays_as import NAMED_ON_A_CARD, PlaysAs, check_read
from megagame.running_hot_base.sheets import TEAMS, corporations
from megagame.running_hot_base.wording import read_ability, read_equipment
from runs import abilities, equipment, intel, titles
from runs.commands import recon, recovery
from runs.models import Remedy
from runs.panels.notebook import recon_face


class Effect(RulesText):
    example = "+1 Brawn"


class EquipmentRow(Worded):
    code = Code()
    name = Words()
    category = OneOf(equipment.Category)
    cost = Number()
    effect = Effect(NAMED_ON_A_CARD)
    stock = shop.Stock()
    plays_as = PlaysAs("equipment", "+1 Brawn")
    image = Image()

    def clean(self) -> dict[str, Any]:
        text_or_image(self, "effect")
        check_read(self, read_equipment)
        return self.cleaned_data


class AbilityRow(Worded):
    code = Code()
    name = Words()
    holders = Names()
    effect = Effect(NAMED_ON_A_CARD)
    plays_as = PlaysAs("ability", "Once per turn, pay 2 Credits: Look at 1 protection card.")

    def clean(self) -> dict[str, Any]:
        for column in ("holders", "effect"):
            if column in self.cleaned_data and not self.cleaned_data[column]:
                self.add_error(column, "This can't be blank.")
        check_read(self, read_ability)
        return self.cleaned_data


class ReconRow(Worded):
    code = Code()
    name = Words()
    category = OneOf([recon.ABILITY, equipment.Category.PERMANENT, equipment.Category.SINGLE_USE])
    kind = OneOf(recon.KINDS)
    reveals = Number(1, 24)
    skill = Words(required=False)
    successes = Number(1, 30)
    uses = Number(1, 9)
    use_cost = Number()
    warns = YesNo()
    cost = Number()
    stock = shop.Stock()


class BlackmailRow(forms.Form):
    code = Code()
    name = Words()
    about = Words()
    text = Prose()


def _proof(row: Row) -> Data:
    card = loading.of_row(row)
    gear = equipment.gear(card)
    return equipment.face(card) | {"reads_as": str(gear) if gear else None}


def _ability_proof(row: Row) -> Data:
    rules = abilities.read(loading.of_row(row))
    printed = {"name": row["name"], "category": abilities.ABILITY, "effect": row["effect"]}
    return printed | {"automatic": rules is not None, "reads_as": str(rules) if rules else None}


EQUIPMENT_CARDS = Sheet(
    "equipment",
    **in_lingo(EquipmentRow),
    also=["gear", "items"],
    headings={"type": "category"},
    refers=dict.fromkeys(("effect", "plays_as"), ("protection", "equipment")),
    face=_proof,
    copies=shop.printed(EQUIPMENT),
    template="cards/equipment.html",
)
ABILITIES = Sheet(
    "abilities",
    **in_lingo(AbilityRow),
    also=["ability"],
    headings={"holder": "holders", "owner": "holders", "text": "effect"},
    refers={
        "holders": ["teams", "roster"],
        **dict.fromkeys(("effect", "plays_as"), ("equipment",)),
    },
    face=_ability_proof,
    template="cards/equipment.html",
)
RECONNAISSANCE = Sheet(
    "reconnaissance",
    **in_lingo(ReconRow, lambda lingo: {"skill": OneOf(lingo.skills, required=False)}),
    also=["recon"],
    copies=shop.printed(intel.RECON),
    face=lambda row: recon_face(loading.of_row(row)),
    template="cards/equipment.html",
)
BLACKMAIL = Sheet(
    "blackmail",
    BlackmailRow,
    refers={"about": ["teams"]},
    face=lambda row: {"name": row["name"], "text": row["text"]},
    template="cards/blackmail.html",
)


def load(act: Act, pack: CheckedPack) -> None:
    titles.check(act, pack, EQUIPMENT_CARDS, ABILITIES)
    _load_abilities(act, pack)
    for sheet, kind in ((EQUIPMENT_CARDS, EQUIPMENT), (RECONNAISSANCE, intel.RECON)):
        shop.stock(act, pack, loading.load(act, pack, sheet, kind), _offered)
    if not Remedy.objects.filter(game=act.game).exists():
        recovery.set_up(act)

    owners, bank = Index(pack, "corporation", corporations(act)), ledger.bank(act)
    for row in pack[BLACKMAIL]:
        about = owners.find(row, "about")
        row["about"] = about.pk if about else None
    files = loading.load(act, pack, BLACKMAIL, equipment.BLACKMAIL)
    loading.stock(act, pack, ((card, bank, 1) for card, row in files if row.was is None))

    for cells in () if act.has_started else pack.removed[TEAMS]:
        for card in cards.catalogue(act, equipment.CERTIFICATE, equipment.BLACKMAIL):
            if card.code == f"{card.kind}:{cells['code']}":
                wipe(act, card)
    # Codes from a pack are upper case, so these can't clash with one.
    for code, name, holder in corporations(act):
        papers = [
            (equipment.CERTIFICATE, f"{name} stock certificate", ""),
            (equipment.BLACKMAIL, f"A file on {name}", "Ask Control what is in it."),
        ]
        for kind, title, text in papers:
            fields = {"kind": kind, "name": title, "facts": {"about": holder.pk, "text": text}}
            Card.objects.update_or_create(fields, game=act.game, code=f"{kind}:{code}")


def _offered(cells: Cells) -> str:
    unsold = "cost" not in cells or cells["category"] == recon.ABILITY
    return shop.HIDDEN if unsold else Listing.Availability.SALE


def _load_abilities(act: Act, pack: CheckedPack) -> None:
    everyone: tuple[Team | Seat, ...] = (
        *Team.objects.filter(game=act.game),
        *Seat.objects.filter(game=act.game),
    )
    holders = Index(
        pack, "team or character", ((each.code, each.name, each.pk) for each in everyone)
    )
    for row in pack[ABILITIES]:
        row["holders"] = [
            *filter(None, (holders.find(row, "holders", name) for name in row["holders"]))
        ]
    loading.load(act, pack, ABILITIES, abilities.ABILITY)
