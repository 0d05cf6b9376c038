"""What must hold for every command of every system."""

from contextlib import contextmanager

import pytest
from django.conf import settings

from megagame.core.bots import rehearsal
from megagame.core.kit.errors import Forbidden, Malformed
from tests.everything.checks import watch
from tests.everything.checks.other_games import other_games_cannot_reach_it
from tests.everything.checks.pickers import (
    control_could_give_it_from_pickers,
    scoped_offers_depend_on_the_seat,
)
from tests.everything.checks.pushes import pushes_match_a_fresh_page
from tests.everything.checks.undoing import undo_and_redo_are_exact
from tests.everything.checks.waits import Banners
from tests.everything.shelf import PLAYBOOKS, every_story, every_system
from tests.screens import Sockets


def test_every_system_has_a_playbook():
    assert PLAYBOOKS.keys() == settings.RULE_SYSTEMS.keys()


@every_system
def test_every_command_is_in_one_story(playbook):
    featured = [name for story in playbook.stories for name in story.roles]
    assert sorted(featured) == sorted(playbook.system.commands)


@every_system
def test_no_other_role_may_give_it(playbook, game):
    assert {each.seat.role for each in game.players} == game.system.roles.keys()
    for name, allowed in playbook.roles.items():
        for player in game.players:
            with pytest.raises((Forbidden, Malformed)) as answer:
                player.do(name, no_such_field=1)
            assert (answer.type is Malformed) == (player.seat.role in allowed), (name, player.name)


@every_story
def test_every_check_holds(playbook, game, story, caplog):
    sockets = Sockets(game, playbook.watched(game))
    banners, tried, given = Banners(game, playbook.waited_on), set(), set()

    @contextmanager
    def noted(game, tap):
        tried.add(tap.name)
        yield
        given.add(tap.name)

    checks = [
        noted,
        other_games_cannot_reach_it,
        scoped_offers_depend_on_the_seat(story.roles),
        control_could_give_it_from_pickers,
        undo_and_redo_are_exact,
        pushes_match_a_fresh_page(sockets),
        banners,
    ]
    watch(game, story.roles.keys() - story.refused, checks)
    story.play(game)

    by_deadlines = {entry.command for entry in game.log.filter(seat=None)}
    for name in story.roles.keys() - story.refused:
        assert name in (given if story.roles[name] else by_deadlines)
    assert story.refused <= tried - given
    assert story.waits <= banners.kinds_met
    sent = "".join(html for panels in sockets.traffic.values() for _, html in panels)
    assert "<xmp>" not in sent
    assert "&lt;xmp&gt;" in sent
    assert caplog.messages == []


@pytest.mark.parametrize(
    "playbook", [each for each in PLAYBOOKS.values() if each.system.bots], ids=lambda b: b.name
)
def test_whoever_bots_wait_on_is_told(playbook, new_game, monkeypatch):
    monkeypatch.undo()
    game = new_game(seed=1)
    playbook.furnish(game)
    watch(game, (), [banners := Banners(game, playbook.waited_on)])
    assert rehearsal.play(game.scene.game, 2, give=game.give).errors == 0
    assert set(playbook.bots_wait_for) <= banners.kinds_met
