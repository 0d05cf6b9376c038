from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Told
from megagame.core.models import GameRow, Holder
from megagame.decks.pack import CheckedPack, Index
from megagame.decks.sheet import Sheet
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card, Copy


class Hands(NamedTuple):
    """Starting hands: a sheet of `holder`, `card` and `count`, and what those may name."""

    sheet: Sheet
    holders: Callable[[Scene, CheckedPack], Index[Holder]]
    kinds: Sequence[str]


@dataclass(kw_only=True, eq=False)
class Cards(Part):
    """It comes after the parts that list and load the decks."""

    # By sheet, the kind of card. A row that leaves the pack leaves the game, unless it is in play.
    decks: Mapping[Sheet, str]
    # Of these kinds, it leaves even from a player's hand.
    taken_back: Sequence[str] = ()
    # Clears away what mentions a deck's removed rows, and needn't keep them.
    before_removing: Callable[[Act, CheckedPack, Sheet, str], None] | None = None
    hands: Hands | None = None

    def __post_init__(self) -> None:
        self.sheets = [self.hands.sheet] if self.hands else []
        self.set_up, self.narrate = [self._deal, self._remove], [_narrate]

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
        for sheet, kind in self.decks.items():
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
