"""The moves that Control's desk, trades and the Team Time sheet wait for."""

from collections import defaultdict
from collections.abc import Iterator

from megagame.core.audiences import CONTROL, roles, seats
from megagame.core.panel import Look
from megagame.core.system import Wait
from megagame.systems.running_hot.models import Offer, Request
from megagame.world.models import Sheet


def requests(look: Look) -> Iterator[Wait]:
    """Control gets one banner for the unclaimed, and one for those that it has claimed."""
    look.watch(Request)
    queues: dict[str | None, list[Request]] = defaultdict(list)
    for each in Request.objects.filter(game=look.game, open=True).select_related("seat"):
        theirs, link = seats(each.seat_id), f"now/request-{each.pk}"
        if each.roll:
            yield Wait(theirs, "Control has called for a roll", link, f"roll-{each.pk}")
        elif each.with_player:
            key = f"answer-{each.pk}-{len(each.messages)}"
            yield Wait(theirs, "Control has a question for you", link, key)
        if not each.with_player:
            queues[each.claimed_by_id].append(each)
    for claimant, queue in queues.items():
        last, desk = queue[-1], seats(claimant) or roles(CONTROL)
        text = f"{len(queue)} requests are waiting" if queue[1:] else f"{last} is waiting"
        # So that Control's own "keep open" makes no sound.
        heard = sum(each["by"] == last.seat.name for each in last.messages)
        yield Wait(desk, text, "desk/panel-queue", f"queue-{last.pk}-{heard}")


def offers(look: Look) -> Iterator[Wait]:
    look.watch(Offer)
    received: dict[str, list[Offer]] = defaultdict(list)
    standing = Offer.objects.filter(game=look.game, state=Offer.State.OPEN)
    for each in standing.select_related("maker"):
        received[each.taker_id].append(each)
    for taker, (newest, *others) in received.items():
        many = f"{len(others) + 1} offers wait for your answer"
        text = many if others else f"{newest.maker} offers you a trade"
        yield Wait(seats(taker), text, f"deals/offer-{newest.pk}", f"offer-{newest.pk}")


def sheets(look: Look) -> Iterator[Wait]:
    look.watch(Sheet)
    waiting = Sheet.objects.filter(game=look.game, committed=False)
    for turn in waiting.values_list("turn", flat=True):
        text = f"Check turn {turn}’s sheet"
        yield Wait(roles(CONTROL), text, f"sheet/sheet-{turn}", f"sheet-{turn}")


WAITS = (requests, offers, sheets)
