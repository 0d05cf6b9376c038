"""A game whose late runner had his numbers set to 0 by release 0.1.0, which made this file.

Control then gave him his 7 Credits again by hand. The file is never remade.
"""

from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from django.apps import apps

from megagame.core.journal import backups, upgrades
from tests.cast import Play

FILE = Path(__file__).parent / "backups" / "zeroed-numbers.zip"


def restored(time):
    with FILE.open("rb") as file:
        return Play(backups.restore(file)[0], time)


def migrated(time):
    with patch.object(upgrades, "mend_zeroed_numbers"):
        game = restored(time)
    assert len(game.faults()) == 6
    import_module("megagame.core.migrations.0004_mend_zeroed_numbers").mend(apps, None)
    return game


@pytest.mark.parametrize("opened", [restored, migrated])
def test_the_numbers_come_back_and_what_was_mended_by_hand_is_not_doubled(db, time, opened):
    game = opened(time)
    assert (game.zed["body"], game.zed["credits"], game.faults()) == (4, 7, [])
    game.control.do("journal.rewind", to=game.log.get(command="clock.advance"))
    assert (game.zed["body"], game.zed["credits"], game.faults()) == (4, 7, [])
