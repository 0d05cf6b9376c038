from megagame.core.journal import engine
from tests.cast import refused


def shown(game):
    clock = game.ada.api().get("/api/v1/state/").json()["clock"]
    return clock["turn"], clock["phase"], clock["running"], clock["remaining_ms"] // 1000


def test_the_clock_waits_to_be_started(game):
    game.wait(2000)
    assert shown(game) == (1, "setup", False, 900)
    with refused("hasn't been started"):
        game.control.do("clock.pause")


def test_phases_follow_each_other_at_fifteen_fifteen_and_five_minutes(game):
    game.control.do("clock.start")
    seen = []
    for minutes in (15, 15, 5):
        game.wait(minutes * 60)
        seen.append(shown(game))
    assert seen == [(1, "action", True, 900), (1, "team_time", True, 300), (2, "setup", True, 900)]


def test_a_pause_loses_no_time(game):
    game.control.do("clock.start")
    game.wait(100)
    game.control.do("clock.pause")
    game.wait(2000)
    assert shown(game) == (1, "setup", False, 800)

    game.control.do("clock.resume")
    game.wait(799)
    assert shown(game) == (1, "setup", True, 1)


def test_time_is_added_and_taken(game):
    game.control.do("clock.start")
    game.control.do("clock.extend", seconds=90)
    assert shown(game) == (1, "setup", True, 990)

    game.control.do("clock.extend", seconds=-3600)
    game.wait(1)
    assert shown(game)[1] == "action"


def test_two_taps_end_a_phase_once(game):
    game.control.do("clock.start")
    game.control.do("clock.advance", turn=1, phase="setup")
    with refused("now in Action of turn 1"):
        game.deputy.do("clock.advance", turn=1, phase="setup")


def test_control_holds_one_phase_at_the_bell(game):
    game.control.do("clock.start")
    game.control.do("clock.hold")
    game.wait(1000)
    assert shown(game) == (1, "setup", True, 0)

    game.control.do("clock.extend", seconds=60)
    assert shown(game)[3] == 60
    game.advance()
    game.wait(900)
    assert shown(game)[1] == "team_time"


def test_house_rules_set_the_lengths_and_can_stop_phases_ending_by_themselves(game):
    game.set("setup_minutes", 2)
    game.set("auto_advance", 0)
    game.control.do("clock.start")
    assert shown(game)[3] == 120
    game.wait(200)
    assert shown(game) == (1, "setup", True, 0)
    with refused("goes from 1 to 240"):
        game.set("action_minutes", 0)


def test_a_command_sees_the_bell_even_if_the_ticker_has_not(game):
    game.control.do("clock.start")
    game.time.now += 900_000
    with refused("this is Action"):
        game.security.do("shop.buy", card=game.card("Camera"))


def test_a_server_that_was_down_skips_no_phase(game):
    game.control.do("clock.start")
    game.time.now += 5 * 3_600_000
    engine.catch_up(game.id)
    assert shown(game) == (1, "action", True, 900)


def test_a_finished_game_can_be_read_but_not_played(game):
    game.control.do("clock.start")
    game.control.do("clock.finish")
    game.wait(1000)

    assert shown(game) == (1, "setup", False, 0)
    with refused("The game is over"):
        game.ada.do("credits.pay", to=game.ben.purse, amount=1)
