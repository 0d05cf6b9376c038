"""Ends the doubt over a command whose answer was lost."""

from megagame.core.models import Receipt, Seat
from megagame.core.transactions import locked

WITHDRAWN = "It was withdrawn before it arrived."


def settle(seat: Seat, key: str) -> dict[str, str]:
    receipt = Receipt.objects.filter(seat=seat, key=key).first() or _withdraw(seat, key)
    if receipt.entry_id is not None:
        return {"outcome": "accepted", "entry": receipt.entry_id}
    outcome = "withdrawn" if receipt.refusal == WITHDRAWN else "refused"
    return {"outcome": outcome, "detail": receipt.refusal}


def _withdraw(seat: Seat, key: str) -> Receipt:
    """The command may be on its way, or waiting for this lock. Whichever is first has the key."""
    with locked(seat.game_id) as game:
        unused = {"game": game, "refusal": WITHDRAWN}
        return Receipt.objects.get_or_create(unused, seat=seat, key=key)[0]
