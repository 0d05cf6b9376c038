"""Who a request is waiting on, and who hears of it."""

from tests.cast import refused
from tests.running_hot.test_desk import ask
from tests.running_hot.told import follow, heard, inbox, waited_on

CONTROLS = {"Control", "Deputy"}


def with_control(game):
    (queued,) = game.control.panel("queue")["requests"]
    return not queued["answered"]


def test_an_answer_is_announced_and_can_be_read_turns_later(game):
    game.control.do("desk.reply", request=ask(game.ada), text="He takes it. " * 30, credits=-3)
    for _ in range(3):
        game.next_turn()
    assert heard(game, "Control answered: He takes it.") == {"Ada"}
    assert follow(game.ada)["requests"][0]["messages"][-1]["text"].endswith("Credits −3.")


def test_nobody_can_open_anothers_request(game):
    assert game.ben.panel("one_request", request=ask(game.ada)) == {"requests": []}


def test_the_queue_waits_on_all_of_control_until_one_claims_it(game):
    request = ask(game.ada)
    assert waited_on(game, "Ada’s request") == CONTROLS
    game.deputy.do("desk.claim", request=request)
    assert waited_on(game, "Ada’s request") == {"Deputy"}
    game.control.do("desk.claim", request=request, take_over=True)
    assert heard(game, "Control took over") == {"Deputy"}
    game.control.do("desk.reply", request=request)
    assert waited_on(game, "request") == set()


def test_a_long_queue_is_one_banner(game):
    for player in (game.ada, game.ben, game.ceo):
        ask(player)
    assert [w["text"] for w in game.control.panel("waiting")["waits"]] == ["3 requests are waiting"]


def test_a_request_kept_open_is_with_control_and_a_question_is_with_the_player(game):
    request = ask(game.ada)
    game.control.do("desk.reply", request=request, text="Let me think.", keep_open=True)
    assert with_control(game)

    game.control.do("desk.reply", request=request, text="With what?", question=True)
    assert (with_control(game), waited_on(game, "a question")) == (False, {"Ada"})
    ask(game.ada, "Cake.", request=request)
    assert (with_control(game), waited_on(game, "a question")) == (True, set())


def test_a_roll_that_control_makes_for_them_leaves_it_with_control(game):
    request = ask(game.ada)
    game.control.do("desk.reply", request=request, skill="hack")
    assert (with_control(game), waited_on(game, "a roll")) == (False, {"Ada"})
    game.control.do("desk.roll", request=request)
    assert (with_control(game), waited_on(game, "a roll")) == (True, set())
    assert inbox(game.ada)[0].startswith("Control rolled for you")


def test_a_called_roll_stands_through_more_talk(game):
    request = ask(game.cy)
    game.control.do("desk.reply", request=request, skill="charisma", needs=2)
    ask(game.cy, "Does my hat help?", request=request)
    assert with_control(game)
    game.control.do("desk.reply", request=request, text="No.")
    with game.roll_for(5, 1, 1, 1):
        game.cy.do("desk.roll", request=request)
    assert game.log.first().summary == "Cy rolled 1 success: not enough."


def test_control_can_call_a_roll_off(game):
    request = ask(game.cy)
    game.control.do("desk.reply", request=request, roll_dice=2)
    game.control.do("desk.reply", request=request, cancel_roll=True)
    assert inbox(game.cy)[0] == "Control answered: The roll is off."
    with refused("No roll is due"):
        game.cy.do("desk.roll", request=request)


def test_a_withdrawn_request_leaves_the_queue_and_cannot_be_charged_for(game):
    request = ask(game.ada)
    game.control.do("desk.reply", request=request, skill="hack")
    game.ada.do("desk.withdraw", request=request)
    assert game.control.panel("queue")["requests"] == []
    assert (heard(game, "Ada withdrew"), waited_on(game, "a roll")) == ({"Control"}, set())
    with refused("Ada has withdrawn that"):
        game.control.do("desk.reply", request=request, credits=-1)


def test_a_bad_roll_cannot_be_dodged_by_withdrawing(game):
    request = ask(game.ada)
    game.control.do("desk.reply", request=request, skill="hack")
    game.ada.do("desk.roll", request=request)
    ask(game.ada, "Never mind.", request=request)
    with refused("have been rolled"):
        game.ada.do("desk.withdraw", request=request)


def test_control_sees_the_balance_and_overdraws_it_only_on_purpose(game):
    request = ask(game.ada)
    form = game.control.panel("request", request=request)
    assert (form["purse"], form["money"]["held"]) == ("Ada", "5 Credits")
    assert {"id": "notoriety", "name": "Notoriety", "kind": "Cats has 3"} in form["trackers"]

    with refused("Ada’s Credits from 5 to −3"):
        game.control.do("desk.reply", request=request, credits=-8, no_debt=True)
    assert game.ada["credits"] == 5
    game.control.do("desk.reply", request=request, credits=-8)
    game.control.do("desk.reply", request=ask(game.ada), credits=1)
    assert game.ada["credits"] == -2
