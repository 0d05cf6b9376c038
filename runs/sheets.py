from django import forms

from facilities import shop
from facilities.models import Listing
from facilities.protection import PROTECTION
from megagame.core import ledger
from megagame.core.scene import Act
from megagame.decks.cells import MOST_TEXT, Code, Number, OneOf, Prose, Words, did_you_mean
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Sheet
from megagame.world import cards
from megagame.world.models import Card
from megagame.world.sheets import corporations
from megagame.world.trackers import SKILLS
from megagame.world.wording import read_equipment
from megagame.world.wording.equipment import Kind
from runs import equipment, intel
from runs.commands import recon, recovery


class EquipmentRow(forms.Form):
    code = Code()
    name = Words()
    category = OneOf(equipment.Category)
    cost = Number()
    effect = Words(MOST_TEXT)
    stock = Number(most=50)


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
    warns = OneOf(["yes", "no"], required=False)
    cost = Number()
    stock = Number(most=50)


class BlackmailRow(forms.Form):
    code = Code()
    name = Words()
    about = Words()
    text = Prose()


EQUIPMENT = Sheet("equipment", EquipmentRow)
RECONNAISSANCE = Sheet("reconnaissance", ReconRow)
BLACKMAIL = Sheet("blackmail", BlackmailRow)


def load(act: Act, pack: Pack) -> None:
    _check_titles(act, pack)
    for sheet, kind in ((EQUIPMENT, equipment.EQUIPMENT), (RECONNAISSANCE, intel.RECON)):
        for card in cards.load(act, pack, sheet, kind):
            if card.facts["cost"] is not None and card.facts["category"] != recon.ABILITY:
                shop.stock(act, card, Listing.Availability.SALE, card.facts["stock"])
    recovery.set_up(act)

    owners, bank = Index(pack, "corporation", corporations(act)), ledger.bank(act)
    for row in pack[BLACKMAIL]:
        about = owners.find(row, "about")
        row["about"] = about.pk if about else None
    for card in cards.load(act, pack, BLACKMAIL, equipment.BLACKMAIL):
        cards.mint(act, card, bank)

    # Codes from a pack are upper case, so these can't clash with one.
    for code, name, holder in corporations(act):
        papers = [
            (equipment.CERTIFICATE, f"{name} stock certificate", ""),
            (equipment.BLACKMAIL, f"A file on {name}", "Ask Control what is in it."),
        ]
        for kind, title, text in papers:
            facts = {"about": holder.pk, "text": text}
            Card.objects.create(
                game=act.game, code=f"{kind}:{code}", kind=kind, name=title, facts=facts
            )


def _check_titles(act: Act, pack: Pack) -> None:
    """Gear that beats a card which doesn't exist would silently never work."""
    titles = {card.name.casefold(): card.name for card in cards.catalogue(act, PROTECTION)}
    for row in pack[EQUIPMENT]:
        gear = read_equipment(row["effect"])
        for perk in gear.perks if gear else ():
            if perk.kind is Kind.BEAT and perk.what.casefold() not in titles:
                hint = did_you_mean(perk.what, titles.values())
                pack.report(row, "effect", f"No protection card is called “{perk.what}”.{hint}")
