"""Turn order, taking back, the timer, and the end."""

import pytest

from megagame.core.bots import live
from megagame.core.journal import engine, outage
from megagame.core.kit.errors import Malformed
from megagame.core.vitals import vitals
from tests.cast import refused
from tests.metrorunner.cast import BLUE, JOBS, RED, lay, stock


@pytest.fixture
def pair(game):
    game.start(game.red, game.blue)
    return game.red, game.blue


def test_a_move_out_of_turn_or_unaffordable_is_refused_with_its_reason(game, pair):
    red, blue = pair
    with refused("It is Red’s turn"):
        blue.ride(BLUE + 1)
    with refused("That costs 9 cubes of any colour, and you have 3 red cubes"):
        red.ride(BLUE + 4)
    with pytest.raises(Malformed, match="“green” isn't a colour"):
        red.ride(RED + 3, cubes=["green"])
    with refused("you have chosen 0 to pay with"):
        red.ride(RED + 3, exact=True)
    assert (red.waits, blue.waits, game.story) == (["It’s your turn."], [], [])


def test_only_the_moves_that_can_be_made_now_are_offered(game, pair):
    def offered(player):
        names = (each["name"] for each in player.api().get("/api/v1/commands/").json())
        return {each.removeprefix("metro.") for each in names if each.startswith("metro.")}

    assert (offered(game.red), offered(game.blue)) == ({"move", "crash_job_boards"}, set())
    game.red.ride(RED + JOBS)
    assert offered(game.red) == {"visit", "collect", "complete", "crash_job_boards"}


def test_a_second_tap_from_the_same_page_is_refused(game, pair):
    game.red.ride(RED + JOBS)
    game.red.do("metro.visit")
    step = game.red.panel("go")["step"]
    game.red.do("metro.draw", step=step)
    with refused("moved on since your page showed that"):
        game.red.do("metro.draw", step=step)


@pytest.mark.parametrize(("cards", "empties"), [(3, False), (2, True)])
def test_a_player_is_warned_before_drawing_that_it_will_empty_the_deck(game, pair, cards, empties):
    def run_low(state):
        state.boxed, state.deck = state.boxed + state.deck[cards:], state.deck[:cards]

    game.rig(run_low)
    game.red.ride(RED + JOBS)
    game.red.do("metro.visit")
    for job in game.state.offer[:2]:
        assert game.red.panel("go")["empties"] is empties
        game.red.do("metro.draw", job=job)
    assert game.state.ending == "deck" * empties


def test_a_player_takes_back_their_moves_one_at_a_time(game, pair):
    red, before = game.red, game.snapshot()
    red.ride(RED + 3)
    latest = red.do("metro.collect", district="red")
    red.do("turn.take_back", move=latest)
    with refused("no longer your latest move"):
        red.do("turn.take_back", move=latest)
    red.do("turn.take_back")
    assert game.snapshot() == before
    with refused("nothing to take back"):
        red.do("turn.take_back")


def test_nothing_is_taken_back_past_a_card_that_was_turned_up(game, pair):
    red = game.red
    red.ride(RED + JOBS)
    red.do("metro.visit")
    red.do("metro.draw", job=game.state.offer[0])
    red.do("turn.take_back")
    red.do("metro.draw")
    with refused("stands once something hidden has been revealed"):
        red.do("turn.take_back")


def test_nothing_is_taken_back_past_the_hosts_change_or_the_end_of_a_turn(game, pair):
    red, blue = pair
    red.ride(RED + 1)
    game.host.do("metro.adjust", seat=blue, what="credit", by=1)
    with refused("nothing to take back"):
        red.do("turn.take_back")
    game.host.do("turn.finish", seat=red)
    with refused("It is Blue’s turn"):
        red.do("turn.take_back")
    with refused("nothing to take back"):
        blue.do("turn.take_back")


def test_taking_back_what_triggered_the_end_calls_it_off(game, pair):
    game.host.do("metro.adjust", seat=game.red, what="influence", by=7)
    game.red.ride(RED + 1)
    game.red.do("metro.complete", job="SRED", slot=3)
    assert game.blue.told == ["A marker has crossed the end-game line. Round 2 is the last."]
    game.red.do("turn.take_back")
    assert (game.blue.told, game.blue.panel("clock")["last_round"]) == ([], 0)


def test_the_host_undoes_an_old_turn_only_with_all_play_since(game, pair):
    ended = game.red.takes_a_turn()
    game.blue.takes_a_turn()
    game.red.takes_a_turn()
    with refused("Later play depends on it"):
        game.undo(ended)
    game.undo(ended, together=6)
    assert (game.clock.turn, game.current, game.state.turn.actions) == (
        1,
        game.red,
        ["collect red"],
    )


@pytest.mark.parametrize("triggered_by", range(3))
def test_turns_are_made_equal_and_then_everyone_has_one_more(game, triggered_by):
    order = [game.orange, game.red, game.black]
    game.start(*order)
    played = []
    while game.clock.running:
        if len(played) == triggered_by:
            game.host.do("metro.adjust", seat=game.current, what="notoriety", by=8)
        played.append(game.current)
        game.current.takes_a_turn()
    assert played == order * 2
    assert game.red.told[0] == game.story[0] == f"{order[triggered_by].name} wins with 10 points."
    assert game.red.waits == []


def test_the_ai_shows_its_card_a_step_at_a_time(game):
    game.start(game.red)
    game.rig(lambda state: state.rogue.deck.sort(reverse=True))
    game.red.takes_a_turn()
    with refused("The next turn hasn't begun"):
        game.red.ride(RED + 2)
    shown = []
    for _ in range(4):
        game.wait(2)
        shown.append(len(game.red.panel("rogue")["done"]))
    assert shown == [1, 2, 3, 4]
    assert (game.clock.turn, game.red.waits) == (2, ["It’s your turn."])


@pytest.mark.parametrize("by", ["the player", "the A.I."])
def test_a_solo_game_ends_with_one_more_turn_and_no_card_after_it(game, by):
    game.start(game.red)
    game.rig(lambda state: state.rogue.deck.sort())
    if by == "the player":
        game.host.do("metro.adjust", seat=game.red, what="influence", by=8)
    else:
        game.rig(lambda state: state.rogue.markers.update(notoriety=7))
    game.red.takes_a_turn()
    game.red.do("metro.hurry")
    game.red.takes_a_turn()
    assert (game.clock.status, game.state.rogue.played) == ("finished", ["A"])
    assert game.red.panel("score")["result"].endswith("for the rank of Corporate Punk.")


def test_with_no_timer_a_turn_waits_for_ever(game, pair):
    game.time.now += 30 * 24 * 3600_000
    assert (engine.catch_up(game.id), game.current) == ([], game.red)
    assert game.red.panel("clock")["timed"] is False


def test_a_turn_that_runs_out_is_finished_plainly_and_an_idle_table_is_paused(game, pair):
    red, blue = pair
    game.set("turn_seconds", 30)
    game.rig(lambda state: stock(state, state.runner("red"), "red " * 10))
    game.wait(29)
    assert red.panel("clock")["remaining_ms"] == 1000
    game.wait(1)
    assert (game.current, red.has.space, len(red.has.cubes)) == (blue, RED + 1, 10)
    assert red.told == ["Your time ran out, so your turn was finished for you."]
    assert game.story[0].startswith("Red’s time ran out in round 1. Red rode to")
    game.wait(90)
    assert (game.clock.status, game.current, game.clock.turn) == ("paused", red, 2)
    with refused("The game is paused"):
        red.ride(RED + 2)
    blue.do("clock.resume")
    assert red.panel("clock")["remaining_ms"] == 30_000


def test_a_turn_that_the_host_brings_back_has_its_time_again(game, pair):
    game.set("turn_seconds", 30)
    game.wait(40)
    game.undo(game.log.get(command="turn.time_up"))
    assert (game.current, game.red.panel("clock")["remaining_ms"]) == (game.red, 30_000)


@pytest.mark.parametrize(("seconds", "status"), [(0, "running"), (60, "paused")])
def test_a_game_is_taken_up_a_week_after_the_server_stopped(game, seconds, status):
    vitals.watching = True
    game.set("turn_seconds", seconds)
    game.start(game.red, game.blue)
    game.red.ride(RED + 1)
    outage.beat()
    game.time.now += 7 * 24 * 3600_000
    engine.catch_up(game.id)
    assert (game.clock.status, game.current, game.state.turn.moved) == (status, game.red, True)
    assert len(game.blue.told) == bool(seconds)


def test_a_live_bot_takes_its_turn_and_waits_for_the_next(game):
    game.host.do("table.bot", seat=game.blue)
    game.start(game.red)
    game.red.takes_a_turn()
    for _ in range(80):
        game.time.now += 250
        live.play()
    assert (game.clock.turn, game.current) == (2, game.red)
    assert game.log.filter(seat=game.blue.seat, command="metro.end_turn").count() == 1


def test_trying_a_hack_lights_its_path_counts_its_cost_and_changes_nothing(game, pair):
    before = game.snapshot()
    tried = game.blue.panel("hack", stack="2", steps="rotate 2 left,swap 2 3,swap 7 8", hint="1")
    lit = [
        at for at, tile in enumerate(tried["grid"]["tiles"]) if any(p["lit"] for p in tile["paths"])
    ]
    assert (tried["hacks"], tried["cost"], lit[:3]) == (("core",), 1, [0, 3, 6])
    assert (tried["why_not"], tried["payment"]) == ("It isn’t your turn.", None)
    assert game.snapshot() == before


def test_the_hint_gives_the_fewest_steps_unless_the_host_turns_it_off(game, pair):
    (hint,) = game.red.panel("hack", stack="2", hint="1")["hint"]
    assert (hint["more"], game.red.panel("hack", stack="2", steps=hint["steps"])["hacks"]) == (
        1,
        ("core",),
    )
    game.set("hints", 0)
    assert game.red.panel("hack", stack="2", hint="1")["hint"] is None


@pytest.mark.parametrize("name", ["hack", "space", "job", "history"])
def test_a_lookup_shrugs_off_a_query_that_makes_no_sense(game, pair, name):
    query = dict.fromkeys(["stack", "steps", "at", "space", "job", "round"], "-1,²,force 3")
    assert game.red.browser().get(f"{game.red.url}lookup/{name}/", query).status_code == 200


def test_a_space_says_what_the_ride_costs_and_what_can_be_done_there(game, pair):
    game.rig(lambda state: lay(state, state.runner("red").hand, "black1 blue1 odd"))
    there = game.red.panel("space", space="4")
    assert (there["name"], there["fare"]) == ("the border of Black Town and Blue Town", 5)
    assert [each["name"] for each in there["jobs"]] == [
        "Black Errand 1",
        "Blue Errand 1",
        "Odd Job",
    ]
    assert "That costs 5" in there["payment"]["cannot"]
    assert there["by_car"]


def test_where_three_steps_wont_do_the_hint_tries_brute_force(game, pair):
    game.imports(network_cards="code,core,alpha\nOPEN,N1 S3,E2")
    awkward = ["NE", "NS", "EW", "NW", "NES", "NW", "NE SW", "EW", "X"]
    game.rig(lambda state: setattr(state, "tiles", awkward))
    assert game.red.panel("hack", hint="1")["hint"] == []
    game.host.do("metro.adjust", seat=game.red, what="brute force", by=1)
    (hint,) = game.red.panel("hack", hint="1")["hint"]
    assert hint["forces"]
    assert game.red.panel("hack", steps=hint["steps"])["hacks"] == ("core",)


def test_an_overrule_after_the_end_tells_everyone_of_a_new_result_and_the_pad_shows_a_ties_sums(
    game,
):
    game.start(game.red, game.blue, game.black)
    for each in (game.red, game.blue):
        game.host.do("metro.adjust", seat=each, what="influence", by=2)
    game.host.do("clock.finish")
    total = game.red.panel("score")["players"][0]["total"]
    shared = f"Red and Blue share the victory with {total} points, level on every tie-break."
    assert game.black.told[0] == shared

    game.host.do("metro.adjust", seat=game.blue, what="influence", by=1)
    won = f"Blue wins a tie at {total} points, on steps of influence."
    assert game.black.told[:2] == [won, shared]
    assert game.story[0] == won
    assert game.red.panel("score")["ties"][0]["counts"] == [3, 2, None]
