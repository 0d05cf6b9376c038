"""A game whose late runner had his numbers set to 0 by release 0.1.0, which made this file.

Control then gave him his 7 Credits again by hand. The file is never remade.
"""

from importlib import import_module
from pathlib import Path
from unittest.mock import patch

import pytest
from django.apps import apps

from megagame.core.journal import backups, upgrades
from megagame.core.models import Entry
from tests.cast import Play

pytestmark = pytest.mark.both_databases

FILE = Path(__file__).parent / "backups" / "zeroed-numbers.zip"


def restored(time):
    with FILE.open("rb") as file:
        return Play(backups.restore(file)[0], time)


def migrated(time):
    with patch.object(
        upgrades, "UPGRADES", [each._replace(mends=()) for each in upgrades.UPGRADES]
    ):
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


def test_a_label_is_renamed_where_only_the_topics_name_it_and_in_no_other_game(new_game):
    """A reset's entry has topics for all that it wiped, and none of the changes."""
    game, other = new_game(), new_game()
    topics = ["running_hot.offer", "world.sheet:abc", "world.sheets"]
    Entry.objects.update(topics=topics)
    upgrades.upgrade(apps, game.id, since=1)
    assert game.log.get().topics == ["world.offer", "world.turnsheet:abc", "world.sheets"]
    assert other.log.get().topics == topics


def test_a_restore_that_stood_for_a_reissue_is_marked_as_one(game):
    """It once said so with a topic. Any other restore names the table of passes, and no game."""
    for topics, revokes in ((["core.pass"], False), ([f"core.pass:{game.id}"], True)):
        game.log.update(command="game.restore", topics=topics)
        upgrades.upgrade(apps, game.id, since=1)
        assert game.log.get().revokes == revokes


def test_no_label_that_was_renamed_is_used_again():
    today = {model._meta.label_lower for model in apps.get_models()}
    for each in upgrades.UPGRADES:
        assert today.isdisjoint(each.renamed)
        assert today.issuperset(map(upgrades.label_now, each.renamed))
