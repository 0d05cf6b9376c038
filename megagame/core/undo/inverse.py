"""Reverses journal entries, whatever commands made them."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connection, transaction

from megagame.core import ledger
from megagame.core.models import Balance, Entry, GameRow, Line
from megagame.core.recording import Change
from megagame.core.scene import Act, Scene

MOVED_ON = "What it changed has changed again since."


class Blocked(Exception):
    """Reversing these alone would lose later play, or break the game."""

    def __init__(self, faults: list[str], tangled: bool = False) -> None:
        self.faults, self.tangled = faults, tangled


def broken_invariants(scene: Scene) -> list[str]:
    return [fault for check in scene.system.invariants for fault in check(scene)]


def model_of(change: Change) -> type[GameRow]:
    model: type[GameRow] = apps.get_model(change["model"])
    return model


def reverse(act: Act, entries: Sequence[Entry]) -> None:
    """Newest first. If it raises Blocked, the caller's transaction must be rolled back."""
    known_faults, moved = set(broken_invariants(act)), set()
    try:
        with transaction.atomic():
            for entry in entries:
                _check_unchanged(entry)
                moved |= restore(act, entry.changes, entry.lines.all())
                flip(act, {entry.pk: True} | {pk: not undone for pk, undone in entry.flips.items()})
                if entry.moved_time:
                    act.set_time(entry.time)
            check_links(change for entry in entries for change in entry.changes)
    except IntegrityError:
        raise Blocked([MOVED_ON], tangled=True) from None
    faults = [*ledger.out_of_range(act, moved), *broken_invariants(act)]
    if new := [fault for fault in faults if fault not in known_faults]:
        raise Blocked(new)
    for rearm in act.system.rearm:
        rearm(act)


def flip(act: Act, undone: Mapping[str, bool]) -> None:
    """Mark entries as undone or as standing again, and remember it for undoing this."""
    for flag in (True, False):
        Entry.objects.filter(pk__in=[pk for pk in undone if undone[pk] is flag]).update(undone=flag)
    for pk, flag in undone.items():
        if act.entry.flips.pop(pk, None) is None:
            act.entry.flips[pk] = flag


def _check_unchanged(entry: Entry) -> None:
    flags = dict(Entry.objects.filter(pk__in=entry.flips).values_list("pk", "undone"))
    if flags != entry.flips:
        raise Blocked([MOVED_ON], tangled=True)
    for change in entry.changes:
        model, left = model_of(change), change["after"]
        row: Mapping[str, Any] | None = model.objects.filter(pk=change["id"]).values().first()
        if row is None or left is None:
            same = row == left
        else:
            same = all(row[name] == left[name] for name in left.keys() - model.rearmed)
        if not same:
            raise Blocked([MOVED_ON], tangled=True)


def restore(act: Act, changes: Sequence[Change], lines: Iterable[Line]) -> set[tuple[str, str]]:
    """Put rows back as they were and post the lines' opposites. Returns the numbers moved."""
    closing = []
    for change in reversed(changes):
        rows = model_of(change).objects
        if change["before"] is None and rows.model is Balance:
            closing.append(change["id"])
        elif change["before"] is None:
            rows.filter(pk=change["id"]).delete()
        elif change["after"] is None:
            rows.create(**change["before"])
        else:
            rows.filter(pk=change["id"]).update(**change["before"])
    act.forget()
    moved = ledger.reverse(act, lines)
    if closing:
        Balance.objects.filter(pk__in=closing).delete()
    return moved


def check_links(changes: Iterable[Change]) -> None:
    """Raises IntegrityError if restoring these has left a link dangling."""
    models = {
        model_of(change)
        for change in changes
        if None in (change["before"], change["after"])
        or any(name.endswith("_id") for name in change["before"] or ())
    }
    fields = (field for model in models for field in model._meta.get_fields(include_hidden=True))
    linked = {field.related_model for field in fields if field.auto_created and field.is_relation}
    tables = {
        m._meta.db_table for m in models | linked if isinstance(m, type) and issubclass(m, GameRow)
    }
    if tables:
        connection.check_constraints(sorted(tables))
