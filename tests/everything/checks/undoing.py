from contextlib import contextmanager
from unittest.mock import patch

import pytest

from megagame.core.journal import engine
from megagame.core.kit.errors import Refused
from megagame.core.transactions import rolled_back
from tests.everything.checks import key


def _undo(game, entry):
    # Whatever the command made due must wait, or it would be a later entry.
    with patch.object(engine, "_catch_up"):
        return engine.give(game.control.seat, "journal.undo", {"entry": entry}, key())


@contextmanager
def undo_and_redo_are_exact(game, tap):
    if not tap.featured:
        yield
    elif tap.command.final:
        yield
        with pytest.raises(Refused, match=tap.command.final):
            _undo(game, tap.entry)
    else:
        before = game.snapshot()
        yield
        after = game.snapshot()
        with rolled_back():
            undoing = _undo(game, tap.entry)
            assert game.snapshot() == before, f"Undoing {tap.name}"
            _undo(game, undoing)
            assert game.snapshot() == after, f"Redoing {tap.name}"
            assert game.faults() == [], tap.name
