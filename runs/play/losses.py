"""Technologies stolen or destroyed in a run.

Each is an edge until the run ends, and only then leaves its facility. So nothing that its owner
can see or do changes while the runners are inside.
"""

from django.db.models import QuerySet

from megagame.core.kit import notices
from research import technologies
from research.models import Storage
from runs.models import Edge
from runs.play.table import Play, RunState

STOLEN, DESTROYED = KINDS = ("stolen", "destroyed")


def pending(table: RunState) -> list[Edge]:
    return [edge for edge in table.edges if edge.kind in KINDS]


def untouched(table: RunState) -> QuerySet[Storage]:
    """What the runners can still find in the facility."""
    gone = [edge.what for edge in pending(table)]
    return technologies.stored_in(table.facility).exclude(pk__in=gone)


def stored(table: RunState, pk: str) -> Storage | None:
    """In any of the owner's facilities, since gear can reach into another."""
    return (
        Storage.objects.filter(pk=pk, facility__owner=table.facility.owner_id)
        .select_related("copy__card")
        .first()
    )


def steal(play: Play, storage: Storage, thief: str) -> None:
    _mark(play, storage, kind=STOLEN, seat_id=thief)


def destroy(play: Play, storage: Storage, discount: int) -> None:
    _mark(play, storage, kind=DESTROYED, amount=discount)


def _mark(play: Play, storage: Storage, kind: str, **how: object) -> None:
    play.add(str(storage), kind, what=storage.pk, **how)


def settle(play: Play) -> None:
    for edge in pending(play):
        # A correction to the pack, or another group, may have taken it away since.
        if (storage := stored(play, edge.what)) is None:
            continue
        if edge.seat_id:
            technologies.steal(play.act, storage, play.purse(edge.seat_id))
            thief = [each.seat for each in play.members if each.seat_id == edge.seat_id]
            notices.notify(play.act, thief, f"{storage}, which you stole, is in your Kit.", "kit")
        else:
            technologies.destroy(play.act, storage, edge.amount)


def in_words(table: RunState, edge: Edge) -> str:
    if edge.seat_id:
        return f"Stolen. {table.everyone[edge.seat_id].name} gets it as the run ends."
    return "Destroyed."
