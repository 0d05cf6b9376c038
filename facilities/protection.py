"""What a protection card says, how much of it the app understood, and its copy's counters."""

from functools import lru_cache

from megagame.core.kit.panel import Data
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.lingo import lingo_of
from megagame.running_hot_base.wording.effects import sentences
from megagame.running_hot_base.wording.whole_cards import Printed, Reading

PROTECTION = "protection"
KINDS = ("physical", "cyber")
COUNTS_ALERTS_TWICE = (
    "Alerts count twice: in this strength, and in the bonus that they give every card."
)
# In a copy's detail: boxes ticked, encounters, and the ids of the cards under it.
TICKED, MET, UNDER = "ticked", "met", "under"


@lru_cache(maxsize=4096)
def _read(printed: Printed, plays_as: str) -> Reading:
    return Reading.of(printed.played_as(plays_as) if plays_as else printed)


def read(card: Card) -> Reading:
    facts, plays_as = card.facts, card.facts.get("plays_as", "")
    only_a_picture = not (facts["challenge"] or facts["consequence"] or plays_as)
    consequence = None if only_a_picture else facts["consequence"]
    printed = Printed(
        card.name,
        facts["challenge"],
        consequence,
        facts["charge_cost"],
        facts["charge_consequence"],
        lingo_of(card),
    )
    return _read(printed, plays_as)


def counters(copy: Copy, boxes: int) -> dict[str, int]:
    """As the quantities that wording can name."""
    ticked = min(boxes, copy.detail.get(TICKED, 0))
    under = len(copy.detail.get(UNDER, ()))
    return {"boxes": boxes - ticked, TICKED: ticked, MET: copy.detail.get(MET, 0), UNDER: under}


def face(card: Card) -> Data:
    printed = ("kind", "challenge", "consequence", "image")
    reading = read(card)
    return {
        "id": card.pk,
        "name": card.name,
        **{name: card.facts[name] for name in printed},
        "charge_cost": reading.charge_cost,
        # One that only its `plays_as` gives has no printed text.
        "charge_consequence": card.facts["charge_consequence"]
        or (sentences(reading.charge) if reading.charge else ""),
        "automatic": not reading.unread,
    }


def face_of_copy(copy: Copy) -> Data:
    return face(copy.card) | {"counters": counters(copy, read(copy.card).boxes)}


def proof(card: Card) -> Data:
    """For its organiser: with how it was read, or which parts weren't."""
    reading = read(card)
    counts_alerts = reading.challenge and "alerts" in reading.challenge.reads
    return face(card) | {
        "reads_as": reading.reads_as,
        "unread": reading.unread,
        "note": COUNTS_ALERTS_TWICE if counts_alerts else "",
    }
