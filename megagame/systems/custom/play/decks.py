"""Decks and discards. The bank holds both, and a draw is by lot, so there is no order to leak."""

from functools import cached_property

from megagame.core.kit import dice, ledger
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.systems.custom.design.orders import CardType
from megagame.systems.custom.play.boards import CARD, design_of

# The forms of a copy that the bank holds.
IN_DECK, IN_PLAY, DISCARDED = "", "in play", "discarded"


class Decks:
    def __init__(self, act: Act) -> None:
        self.act, self.types = act, design_of(act).cards

    @cached_property
    def bank_id(self) -> str:
        return ledger.bank(self.act).pk

    @cached_property
    def _copies(self) -> dict[str, Copy]:
        """Sorted, since ids are random and a seed must give the same deal."""
        found = sorted(cards.everywhere(self.act, CARD), key=lambda each: each.card.code)
        return {each.pk: each for each in found}

    @cached_property
    def _by_deck(self) -> dict[str, list[Copy]]:
        decks: dict[str, list[Copy]] = {}
        for each in self._copies.values():
            decks.setdefault(self.type_of(each).face.deck, []).append(each)
        return decks

    def type_of(self, copy: Copy) -> CardType:
        return self.types[copy.card.code]

    def held_by(self, holder_id: str) -> list[Copy]:
        return [each for each in self._copies.values() if each.holder_id == holder_id]

    def pile(self, deck: str, form: str) -> list[Copy]:
        whole, bank = self._by_deck.get(deck, ()), self.bank_id
        return [each for each in whole if each.holder_id == bank and each.form == form]

    def move(self, copy: Copy, holder_id: str, form: str = "") -> None:
        known = self._copies[copy.pk] if "_copies" in vars(self) else copy
        known.change(holder_id=holder_id, form=form)

    def put(self, copy: Copy, form: str) -> None:
        self.move(copy, self.bank_id, form)

    def reshuffle(self, deck: str) -> int:
        for each in (discards := self.pile(deck, DISCARDED)):
            self.put(each, IN_DECK)
        return len(discards)

    def by_lot(self, copies: list[Copy], purpose: str) -> Copy:
        purpose = f"cards/{self.act.clock.turn}/{purpose}/{len(copies)}"
        return copies[dice.roll(self.act.game, purpose, 1, len(copies))[0] - 1]

    def top(self, deck: str, for_whom: str) -> Copy | None:
        """The caller moves it. A deck that has run out is made again from its discards."""
        if not (left := self.pile(deck, IN_DECK)) and self.reshuffle(deck):
            left = self.pile(deck, IN_DECK)
        return self.by_lot(left, f"{self.act.clock.phase}/{deck}/{for_whom}") if left else None

    def spare(self, code: str) -> Copy | None:
        piles = (self.pile(self.types[code].face.deck, it) for it in (IN_DECK, DISCARDED))
        return next((each for pile in piles for each in pile if each.card.code == code), None)
