"""Reverses a journal entry, whatever command made it."""

from collections.abc import Callable, Mapping
from typing import Any

from django.apps import apps
from django.db import IntegrityError, connection, transaction

from megagame.core import ledger
from megagame.core.errors import Refused
from megagame.core.models import Entry, GameRow, Seat, Team
from megagame.core.recording import Change
from megagame.core.scene import Act, Scene


def undo(act: Act, entry: Entry) -> None:
    if entry.undone:
        raise Refused("That has already been undone.")
    chain = _chain(entry)
    command = act.system.commands.get(chain[0].command)
    if command is None or command.final:
        raise Refused(command.final if command else "Setting the game up can't be undone.")
    # After an undo and a redo, the redo is what stands for the entry.
    last = chain[-1]
    if any(c["before"] is None and _model(c) in (Seat, Team) for c in last.changes):
        raise Refused("A seat or team that has been added stays in the game. It can be left empty.")
    known_faults = set(broken_invariants(act))

    _check_unchanged(last)
    _restore(last)
    act.forget()
    ledger.reverse(act, last)
    for fault in broken_invariants(act):
        if fault not in known_faults:
            raise Refused(f"Later play depends on it. If it were undone: {fault}")
    for rearm in act.system.rearm:
        rearm(act)

    act.entry.undoes = last
    for link in chain:
        link.undone = not link.undone
        link.save(update_fields=["undone"])


def broken_invariants(scene: Scene) -> list[str]:
    return [fault for check in scene.system.invariants for fault in check(scene)]


def _chain(entry: Entry) -> list[Entry]:
    """The original entry, its undo, the undo of that, and so on."""
    while entry.undoes:
        entry = entry.undoes
    chain = [entry]
    while later := Entry.objects.filter(undoes=chain[-1]).first():
        chain.append(later)
    return chain


def _model(change: Change) -> type[GameRow]:
    model: type[GameRow] = apps.get_model(change["model"])
    return model


def _check_unchanged(entry: Entry) -> None:
    for change in entry.changes:
        model, left = _model(change), change["after"]
        row: Mapping[str, Any] | None = model.objects.filter(pk=change["id"]).values().first()
        if row is None or left is None:
            if row != left:
                raise _blocked(entry, _touches(change, None))
        elif moved := {name for name in left.keys() - model.rearmed if row[name] != left[name]}:
            raise _blocked(entry, _touches(change, moved))


def _touches(change: Change, fields: set[str] | None) -> Callable[[Change], bool]:
    def test(other: Change) -> bool:
        written = other["after"] or other["before"] or {}
        return other["id"] == change["id"] and (fields is None or not fields.isdisjoint(written))

    return test


def _restore(entry: Entry) -> None:
    try:
        with transaction.atomic():
            for change in reversed(entry.changes):
                rows = _model(change).objects
                if change["before"] is None:
                    rows.filter(pk=change["id"]).delete()
                elif change["after"] is None:
                    rows.create(**change["before"])
                else:
                    rows.filter(pk=change["id"]).update(**change["before"])
            connection.check_constraints(_linked_tables(entry))
    except IntegrityError:
        ids = {change["id"] for change in entry.changes}
        raise _blocked(entry, lambda other: _mentions(other, ids)) from None


def _linked_tables(entry: Entry) -> list[str]:
    """The tables where restoring this entry could leave a dangling link."""
    models = {_model(change) for change in entry.changes}
    fields = (field for model in models for field in model._meta.get_fields(include_hidden=True))
    linked = {field.related_model for field in fields if field.auto_created and field.is_relation}
    return sorted({m._meta.db_table for m in models | linked if isinstance(m, type)})


def _mentions(change: Change, ids: set[str]) -> bool:
    row = change["after"] or change["before"] or {}
    return any(isinstance(value, str) and value in ids for value in row.values())


def _blocked(entry: Entry, conflicts: Callable[[Change], bool]) -> Refused:
    later = Entry.objects.filter(
        game=entry.game_id, number__gt=entry.number, undone=False, undoes=None
    )
    for other in later.iterator():
        if any(map(conflicts, other.changes)):
            return Refused(f"Later play depends on it. First undo #{other.number}: {other.summary}")
    return Refused("Later play depends on it, so it can't be undone by itself.")
