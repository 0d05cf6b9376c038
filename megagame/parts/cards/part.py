from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.kit import ledger
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Told
from megagame.core.models import GameRow, Holder
from megagame.decks.index import Index
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Sheet
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card, Copy
from megagame.parts.cards.piles import Pile


class Hands(NamedTuple):
    """Starting hands: a sheet of `holder`, `card` and `count`, and what those may name."""

    sheet: Sheet
    holders: Callable[[Scene, CheckedPack], Index[Holder]]
    kinds: Sequence[str]


@dataclass(kw_only=True, eq=False)
class Cards(Part):
    """It comes after the parts that load decks of their own.

    Those in its own `decks` it loads itself: `count` copies of each row, or one, go under the
    bank's pile of that kind's name. In any deck, a row that leaves the pack leaves the game,
    unless it is in play.
    """

    # Of these kinds, it leaves even from a player's hand.
    taken_back: Sequence[str] = ()
    # Clears away what mentions a deck's removed rows, and needn't keep them.
    before_removing: Callable[[Act, CheckedPack, Sheet, str], None] | None = None
    hands: Hands | None = None

    def __post_init__(self) -> None:
        self.sheets = [*self.decks, *([self.hands.sheet] if self.hands else [])]
        self.set_up, self.narrate = [self._stack, self._deal, self._remove], [_narrate]

    def _stack(self, act: Act, pack: CheckedPack) -> None:
        for sheet, kind in self.decks.items():
            bank, rows = ledger.bank(act), loading.load(act, pack, sheet, kind)
            more = ((card, bank, row.rise("count", blank=1)) for card, row in rows)
            Pile(bank, kind).put(act, loading.stock(act, pack, more), under=True)

    def _deal(self, act: Act, pack: CheckedPack) -> None:
        if self.hands is None:
            return
        sheet, holders = self.hands.sheet, self.hands.holders(act, pack)
        known = loading.index(act, pack, "card to hold called", *self.hands.kinds)
        more: Counter[tuple[Card | None, Holder | None]] = Counter()
        for row in pack[sheet]:
            held = known.find(row, "card"), holders.find(row, "holder")
            more[held] += int(row.cells.get("count", 1))
        for row in pack.before[sheet]:
            held = known.get(row["card"]), holders.get(row["holder"])
            more[held] -= int(row.cells.get("count", 1))
        changes = ((card, holder, n) for (card, holder), n in more.items() if card and holder)
        loading.stock(act, pack, changes)

    def _remove(self, act: Act, pack: CheckedPack) -> None:
        for sheet, kind in (deck for part in act.system.parts for deck in part.decks.items()):
            if self.before_removing:
                self.before_removing(act, pack, sheet, kind)
            loading.remove(act, pack, sheet, kind, anyones=kind in self.taken_back)


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    if isinstance(now, Copy) and isinstance(then, Copy) and now.holder_id == then.holder_id:
        return
    if isinstance(now, Copy) and (seats := list(now.holder.seats.all())):
        yield Told(f"{now.holder} no longer has {now}.", seats)
    if isinstance(then, Copy) and (seats := list(then.holder.seats.all())):
        yield Told(f"{then.holder} gets {then} back.", seats)
