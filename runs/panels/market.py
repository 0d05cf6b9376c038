from facilities import shop
from megagame.core.kit import ledger
from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import RUNNERS
from megagame.running_hot_base.trackers import CREDITS
from runs import equipment, intel
from runs.commands.market import wares
from runs.panels.notebook import recon_face


def face(card: Card) -> Data:
    return recon_face(card) if card.kind == intel.RECON else equipment.face(card)


def _stalls(look: Look) -> list[Data]:
    return [
        {"id": row.card_id, "card": face(row.card), "price": row.price, "stock": stock}
        for row, stock in shop.listed(look.scene, EQUIPMENT, intel.RECON)
    ]


@panel("runs/market", RUNNERS, Per.SEAT)
def market(look: Look) -> Data:
    have = ledger.value(purse_of(look.seat), CREDITS)
    return {"stalls": _stalls(look), "have": have, "open": look.clock.phase == "setup"}


@panel("runs/market_desk")
def market_desk(look: Look) -> Data:
    unlisted = wares(look.scene).filter(listing=None)
    return {"stalls": _stalls(look), "unlisted": list(unlisted.values("id", "name"))}
