"""A step or a deadline that fails is put in front of Control, who can go past it."""

import re
from dataclasses import replace
from functools import wraps
from unittest.mock import patch

import pytest

from facilities import shop
from megagame.core.kit.registry import all_systems
from megagame.core.kit.steps import name_of
from megagame.core.kit.system import Due
from megagame.core.models import Stall
from research import table
from tests.cast import refused


def troubles(game):
    return game.control.panel("alarms")["troubles"]


def go_past(game):
    return game.control.do("clock.go_past", stall=troubles(game)[0]["stall"])


def broken_step():
    return patch.object(shop, "Auction", None)


@pytest.fixture
def timer(game):
    """Adds one to the rules."""
    with patch.dict(vars(game.system)) as rules:
        yield lambda added: rules.update(timers=(*game.system.timers, added))


def test_a_bell_that_fails_is_shown_once_and_rings_when_control_goes_past_the_step(game, caplog):
    game.until("setup")
    with broken_step():
        game.wait(960)
        game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
        assert game.clock.phase == "setup"
        assert "fails: “Auctions close, and each card goes" in troubles(game)[0]["text"]
        assert "close_auctions" not in troubles(game)[0]["text"]
        assert (game.log.filter(command="game.stall").count(), len(caplog.records)) == (1, 1)

        go_past(game)
        game.wait(1)
    assert (game.clock.phase, troubles(game)) == ("action", [])
    assert "was left out: “Auctions close" in game.log[0].summary
    assert game.research.panel("research_table")["hand"]


def test_control_ending_the_phase_is_told_why_not_and_can_then_end_it(game):
    game.until("setup")
    with broken_step():
        with refused("Auctions close.*Control can go on without it"):
            game.advance()
        go_past(game)
        game.advance()
        game.next_turn()
        with refused("Auctions close"):
            game.advance()


def test_a_bell_that_failed_for_a_moment_rings_by_itself_however_busy_the_room(game):
    game.until("setup")
    with broken_step():
        game.wait(901)
    for _ in range(6):
        game.adjust(game.ada, "credits", 1)
        game.wait(1)
    assert (game.clock.phase, troubles(game)) == ("action", [])


def test_a_deadline_that_fails_holds_up_no_other_and_is_cleared_when_it_works(game):
    commands = game.system.commands
    sound = commands["research.time_out"]
    broken = replace(sound, perform=wraps(sound.perform)(lambda act: 1 / 0))
    game.until("action")
    with patch.dict(commands, {"research.time_out": broken}):
        game.wait(70)
    assert game.log.filter(command="run.muster").exists()
    assert f"“{sound.label}” fails: (ZeroDivisionError" in troubles(game)[0]["text"]
    first = table.in_play(game.scene).current
    game.wait(5)
    assert table.in_play(game.scene).current != first
    assert not Stall.objects.exists()


@pytest.mark.parametrize("at", [lambda scene: 0, lambda scene: scene.now])
def test_a_deadline_that_never_clears_is_given_once(game, timer, at):
    timer(lambda scene: [Due(at(scene), "announcement.send", {"to": "public", "text": "Again"})])
    game.until("setup")
    game.wait(60)
    assert game.log.filter(command="announcement.send").count() == 1
    assert "due again as soon as it is met" in troubles(game)[0]["text"]
    go_past(game)
    game.wait(60)
    assert (game.log[0].command, troubles(game)) == ("clock.go_past", [])


def test_a_timer_that_fails_stops_neither_taps_nor_the_bell(game, timer):
    game.until("setup")
    timer(lambda scene: 1 / 0)
    game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    game.wait(900)
    assert game.clock.phase == "action"
    assert "A timer fails" in troubles(game)[0]["text"]


def test_every_step_and_timer_says_what_it_does_in_words_that_control_can_be_shown():
    for system in all_systems().values():
        steps = [step for phase in system.phases for step in (*phase.opening, *phase.closing)]
        for each in (*steps, *system.timers):
            assert re.fullmatch(r"[A-Z][^`_]+\.", each.__doc__ or ""), name_of(each)
