"""Who a request is waiting on."""

from collections import defaultdict
from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL, roles, seats
from megagame.core.kit.panel import Look
from megagame.core.kit.system import Wait
from megagame.parts.desk.models import Request
from megagame.parts.desk.terms import Terms


def requests(look: Look) -> Iterator[Wait]:
    """Control gets one banner for the unclaimed, and one for those that it has claimed."""
    look.watch(Request)
    terms = Terms.of(look)
    queues: dict[str | None, list[Request]] = defaultdict(list)
    for each in Request.objects.filter(game=look.game, open=True).select_related("seat"):
        theirs, link = seats(each.seat_id), f"{terms.tab}/request-{each.pk}"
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
        yield Wait(desk, text, f"{terms.control_tab}/panel-queue", f"queue-{last.pk}-{heard}")
