"""Holders and their numbers for a panel, filtered by each tracker's secrecy."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping

from megagame.core.kit import audiences, finding, ledger
from megagame.core.kit.audiences import PUBLIC, Audience, Viewer
from megagame.core.kit.panel import ALWAYS_WATCHED, Data, Look, seats, shared
from megagame.core.kit.scene import Scene
from megagame.core.kit.system import Tracker
from megagame.core.models import Balance, Holder, Seat
from megagame.core.models.recording import topic

FEW = 20


def audience(look: Look, holder: Holder, tracker: Tracker) -> Audience:
    seen_by = look.scene.system.seen_by
    return (
        seen_by(look, holder, tracker) if seen_by else audiences.of_tracker(tracker.secrecy, holder)
    )


def may_see(look: Look, holder: Holder, tracker: Tracker) -> bool:
    return look.viewer.is_control or look.viewer.within(audience(look, holder, tracker))


def is_seen_by(scene: Scene, viewer: Viewer, holder: Holder, tracker: Tracker) -> bool:
    """For a command, which has no look of its own."""
    return may_see(Look(scene, viewer, {}), holder, tracker)


def owner_sees(scene: Scene, holder: Holder, tracker: Tracker) -> bool:
    return not audience(Look(scene, Viewer(), {}), holder, tracker).isdisjoint(
        {PUBLIC, holder.owner}
    )


def owners(scene: Scene, holder: Holder, tracker: Tracker) -> list[Seat]:
    """Whom to tell when this number of theirs has been changed."""
    shared = scene.system.shared_purses and holder.team and not holder.is_personal
    theirs = Seat.objects.filter(team=holder.team) if shared else holder.seats.all()
    return [each for each in theirs if is_seen_by(scene, Viewer.at(each), holder, tracker)]


@shared
def _team_purses(look: Look) -> dict[str | None, Holder]:
    return {
        it.team_id: it
        for it in everyone(look)
        if it.team and it.kind == it.team.kind and not it.is_personal
    }


def purses(look: Look) -> list[Holder]:
    """Those that the viewer's seat spends from, its own first."""
    seat = look.seat
    teams = _team_purses(look).get(seat.team_id) if look.scene.system.shared_purses else None
    return [*dict.fromkeys(filter(None, (seat.purse, teams)))]


def figure(tracker: Tracker, units: int | None) -> Data:
    """A number as pages are given it."""
    value = None if units is None else tracker.shown(units)
    level = {"level": tracker.level(units or 0)} if tracker.levels and units is not None else {}
    return {"tracker": tracker.name, "label": tracker.label, "value": value, **level}


@shared
def _holders(look: Look) -> list[Holder]:
    look.watch(Holder)
    return list(Holder.objects.filter(game=look.game).select_related("team"))


def everyone(look: Look) -> list[Holder]:
    """Unwatched, since those that come and go without a seat or a team are in no table."""
    return _holders(look.aside())


@shared
def _by_id(look: Look) -> dict[str | None, Holder]:
    return {each.pk: each for each in _holders(look)}


def by_id(look: Look, holder_id: str | None) -> Holder | None:
    return _by_id(look.aside()).get(holder_id)


@shared
def _by_team(look: Look) -> dict[str | None, list[Holder]]:
    teams = defaultdict(list)
    for each in _holders(look):
        teams[each.team_id].append(each)
    return teams


def of_team(look: Look, team_id: str | None) -> list[Holder]:
    """Its own, and its members'. With no team, those that have none."""
    return _by_team(look.aside()).get(team_id, [])


def values(look: Look, holder_id: str | None) -> Mapping[str, int]:
    """Unfiltered, and unwatched: the caller follows those that it shows.

    Each holder's are kept apart, so that a payment has two read again rather than all.
    """
    kept = look.scene.shared
    if (Balance, holder_id) not in kept:
        lacking = {holder_id, *(pk for pk in _by_id(look.aside()) if (Balance, pk) not in kept)}
        read = ledger.values(lacking) if len(lacking) < FEW else ledger.all_values(look.scene)
        for pk in lacking:
            kept.keep((Balance, pk), read.get(pk or "", {}), {*ALWAYS_WATCHED, topic(Balance, pk)})
    numbers: Mapping[str, int] = kept[Balance, holder_id][0]
    return numbers


def holders(look: Look, wanted: Callable[[Holder], bool], aside: bool | None = False) -> list[Data]:
    return of(look, filter(wanted, everyone(look)), aside)


def of(look: Look, some: Iterable[Holder], aside: bool | None = False) -> list[Data]:
    """These holders, each with those of its numbers that the viewer may see."""
    found, system = [], look.scene.system
    trackers = [each for each in system.trackers if aside in (None, each.aside)]
    any_derived = any(each.formula for each in trackers)
    derived = system.derived(look.aside()) if any_derived else {}
    for holder in some:
        held = {**values(look, holder.pk), **derived.get(holder.pk, {})}
        shown = [each for each in trackers if each.name in held and may_see(look, holder, each)]
        look.follow_numbers(holder.pk, *shown)
        if any(each.formula for each in shown):
            system.derived(look)
        if shown:
            found.append(
                {
                    "id": holder.pk,
                    "name": holder.name,
                    "kind": holder.kind,
                    "colour": holder.colour,
                    "team_id": holder.team_id,
                    "numbers": [figure(each, held[each.name]) for each in shown],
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
    """Each kind of holder makes one table, with a gap where one lacks a column."""
    found = []
    for kind, heading in look.scene.system.holder_kinds.items():
        if rows := [holder for holder in holders if holder["kind"] == kind]:
            columns = {each["tracker"]: each for row in rows[::-1] for each in row["numbers"]}
            names = [each.name for each in look.scene.system.trackers if each.name in columns]
            rows = [
                row if len(row["numbers"]) == len(names) else _gapped(row, names) for row in rows
            ]
            found.append(
                {
                    "kind": kind,
                    "heading": heading,
                    "columns": [columns[it] for it in names],
                    "rows": rows,
                }
            )
    return found


def _gapped(row: Data, names: list[str]) -> Data:
    has = {each["tracker"]: each for each in row["numbers"]}
    return row | {"numbers": [has.get(name) for name in names]}


def in_tables(look: Look) -> list[Data]:
    """Every holder of a kind that has a table."""
    return holders(look, lambda each: each.kind in look.scene.system.holder_kinds)


def narrowed(
    look: Look, kinds: Collection[str] | None = None, aside: bool = False
) -> tuple[list[Data], Data]:
    """The holders that Control's finder leaves, and what it needs. By default, `in_tables`."""
    headings = look.scene.system.holder_kinds
    wanted = [each for each in _listed(look) if each.kind in (kinds or headings)]
    some, finder = finding.narrowed(look, wanted, headings)
    return of(look, some, aside), finder


@shared
def _listed(look: Look) -> list[finding.Listed[Holder]]:
    return [finding.Listed(it, it.kind, it.team_id, found_by(look, it)) for it in everyone(look)]


def found_by(look: Look, holder: Holder) -> str:
    """Its name and its team's, and those of whoever spends from it."""
    return f"{holder.name} {holder.team or ''} {_spenders(look).get(holder.pk, '')}"


@shared
def _spenders(look: Look) -> dict[str | None, str]:
    names = defaultdict[str | None, str](str)
    for each in seats(look).values():
        names[each.purse_id] += f" {each.name} {each.player}"
    return names
