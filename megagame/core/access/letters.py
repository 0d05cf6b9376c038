"""Who has been sent their link by e-mail, and who is still to be."""

from typing import NamedTuple

from django.conf import settings

from megagame.core.access import passes
from megagame.core.models import Letter, Pass

State = Letter.State
ON_ITS_WAY = (State.QUEUED, State.SENDING)


class Addressee(NamedTuple):
    held: Pass
    # The last that carried this pass, perhaps to another address.
    letter: Letter | None

    @property
    def state(self) -> str:
        """Blank if nothing has been sent to the address that the seat has now."""
        address = self.held.seat.email.lower()
        if self.letter and self.letter.to.lower() == address:
            return self.letter.state
        return State.SENT if address and self.held.mailed_to.lower() == address else ""

    @property
    def went_astray(self) -> bool:
        """It has gone to an address that the seat no longer has, as after an undo."""
        return self.held.mailed_to.lower() not in ("", self.held.seat.email.lower())

    @property
    def is_due(self) -> bool:
        unsent = self.state in ("", State.FAILED) and not self.went_astray
        return bool(self.held.seat.email) and unsent


def can_be_sent() -> bool:
    return bool(settings.EMAIL_HOST)


def addressees(game_id: str) -> list[Addressee]:
    """Control's links are never sent: they open everything, and mail is often read by others."""
    letters = {each.held_id: each for each in Letter.objects.filter(held__game=game_id)}
    players = (each for each in passes.of_game(game_id) if not each.seat.is_control)
    return [Addressee(each, letters.get(each.pk)) for each in players]
