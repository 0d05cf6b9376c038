"""Who an offer is waiting on."""

from collections import defaultdict
from collections.abc import Iterator

from megagame.core.kit.audiences import seats
from megagame.core.kit.panel import Look
from megagame.core.kit.system import Wait
from megagame.parts.trades.models import Offer
from megagame.parts.trades.terms import Terms


def offers(look: Look) -> Iterator[Wait]:
    look.watch(Offer)
    received: dict[str, list[Offer]] = defaultdict(list)
    standing = Offer.objects.filter(game=look.game, state=Offer.State.OPEN)
    for each in standing.select_related("maker"):
        received[each.taker_id].append(each)
    for taker, (newest, *others) in received.items():
        many = f"{len(others) + 1} offers wait for your answer"
        text = many if others else f"{newest.maker} offers you a trade"
        yield Wait(
            seats(taker), text, f"{Terms.of(look).tab}/offer-{newest.pk}", f"offer-{newest.pk}"
        )
