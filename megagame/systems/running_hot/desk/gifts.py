"""What Control charges or grants in a reply."""

from django.db.models import Q

from megagame.core import ledger
from megagame.core.errors import Refused
from megagame.core.models import Balance, Seat
from megagame.core.scene import Act
from megagame.core.system import Tracker
from megagame.core.words import signed
from megagame.world import cards
from megagame.world.commands import purse_of
from megagame.world.models import Card
from megagame.world.roles import GANG, WORLD
from megagame.world.trackers import CREDITS
from runs import equipment


def numbers_of(seat: Seat) -> dict[str, Balance]:
    """By tracker: the player's own number if they have one; or else their gang's, or the city's."""
    near = Balance.objects.filter(
        Q(holder=seat.purse_id)
        | Q(holder__team=seat.team_id, holder__kind=GANG)
        | Q(holder__kind=WORLD),
        game=seat.game_id,
    ).select_related("holder")
    nearest_last = sorted(near, key=lambda b: (b.holder_id == seat.purse_id, b.holder.kind == GANG))
    return {each.tracker: each for each in nearest_last}


def grant(
    act: Act,
    seat: Seat,
    credits: int,
    tracker: Tracker | None,
    delta: int,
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
    outcome = [
        _change(act, seat, each, amount, no_debt)
        for each, amount in ((CREDITS, credits), (tracker, delta))
        if each and amount
    ]
    given = [card] if card else []
    if new_card:
        facts = {
            "category": new_category or equipment.Category.SINGLE_USE,
            "effect": new_effect,
            "cost": None,
        }
        given.append(cards.invent(act, equipment.EQUIPMENT, new_card, facts))
    for each_card in given:
        cards.mint(act, each_card, purse_of(seat))
        outcome.append(f"You get {each_card}.")
    return outcome


def _change(act: Act, seat: Seat, tracker: Tracker, amount: int, no_debt: bool) -> str:
    nearest = numbers_of(seat).get(tracker.name)
    holder = nearest.holder if nearest else purse_of(seat)
    before, after = ledger.adjust(act, holder, tracker, amount, "Agreed with Control")
    if after < min(before, 0) and no_debt:
        raise Refused(
            f"That would take {holder}’s {tracker.label} from {before} to {signed(after)}. "
            "Charge less, or untick “Not below zero”."
        )
    return f"{tracker.label} {signed(after - before)}."
