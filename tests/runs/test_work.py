"""Jobs, mercenary work and contracts."""

import pytest

from megagame.core.kit.errors import Malformed
from runs.models import Contract, Job, Shift
from tests.cast import refused


def board(game):
    return [job["description"] for job in game.fay.panel("job_board")["jobs"]]


def contract(game, **terms):
    terms = {"description": "A website", "skill": "hack", "successes": 3, "fee": 8} | terms
    game.ceo.do("work.offer_contract", runner=game.ada, **terms)
    return Contract.objects.last()


def gather(game, leader, *others, **work):
    leader.do("work.gather", runners=[each.pk for each in others], **work)
    return Shift.objects.get(leader=leader.seat)


def test_a_job_is_up_until_the_next_turns_team_time(game):
    game.research.do("job.post", fee=6, description="Fetch the Teapot")
    (job,) = game.ada.panel("job_board")["jobs"]
    assert (job["requestor"], job["fee"], job["turn"]) == ("Research", 6, 1)

    game.next_turn()
    game.until("action")
    assert board(game) == ["Fetch the Teapot"]
    game.advance()
    assert board(game) == []


def test_a_corporation_renews_and_withdraws_only_its_own_jobs(game):
    game.research.do("job.post", fee=6, description="Fetch the Teapot")
    job = Job.objects.get()
    game.next_turn()
    with pytest.raises(Malformed):
        game.rival_ceo.do("job.withdraw", job=job)

    game.ceo.do("job.renew", job=job)
    game.next_turn()
    assert board(game) == ["Fetch the Teapot"]
    game.research.do("job.withdraw", job=job)
    assert board(game) == []


@pytest.mark.parametrize(("unrest", "rate"), [(2, 1), (3, 2), (7, 3)])
def test_mercenary_work_pays_more_as_civil_unrest_rises(game, unrest, rate):
    game.adjust("Procatorion", "civil_unrest", unrest - 2 or -1)
    game.until("action")
    assert game.ceo.panel("going_rate")["rate"] == rate
    with game.roll_for(5, 4, 8):
        game.ada.do("work.alone")
    assert game.ada["credits"] == 5 + 2 * rate


def test_a_wounded_mercenary_rolls_d6s(game):
    game.adjust(game.ada, "wounds", 1)
    game.until("action")
    game.ada.do("work.alone")
    dice = game.ada.panel("other_action")["done"][0]["dice"]
    assert (len(dice["runners"]), dice["sides"]) == (3, 6)


def test_a_crew_all_roll_in_full_and_share_equally_rounding_up(game):
    game.until("action")
    shift = gather(game, game.ada, game.ben, game.cy)
    game.ben.do("work.join", shift=shift)
    with game.roll_for(8, 8, 1, 8, 1):
        game.ada.do("work.go", shift=shift)
    assert [each["credits"] for each in (game.ada, game.ben, game.cy)] == [7, 7, 5]


def test_someone_who_joins_a_crew_and_then_goes_on_a_run_is_left_out(game):
    game.until("action")
    game.ben.do("work.join", shift=gather(game, game.ada, game.ben))
    game.raid(game.ben)
    with game.roll_for(8, 8, 8):
        game.advance()
    assert (game.ada["credits"], game.ben["credits"]) == (8, 5)


def test_there_is_one_action_a_turn_across_runs_work_and_recovery(game):
    game.adjust(game.ada, "tags", 1)
    with refused("That is done in Action"):
        game.ada.do("work.alone")
    game.raid(game.ben)
    game.ada.do("work.alone")
    safe_house = {"option": game.ada.panel("recovery")["options"][0]["id"], "amount": 1}
    for player, command, fields in [
        (game.ada, "work.alone", {}),
        (game.ada, "run.form", {}),
        (game.ada, "recovery.take", safe_house),
        (game.ben, "work.alone", {}),
    ]:
        with refused("You have had this turn's action"):
            player.do(command, **fields)


def test_runs_begin_once_the_last_runner_has_chosen_to_work(game):
    run = game.group(game.ada, game.ben, game.cy, game.dot)
    game.until("action")
    game.fay.do("work.alone")
    game.wait(1)
    run.refresh_from_db()
    assert run.status == "running"


def test_a_contract_keeps_its_progress_and_pays_on_completion(game):
    website = contract(game)
    assert game.ceo["credits"] == 22
    game.until("action")
    with pytest.raises(Malformed):
        game.ben.do("work.alone", contract=website)
    with game.roll_for(8, 1):
        game.ada.do("work.alone", contract=website)
    assert (game.ceo.panel("hiring")["contracts"][0]["progress"], game.ada["credits"]) == (1, 5)

    game.next_turn()
    game.until("action")
    shift = gather(game, game.ada, game.ben, contract=website)
    game.ben.do("work.join", shift=shift)
    with game.roll_for(1, 1, 8, 8, 8):
        game.ada.do("work.go", shift=shift)
    assert (game.ada["credits"], game.ceo.panel("hiring")["contracts"]) == (13, [])


def test_a_contract_needs_its_fee_and_cancelling_returns_it(game):
    with refused("Acme has 30 left"):
        contract(game, fee=31)
    game.security.do("work.cancel_contract", contract=contract(game))
    assert game.ceo["credits"] == 30


def test_runs_and_desertions_are_prompts_beside_each_gang(game):
    game.defend("Guard")
    game.raid(game.ada, game.ben, game.cy)
    game.win()
    game.cy.move("leave")
    game.break_in()
    game.ada.move("get_out")
    game.press.do("press.publish", headline="Dogs Bolt", tags=[game.cy.seat.team_id])

    (gangs,) = (each for each in game.control.panel("sheet")["tables"] if each["kind"] == "gang")
    assert {row["name"]: row["prompts"] for row in gangs["rows"]} == {
        "Cats": ["Ada and Ben got into Lab."],
        "Dogs": ["News: Dogs Bolt", "Cy left the others at Lab."],
    }
