from dataclasses import replace
from unittest.mock import patch

import pytest

from megagame.core.bots import live
from megagame.core.bots.troupe import Troupe
from megagame.core.journal import engine
from megagame.core.kit.bots import Habit, tap


def play(game, seconds):
    for _ in range(seconds):
        game.wait(1)
        live.play()


def test_no_bot_moves_after_a_reset_and_they_start_afresh_when_asked(game, caplog):
    def reset_first(game_id, real=engine.locked):
        with patch.object(engine, "locked", real):
            if game.clock.running:
                game.control.do("game.reset")
        return real(game_id)

    def moves():
        return game.log.exclude(seat=None).exclude(seat=game.control.seat).count()

    game.control.do("bots.fill", speed=20, start=True)
    game.time.now += 5000
    live.play()
    with patch.object(engine, "locked", reset_first):
        game.time.now += 5000
        live.play()
    assert (game.log[0].command, moves()) == ("game.reset", 0)

    game.control.do("bots.fill", speed=20, start=True)
    play(game, 3)
    assert moves() > 0
    assert caplog.messages == []


@pytest.mark.parametrize(("looks_again", "errors"), [(False, 0), (True, 1)])
def test_a_choice_that_has_gone_is_a_bots_fault_only_if_it_has_just_looked(
    game, looks_again, errors
):
    def pay_someone_who_has_left(me):
        me.see("pay")
        yield 5
        if looks_again:
            me.see("pay")
        yield tap("credits.pay", to="gone", amount=1)

    game.until("setup")
    troupe = Troupe(game.id)
    troupe.scene.system = replace(
        game.system,
        bots=replace(game.system.bots, habits=[Habit(pay_someone_who_has_left, ["ceo"], ())]),
    )
    troupe._begin([game.ceo.seat], afresh=True)
    while troupe.next_due:
        troupe.step(troupe.next_due)
    assert troupe.errors == errors
