"""Holders and their numbers for a panel, filtered by each tracker's secrecy."""

from collections import defaultdict
from collections.abc import Callable, Mapping

from megagame.core.kit import audiences, ledger
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.panel import Data, Look, shared
from megagame.core.kit.system import Tracker
from megagame.core.models import Balance, Holder


def may_see(look: Look, holder: Holder, tracker: Tracker) -> bool:
    return look.viewer.within(audiences.of_tracker(tracker.secrecy, holder))


@shared
def _holders(look: Look) -> list[Holder]:
    look.watch(Holder)
    return list(Holder.objects.filter(game=look.game).select_related("team"))


def everyone(look: Look) -> list[Holder]:
    """Unwatched, since those that come and go without a seat or a team are in no table."""
    return _holders(look.aside())


@shared
def _values(look: Look) -> dict[str, dict[str, int]]:
    look.watch(Balance)
    return defaultdict(dict, ledger.all_values(look.scene))


def values(look: Look, holder_id: str | None) -> Mapping[str, int]:
    """Unfiltered, and unwatched: the caller follows those that it shows."""
    return _values(look.aside())[holder_id or ""]


def holders(look: Look, wanted: Callable[[Holder], bool], aside: bool | None = False) -> list[Data]:
    """These holders, each with those of its numbers that the viewer may see."""
    found, held = [], _values(look.aside())
    trackers = [each for each in look.scene.system.trackers if aside in (None, each.aside)]
    for holder in filter(wanted, everyone(look)):
        shown = [each for each in trackers if each.name in held[holder.pk]]
        shown = [each for each in shown if may_see(look, holder, each)]
        look.follow_numbers(holder.pk, *shown)
        if shown:
            found.append(
                {
                    "id": holder.pk,
                    "name": holder.name,
                    "kind": holder.kind,
                    "colour": holder.colour,
                    "team_id": holder.team_id,
                    "numbers": [
                        {"tracker": t.name, "label": t.label, "value": held[holder.pk][t.name]}
                        for t in shown
                    ],
                }
            )
    return found


def public_holders(look: Look) -> list[Data]:
    public = Look(look.scene, Viewer(), {})
    rows = holders(public, lambda holder: True)
    look.topics |= public.topics
    return rows


def flat(look: Look) -> list[Data]:
    """Every number that the viewer may see, as the API lists them."""
    return [
        {"holder": row["id"], "name": row["name"], "tracker": n["tracker"], "value": n["value"]}
        for row in holders(look, lambda holder: True, aside=None)
        for n in row["numbers"]
    ]


def tables(look: Look, holders: list[Data]) -> list[Data]:
    """Holders of a kind have the same trackers, so each kind makes one table."""
    return [
        {"kind": kind, "heading": heading, "columns": rows[0]["numbers"], "rows": rows}
        for kind, heading in look.scene.system.holder_kinds.items()
        if (rows := [holder for holder in holders if holder["kind"] == kind])
    ]


def in_tables(look: Look, aside: bool | None = False) -> list[Data]:
    """Every holder of a kind that has a table."""
    return holders(look, lambda each: each.kind in look.scene.system.holder_kinds, aside)
