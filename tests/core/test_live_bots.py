from unittest.mock import patch

from megagame.core.bots import live
from megagame.core.journal import engine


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
