import pytest

from megagame.core.kit.errors import Malformed
from runs.models import Run
from tests.cast import refused


def status(*runs):
    return [Run.objects.get(pk=run.pk).status for run in runs]


def test_runners_from_any_gang_join_only_by_saying_yes(game):
    run = game.group(game.ada, at=None)
    for runner in (game.cy, game.dot, game.fay):
        game.ada.do("run.invite", run=run, runner=runner)
    assert game.cy.panel("my_run")["invitations"] == [{"id": run.pk, "leader": "Ada"}]

    game.cy.do("run.join", run=run)
    game.dot.do("run.withdraw", run=run)
    with refused("for Fay to do"):
        game.ada.do("run.join", run=run, runner=game.fay)
    with pytest.raises(Malformed, match="one of your choices"):
        game.ben.do("run.join", run=run)

    game.ada.do("run.declare", run=run, facility=game.facility("Lab"))
    game.begin_runs()
    assert [runner["name"] for runner in game.ada.sees["crew"]] == ["Ada", "Cy"]


def test_only_the_leader_names_the_target(game):
    run = game.group(game.ada, game.ben, at=None)
    with refused("up to Ada"):
        game.ben.do("run.declare", run=run, facility=game.facility("HQ"))

    game.ada.do("run.appoint", run=run, runner=game.ben)
    game.ben.do("run.declare", run=run, facility=game.facility("HQ"))
    assert game.ada.panel("my_run")["run"]["target"]["facility"] == "HQ"


def test_a_runner_has_one_action_a_turn(game):
    game.raid(game.ada)
    game.ada.move("get_out")
    with refused("You have had this turn's action"):
        game.ada.do("run.form")

    game.next_turn()
    assert game.raid(game.ada).status == "running"


def test_an_incapacitated_runner_stays_at_home(game):
    game.group(game.ada, game.ben)
    game.adjust(game.ada, "wounds", 4)
    game.begin_runs()

    assert [runner["name"] for runner in game.ben.sees["crew"]] == ["Ben"]
    with refused("incapacitated"):
        game.ada.do("run.form")


def test_a_run_starts_with_alerts_for_its_size_and_tags(game):
    game.adjust(game.ben, "tags", 2)
    assert game.raid(game.ada, game.ben, game.cy).alerts == 4


def test_groups_declared_in_the_first_minute_are_put_in_order_together(game):
    game.defend("Guard")
    pair = game.group(game.ada, game.ben)
    game.until("action")
    game.wait(59)
    alone = game.group(game.cy)
    assert status(pair, alone) == ["declared", "declared"]

    game.wait(1)
    assert status(pair, alone) == ["declared", "running"]
    assert game.ada.panel("my_run")["run"]["why_here"] == "The group ahead has fewer runners."

    late = game.group(game.dot)
    game.win(alone)
    game.cy.move("leave", alone)
    assert status(pair, late) == ["running", "declared"]


def test_runs_begin_at_once_when_every_runner_has_chosen(game):
    run = game.group(game.ada, game.ben, game.cy, game.dot, game.fay)
    game.until("action")
    assert status(run) == ["running"]


def test_a_group_may_cede_before_the_order_is_set(game):
    pair, alone = game.group(game.ada, game.ben), game.group(game.cy)
    game.cy.do("run.cede", run=alone)
    game.begin_runs()
    assert status(pair, alone) == ["running", "declared"]


def test_a_group_may_cede_its_place_in_the_queue(game):
    game.raid(game.ada)
    second, third = game.group(game.cy), game.group(game.dot)
    with refused("No group is waiting behind"):
        game.dot.do("run.cede", run=third)

    game.cy.do("run.cede", run=second)
    game.ada.move("get_out")
    assert status(second, third) == ["declared", "running"]


def test_control_reorders_the_queue(game):
    game.raid(game.ada)
    second, third = game.group(game.cy), game.group(game.dot)
    game.control.do("run.promote", run=third)
    game.ada.move("get_out")
    assert status(second, third) == ["declared", "running"]


def test_a_run_that_is_not_in_by_the_bell_fails(game):
    game.defend("Guard")
    game.raid(game.ada)
    queued = game.group(game.cy)
    game.wait(15 * 60)

    assert (game.run.status, game.run.won, game.run.outcome) == ("over", False, "The bell rang.")
    assert status(queued) == ["over"]
    with refused("That run is over"):
        game.ada.move("roll")


def test_runners_who_are_in_at_the_bell_finish_their_accesses(game):
    game.raid(game.ada)
    game.advance()
    game.ada.move("take_credits")
    assert game.ada["credits"] == 8


def test_control_lets_one_run_finish_past_the_bell(game):
    game.defend("Guard", budget=4)
    game.defend("Guard", at="HQ")
    game.raid(game.ada)
    other = game.group(game.cy, at="HQ")
    game.control.do("run.overtime", run=game.run)
    game.advance()
    assert status(game.run, other) == ["running", "over"]
    assert game.number("Lab", "credits") == 4

    game.break_in()
    game.ada.move("get_out")
    assert game.run.won
    assert game.number("Acme", "credits") == 30


def test_the_board_lists_stalled_runs_first(game):
    game.defend("Guard", directed=True)
    game.defend("Camera", at="HQ")
    other = game.group(game.ada, at="HQ")
    game.raid(game.cy)
    game.wait(55)
    game.win(other)
    game.wait(3)

    lines = game.control.panel("run_board")["lines"]
    assert [(n["card"], n["step"], n["waiting_on"], n["waited_ms"]) for n in lines] == [
        ("Guard", "Challenge", "Cy", 38_000),
        ("Camera", "Breather", "Ada", 3000),
    ]


def test_busy_runs_keep_their_places_on_the_board(game):
    game.defend("Guard", directed=True)
    game.defend("Camera", at="HQ")
    other = game.group(game.ada, at="HQ")
    game.raid(game.cy)
    before = [line["runners"] for line in game.control.panel("run_board")["lines"]]
    game.wait(5)
    game.win(other)
    game.wait(3)

    lines = game.control.panel("run_board")["lines"]
    assert before == [line["runners"] for line in lines] == ["Ada", "Cy"]
    assert [(n["card"], n["step"], n["waiting_on"], n["waited_ms"]) for n in lines] == [
        ("Camera", "Breather", "Ada", 3000),
        ("Guard", "Activate", "Security", 8000),
    ]


def test_security_sees_the_directed_run_large_and_others_as_lines(game):
    game.defend("Guard", directed=True)
    game.defend("Camera", at="HQ")
    game.group(game.cy, at="HQ")
    game.raid(game.ada)

    page = game.security.panel("incursions")
    assert [run["facility"] for run in page["large"]] == ["Lab"]
    assert [(line["facility"], line["card"]) for line in page["lines"]] == [("HQ", "Camera")]
