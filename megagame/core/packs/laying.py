"""Laying a pack on a game: when it is made, and at each correction after."""

from collections.abc import Iterator, Sequence
from itertools import count as count_from

from megagame.core.journal.undo.inverse import broken_invariants
from megagame.core.kit import ledger
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import REMOVED
from megagame.core.kit.system import System
from megagame.core.kit.words import count, listed
from megagame.core.models import Pass, Seat, Source
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Cells, Problem, Sheet

MOST_SAID = 5


def apply(act: Act, pack: CheckedPack) -> str:
    """Raises BadPack with every problem; the caller's transaction then changes nothing."""
    if not pack.legible:
        pack.check()
    known_faults = set(broken_invariants(act))
    summary = changes_in(pack)
    _store(act, pack)
    act.reshape()
    check_alone(act.system, pack)
    for sheet in pack.sheets:
        gone = [sheet.title_of(cells) for cells in pack.removed[sheet]]
        if gone and sheet.stays and act.has_started:
            pack.defer(sheet.label, f"removing {_few(gone)}", "the clock has started")
    ledger.open_the_bank(act)
    act.system.set_up(act, pack)
    if pack.sound:
        faults = (each for each in broken_invariants(act) if each not in known_faults)
        pack.complain(Problem(act.game.name, 0, "", fault) for fault in faults)
    pack.check()
    for seat in Seat.objects.filter(game=act.game).exclude(pk__in=Pass.objects.values("seat")):
        Pass.issue(seat, free=act.system.host_plays)
    more = len(pack.later) - MOST_SAID
    return " ".join([summary, *pack.later[:MOST_SAID], *[f"And {more} more such."] * (more > 0)])


def check_alone(system: System, pack: CheckedPack) -> None:
    """All that can be checked with no game."""
    for sheet in pack.sheets:
        pack.complain(sheet.check(pack[sheet]))
    for check in system.checks:
        check(system, pack)


def _store(act: Act, pack: CheckedPack) -> None:
    """Only the rows that differ are touched, so that one correction undoes without the others."""
    stored, written, new = list(Source.objects.filter(game=act.game)), pack.written, []
    orders = count_from(max((each.order for each in stored), default=0) + 1)
    for sheet in pack.sheets:
        found: dict[str, list[Source]] = {}
        for source in stored:
            if source.sheet == sheet.name:
                found.setdefault(sheet.address_of(source.cells), []).append(source)
            elif source.sheet == REMOVED and source.cells["sheet"] == sheet.name:
                found.setdefault(sheet.key_of(source.cells["row"]), []).append(source)
        order = 0
        for address, name, cells in _to_store(pack, sheet, written.get(sheet.name, ())):
            if found.get(address):
                source = found[address].pop(0)
                in_place = source.sheet == name and not (sheet.ordered and source.order <= order)
                order = source.order if in_place else next(orders)
                source.correct(sheet=name, cells=cells, order=order)
            else:
                order = next(orders)
                new.append(Source(game=act.game, sheet=name, order=order, cells=cells))
        for source in (each for left in found.values() for each in left if each.sheet != REMOVED):
            source.delete()
    Source.objects.bulk_create(new)


def _to_store(
    pack: CheckedPack, sheet: Sheet, written: Sequence[Cells]
) -> Iterator[tuple[str, str, object]]:
    """The address that each row has had until now, and the sheet and cells that it is to have."""
    if sheet.key is None:
        for row in pack[sheet]:
            yield sheet.address_of(row.was or row.cells), sheet.name, row.cells
        return
    for cells in written:
        yield sheet.key_of(cells), sheet.name, cells
    for cells in pack.removed[sheet]:
        yield sheet.key_of(cells), REMOVED, {"sheet": sheet.name, "row": cells}


def _few(titles: list[str]) -> str:
    return listed(titles) if len(titles) < 4 else count(len(titles), "row")


def changes_in(pack: CheckedPack) -> str:
    said = []
    for sheet in pack.sheets:
        titles = {
            "added": [sheet.title_of(row) for row in pack[sheet] if row.was is None],
            "changed": [
                sheet.title_of(row) for row in pack[sheet] if row.was not in (None, row.cells)
            ],
            "removed": [sheet.title_of(cells) for cells in pack.removed[sheet]],
        }
        parts = [f"{verb} {_few(rows)}" for verb, rows in titles.items() if rows]
        if parts := parts + ["changed the order"] * pack.reorders(sheet):
            said.append(f"{sheet.label}: {', '.join(parts)}.")
    return " ".join(said) or "Nothing changed."
