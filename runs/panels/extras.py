"""The card catalogue, and free rolls."""

from facilities import protection, shop
from facilities.models import Listing
from facilities.protection import PROTECTION
from megagame.core.kit.audiences import EVERYONE, Per
from megagame.core.kit.paging import PAGE, paged
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.sheets import name_key
from megagame.running_hot_base.cards import EQUIPMENT
from runs import deeds, intel
from runs.models import Deed
from runs.panels import market
from runs.panels.own import deeds_done

PUBLIC = (Listing.Availability.SALE, Listing.Availability.RUMOURED)
CARDS_A_PAGE = 30


@panel("runs/catalogue", EVERYONE)
def catalogue(look: Look) -> Data:
    """The cards that are on sale or rumoured. Those that only research brings are secret."""
    of = PROTECTION if look.query.get("of") == PROTECTION else EQUIPMENT
    words = name_key(look.query.get("q", "")[:80])
    rows = (
        row
        for row, _ in shop.listed(look.scene, *([of] if of == PROTECTION else [of, intel.RECON]))
    )
    found = [row for row in rows if row.availability in PUBLIC and words in name_key(row.card.name)]
    shown, pages = paged(look, sorted(found, key=lambda row: name_key(row.card.name)), CARDS_A_PAGE)
    face = protection.face if of == PROTECTION else market.face
    return {
        "deck": of,
        "q": look.query.get("q", "")[:80],
        "pages": pages,
        "cards": [
            {"card": face(row.card), "price": row.price, "on_sale": row.availability == PUBLIC[0]}
            for row in shown
        ],
    }


def _roll(deed: Deed) -> Data:
    return {"id": deed.pk, "text": deed.text, "dice": deed.dice}


@panel("runs/dice", EVERYONE, Per.SEAT)
def dice(look: Look) -> Data:
    return {"rolls": [_roll(each) for each in deeds_done(look) if each.kind == Deed.Kind.ROLL]}


@panel("runs/free_rolls")
def free_rolls(look: Look) -> Data:
    """This turn's latest. The log has them all."""
    look.watch(Deed)
    latest = deeds.done(look.scene, Deed.Kind.ROLL).select_related("seat")[:PAGE]
    return {"rolls": [_roll(each) | {"name": each.seat.name} for each in latest]}
