"""What Control charges or grants in a reply."""

from django.db.models import Q

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import signed
from megagame.core.models import Balance, Holder, Seat
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.desk.terms import Terms
from megagame.parts.roster.purses import purse_of


def numbers_of(seat: Seat) -> dict[str, Balance]:
    """By tracker: the player's own number, or else their team's, or else the world's."""
    whose = Q(holder=seat.purse_id) | Q(holder__kind=Holder.WORLD)
    if seat.team:
        whose |= Q(holder__team=seat.team, holder__kind=seat.team.kind)
    near = Balance.objects.filter(whose, game=seat.game_id).select_related("holder")
    nearest_last = sorted(
        near, key=lambda b: (b.holder_id == seat.purse_id, bool(b.holder.team_id))
    )
    return {each.tracker: each for each in nearest_last}


def grant(
    act: Act,
    seat: Seat,
    money: int,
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
    terms = Terms.of(act)
    outcome = [
        _change(act, seat, each, amount, no_debt)
        for each, amount in ((terms.currency, money), (tracker, delta))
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
