"""Ordered piles. A pile is its holder's, by name, and a copy is in at most one."""

from collections.abc import Iterable
from typing import NamedTuple

from django.db.models import QuerySet

from megagame.core.kit import dice
from megagame.core.kit.scene import Act
from megagame.core.models import Holder
from megagame.parts.cards import hand_over
from megagame.parts.cards.models import Copy, Placed


class Pile(NamedTuple):
    holder: Holder
    name: str

    def cards(self) -> QuerySet[Copy]:
        """The top one first. A panel that shows any must watch `Placed`."""
        inside = Copy.objects.filter(holder=self.holder, placed__pile=self.name)
        return inside.select_related("card", "placed").order_by("-placed__place")

    def put(self, act: Act, copies: Iterable[Copy], under: bool = False) -> None:
        """One at a time, from wherever they are, on top or else underneath."""
        copies = list(copies)
        Placed.objects.filter(copy__in=copies).delete()
        Copy.objects.filter(pk__in=[each.pk for each in copies]).update(holder=self.holder)
        places = [each.placed.place for each in self.cards()] or [0]
        start, step = (min(places), -1) if under else (max(places), 1)
        Placed.objects.bulk_create(
            Placed(game=act.game, copy_id=copy.pk, pile=self.name, place=start + step * number)
            for number, copy in enumerate(copies, 1)
        )

    def shuffle(self, act: Act, purpose: str) -> None:
        """Sorted first, since ids are random and a seed must give the same deal."""
        copies = sorted(self.cards(), key=lambda each: (each.card.kind, each.card.code, each.form))
        self.put(act, dice.shuffled(act.game, f"{purpose}/{self.name}", copies))

    def draw(self, to: Holder, most: int = 1) -> list[Copy]:
        """From the top, as many as there are, into a hand."""
        drawn = list(self.cards()[:most])
        for copy in drawn:
            hand_over(copy, to, copy.form)
        return drawn
