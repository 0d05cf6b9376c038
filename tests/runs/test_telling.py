"""Whoever a run, a group or a crew waits on is called, and whoever it affects is told."""

from runs.models import Job
from tests.cast import refused
from tests.runs.test_work import contract, gather


def called(game):
    """But for the Chair, whom the Council is waiting on."""
    return {each.name: each.waits for each in game.players if each.waits and each != game.ceo}


def test_each_step_of_a_run_calls_whoever_decides_it(game):
    game.defend("Guard", "Lawyer", budget=5, directed=True)
    game.set("research_table", 0)
    game.raid(game.ada, game.ben)
    assert called(game) == {"Security": ["Lab: Activate the next card?"]}
    assert game.ben.told[0] == "Your run at Lab has begun."
    for move, player, asked in [
        (lambda: game.security.move("activate"), "Ada", "Roll the challenge."),
        (game.lose, "Security", "Charge the card?"),
        (lambda: game.security.move("no_charge"), "Ada", "Take the consequence."),
        (lambda: game.ada.move("take", answer=game.ben.pk), "Ada", "Press on, or leave?"),
        (lambda: game.ada.move("press_on"), "Security", "Activate the next card?"),
        (lambda: game.security.move("activate"), "Ada", "Roll the challenge."),
        (game.lose, "Security", "The card gives you a choice."),
        (lambda: game.security.move("choose", answer="1"), "Ada", "Take the consequence."),
        (lambda: game.ada.move("take"), "Ada", "Press on, or leave?"),
        (lambda: game.ada.move("press_on"), "Ada", "Spend an access."),
        (lambda: game.ada.move("access", face_down=0), "Ada", "Copy, steal or destroy it?"),
    ]:
        move()
        assert called(game) == {player: [f"Lab: {asked}"]}
    game.ada.move("put_back")
    game.ada.move("get_out")
    assert called(game) == {}
    assert game.ben.told[0] == "Your run at Lab succeeded. The runners got out."
    assert game.security.told[0] == "A run against Lab succeeded. The runners got out."


def test_a_manual_card_calls_security_and_then_the_leader(game):
    game.defend("Riddle")
    game.raid(game.ada)
    assert (game.security.waits, game.ada.waits) == (["Lab: Say what this card does."], [])
    game.wait(41)
    assert (game.security.waits, game.ada.waits) == ([], ["Lab: Say what this card does."])
    assert game.security.told[0].startswith("Your time ran out at Lab.")


def test_a_plot_facilitys_decisions_call_control(game):
    game.control.do("facility.found", type=game.facility("Lab").type, name="Crypt")
    game.defend("Riddle", at="Crypt")
    game.raid(game.ada, at="Crypt")
    assert game.control.waits == ["Crypt: Say what this card does."]


def test_an_invitation_calls_until_it_lapses(game):
    run = game.group(game.ada)
    game.ada.do("run.invite", run=run, runner=game.cy)
    assert called(game) == {"Cy": ["Ada wants you on a run."]}
    game.begin_runs()
    assert game.cy.waits == []
    assert game.cy.told == [
        "Your invitation to Ada’s group has lapsed.",
        "Ada invited you on a run.",
    ]


def test_an_invitation_lapses_with_its_group_and_only_once(game):
    game.defend("Guard")
    game.raid(game.dot)
    for end in (lambda run: game.ada.do("run.withdraw", run=run), lambda run: game.advance()):
        run = game.group(game.ada, at=None)
        game.ada.do("run.invite", run=run, runner=game.cy)
        game.ada.do("run.declare", run=run, facility=game.facility("Lab"))
        end(run)
    assert game.cy.told.count("Your invitation to Ada’s group has lapsed.") == 2


def test_a_group_hears_who_is_in_and_where_it_is_going(game):
    run = game.group(game.ada, game.ben, game.cy, at=None)
    assert called(game) == {"Ada": ["Your group needs a target."]}
    game.ada.do("run.declare", run=run, facility=game.facility("HQ"))
    game.ada.do("run.withdraw", run=run, runner=game.cy)
    game.ada.do("run.withdraw", run=run)
    game.control.do("run.stop", run=run, reason="Fire drill")
    assert game.ada.told == ["Cy joined your group.", "Ben joined your group."]
    assert game.cy.told[0] == "You were dropped from Ada’s group."
    assert game.ben.told[:3] == [
        "Control broke up your group. You still have your action. Fire drill",
        "Ada is out of your group. Ben now leads it.",
        "Your group’s target is HQ.",
    ]


def test_a_runner_hears_of_their_card_being_played_and_of_being_pulled_out(game):
    game.defend("Guard")
    game.ben.gets("Flash")
    game.raid(game.ada, game.ben)
    game.ben.do("run.lend", run=game.run)
    assert game.ben.sees["lending"]
    game.ada.move("play", card=game.ben.copy("Flash"))
    game.win()
    game.ada.move("leave", runner=game.ben)
    assert game.ben.told[:2] == ["You were pulled out of the run at Lab.", "Ada played your Flash."]
    assert game.ben.told[-1] == "Control gave you Flash."


def test_a_group_that_never_went_in_can_still_recover(game):
    game.defend("Guard")
    for runner in (game.ada, game.cy):
        game.adjust(runner, "tags", 1)
    game.raid(game.ada)
    game.group(game.cy)
    game.advance()
    assert game.cy.told[0] == "The bell rang before your group went in. You can still recover."
    assert game.cy.panel("other_action")["may_recover"]

    safe_house = {"option": game.cy.panel("recovery")["options"][0]["id"], "amount": 1}
    game.cy.do("recovery.take", **safe_house)
    assert game.cy["tags"] == 0
    with refused("You have had this turn's action"):
        game.ada.do("recovery.take", **safe_house)


def test_a_contract_is_heard_of_when_offered_finished_and_cancelled(game):
    website = contract(game, successes=1)
    assert game.ada.told == ["Acme gave you a contract for 8 Credits: A website"]
    game.until("action")
    with game.roll_for(8, 8):
        game.ada.do("work.alone", contract=website)
    assert game.research.told == ["Ada finished a contract, and has its fee: A website"]
    game.ceo.do("work.cancel_contract", contract=contract(game, description="A logo"))
    assert game.ada.told[0] == "Acme cancelled your contract: A logo"


def test_cancelling_a_contract_breaks_up_its_crew_and_costs_no_action(game):
    website = contract(game)
    game.until("action")
    game.ben.do("work.join", shift=gather(game, game.ada, game.ben, contract=website))
    game.ceo.do("work.cancel_contract", contract=website)
    assert "its contract was cancelled" in game.ben.told[0]
    for runner in (game.ada, game.ben):
        options = runner.panel("other_action")
        assert (options["shifts"], options["may_work"]) == ([], True)


def test_a_crew_calls_those_asked_and_then_its_leader(game):
    game.set("research_table", 0)
    game.until("action")
    game.dot.do("work.alone")
    shift = gather(game, game.ada, game.ben, game.cy, game.dot)
    assert called(game) == {name: ["Ada wants you for work."] for name in ("Ben", "Cy")}
    game.ben.do("work.join", shift=shift)
    assert called(game).keys() == {"Ada", "Cy"}
    game.ada.do("work.go", shift=shift)
    assert called(game) == {}
    assert game.ben.told[0].startswith("Mercenary work:")
    assert "you didn’t work with it" in game.cy.told[0]


def test_a_crews_leader_can_do_nothing_else_until_it_is_called_off(game):
    game.adjust(game.ada, "tags", 1)
    game.until("action")
    theirs = gather(game, game.cy, game.ada)
    shift = gather(game, game.ada, game.ben)
    safe_house = {"option": game.ada.panel("recovery")["options"][0]["id"], "amount": 1}
    for command, fields in [
        ("work.alone", {}),
        ("work.join", {"shift": theirs}),
        ("run.form", {}),
        ("recovery.take", safe_house),
    ]:
        with refused("You are gathering a crew"):
            game.ada.do(command, **fields)
    assert not game.ada.panel("other_action")["may_work"]

    game.ada.do("work.decline", shift=shift)
    assert "Ada called it off" in game.ben.told[0]
    game.ada.do("work.alone")


def test_a_job_is_announced_and_its_poster_hears_when_it_goes(game):
    game.research.do("job.post", fee=6, description="Fetch")
    assert game.fay.told == ["Research posted a job for 6 Credits: Fetch"]
    game.ceo.do("job.withdraw", job=Job.objects.get())
    assert game.research.told == ["Ceo withdrew your job: Fetch"]
    game.research.do("job.post", fee=6, description="Carry")
    game.next_turn()
    game.until("team_time")
    assert game.research.told[0] == "Your job’s time is up: Carry"


def test_a_crews_leader_sees_who_has_yet_to_answer(game):
    def unanswered(player):
        return sorted(player.panel("other_action")["shifts"][0]["unanswered"])

    game.until("action")
    game.ada.do("work.gather", runners=[game.ben.pk, game.cy.pk])
    shift = game.ada.panel("other_action")["shifts"][0]["id"]
    assert (unanswered(game.ada), unanswered(game.ben)) == (["Ben", "Cy"], [])
    game.ben.do("work.join", shift=shift)
    assert game.ada.panel("other_action")["shifts"][0]["crew"] == ["you", "Ben"]
    assert "Yet to answer: Cy<" in game.ada.browser().get(game.ada.url).text
    game.cy.do("work.decline", shift=shift)
    assert unanswered(game.ada) == []


def test_a_busy_runner_is_you_to_themselves_and_is_named_to_control(game):
    game.until("action")
    gather(game, game.ada, game.ben)
    assert game.ada.panel("my_run")["why_not"].startswith("You are gathering a crew")
    with refused("Ada is gathering a crew"):
        game.control.do("run.form", runner=game.ada)
