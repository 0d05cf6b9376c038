from typing import Any

from django import forms

from facilities import shop
from facilities.models import Listing
from facilities.protection import PROTECTION
from facilities.sheets import PROTECTION_CARDS
from megagame.core.kit import ledger
from megagame.core.kit.panel import Data
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import (
    Cells,
    CheckedPack,
    Code,
    Image,
    Index,
    Number,
    OneOf,
    Prose,
    Row,
    RulesText,
    Sheet,
    Words,
    YesNo,
    did_you_mean,
    name_key,
    text_or_image,
)
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card
from megagame.running_hot_base.sheets import NAMED_ON_A_CARD, TEAMS, corporations
from megagame.running_hot_base.trackers import SKILLS
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.equipment import TITLE, Kind
from runs import equipment, intel
from runs.commands import recon, recovery
from runs.models import Remedy
from runs.panels.notebook import recon_face


class Effect(RulesText):
    example = "+1 Brawn"


class EquipmentRow(forms.Form):
    code = Code()
    name = Words()
    category = OneOf(equipment.Category)
    cost = Number()
    effect = Effect(NAMED_ON_A_CARD)
    stock = Number(most=50)
    image = Image()

    def clean(self) -> dict[str, Any]:
        text_or_image(self, "effect")
        return self.cleaned_data


class ReconRow(forms.Form):
    code = Code()
    name = Words()
    category = OneOf([recon.ABILITY, equipment.Category.PERMANENT, equipment.Category.SINGLE_USE])
    kind = OneOf(recon.KINDS)
    reveals = Number(1, 24)
    skill = OneOf([each.name for each in SKILLS], required=False)
    successes = Number(1, 30)
    uses = Number(1, 9)
    use_cost = Number()
    warns = YesNo()
    cost = Number()
    stock = Number(most=50)


class BlackmailRow(forms.Form):
    code = Code()
    name = Words()
    about = Words()
    text = Prose()


def _proof(row: Row) -> Data:
    card = loading.of_row(row)
    gear = equipment.gear(card)
    return equipment.face(card) | {"reads_as": str(gear) if gear else None}


EQUIPMENT = Sheet(
    "equipment",
    EquipmentRow,
    also=["gear", "items"],
    headings={"type": "category"},
    refers={"effect": ["protection"]},
    face=_proof,
    copies=shop.printed(equipment.EQUIPMENT),
    template="cards/equipment.html",
)
RECONNAISSANCE = Sheet(
    "reconnaissance",
    ReconRow,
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
    _check_titles(act, pack)
    for sheet, kind in ((EQUIPMENT, equipment.EQUIPMENT), (RECONNAISSANCE, intel.RECON)):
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


def _check_titles(act: Act, pack: CheckedPack) -> None:
    """Gear that beats a card which doesn't exist would silently never work."""
    titles = {name_key(card.name): card.name for card in cards.catalogue(act, PROTECTION)}
    for cells in pack.removed[PROTECTION_CARDS]:
        titles.pop(name_key(str(cells["name"])), None)
    titles |= {name_key(row["name"]): row["name"] for row in pack[PROTECTION_CARDS]}
    for row in pack[EQUIPMENT]:
        gear = read_equipment(row["effect"]) if TITLE.search(row["effect"]) else None
        for perk in gear.perks if gear else ():
            if perk.kind is Kind.BEAT and perk.what and name_key(perk.what) not in titles:
                hint = did_you_mean(perk.what, titles.values())
                message = f"No protection card is called “{perk.what}”.{hint}"
                pack.unresolved(row, "effect", perk.what, message)
