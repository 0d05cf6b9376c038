"""What Control charges or grants in a reply."""

from decimal import Decimal

from megagame.core.kit import ledger, numbers
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import signed
from megagame.core.models import Seat
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.desk.terms import Terms
from megagame.parts.roster.purses import numbers_of, purse_of


def grant(
    act: Act,
    seat: Seat,
    money: int,
    tracker: Tracker | None,
    delta: Decimal,
    no_debt: bool,
    card: Card | None,
    new_card: str,
    new_effect: str,
    new_category: str | None,
) -> list[str]:
    """Returns a sentence for each thing done."""
    if bool(tracker) != bool(delta):
        raise Refused("Give both the number to change and by how much.")
    if bool(new_card) != bool(new_effect):
        raise Refused("A new card needs both a name and an effect.")
    terms = Terms.of(act)
    outcome = [
        _change(act, seat, each, each.units(amount), no_debt)
        for each, amount in ((terms.currency, Decimal(money)), (tracker, delta))
        if each and amount
    ]
    given = [card] if card else []
    if new_card:
        if (inventing := terms.inventing) is None:
            raise Refused("This game's cards can't be made up.")
        given.append(inventing.make(act, new_card, new_effect, new_category or inventing.usual))
    for each_card in given:
        cards.mint(act, each_card, purse_of(seat))
        outcome.append(f"You get {each_card}.")
    return [*filter(None, outcome)]


def _change(act: Act, seat: Seat, tracker: Tracker, amount: int, no_debt: bool) -> str:
    nearest = numbers_of(seat, world=True).get(tracker.name)
    holder = nearest.holder if nearest else purse_of(seat)
    before, after = ledger.adjust(act, holder, tracker, amount, "Agreed with Control")
    if after < min(before, 0) and no_debt:
        was, now = tracker.shown(before), signed(tracker.shown(after))
        raise Refused(
            f"That would take {holder}’s {tracker.label} from {was} to {now}. "
            "Charge less, or untick “Not below zero”."
        )
    seen = numbers.is_seen_by(act, Viewer.at(seat), holder, tracker)
    return f"{tracker.moved(after - before)}." if seen else ""
