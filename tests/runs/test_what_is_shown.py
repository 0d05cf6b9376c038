"""A run's page says what is so, and takes only what could have happened."""

import pytest

from facilities import protection
from tests.cast import refused


@pytest.mark.parametrize(
    ("runners", "security", "why"),
    [
        ("", "", "The runners roll 3 dice, and you entered 0 faces"),
        ("8888", "11", "The runners roll 3 dice, and you entered 4 faces"),
        ("888", "", "Security rolls 2 dice, and you entered 0 faces"),
        ("888", "1", "Security rolls 2 dice, and you entered 1 face"),
    ],
)
def test_real_dice_need_one_face_for_each_die(game, runners, security, why):
    game.defend("Guard")
    game.raid(game.ada)
    with refused(why):
        game.control.move("enter_dice", runners=runners, security=security)
    assert game.run.step == "challenge"


def test_real_dice_are_counted_for_an_access_and_may_be_none_for_no_skill(game):
    game.defend("Camera")
    game.raid(game.dot)
    game.control.move("enter_dice", runners="", security="1")
    game.dot.move("take")
    game.dot.move("press_on")
    game.dot.move("access", face_down=0)
    with refused("The runners roll 3 dice"):
        game.control.move("enter_dice", action="copy", runners="8")


def test_a_card_beaten_after_a_lost_roll_is_shown_as_broken(game):
    game.ada.gets("Key")
    game.defend("Door")
    game.raid(game.ada)
    game.lose()
    game.ada.move("play", card=game.ada.copy("Key"))
    assert (game.ada.sees["score"]["won"], game.ada.sees["dice"]["beaten_by"]) == (True, "Key")


def test_the_question_names_the_charge_too(game):
    game.defend("Guard", budget=2, directed=True)
    game.raid(game.ada, game.ben)
    game.security.move("activate")
    game.lose()
    game.security.move("charge")
    assert game.ada.sees["question"] == "Who takes 1 Wound and 1 Tag?"


def test_a_manual_charge_is_asked_for_apart_from_what_the_app_has_counted(game):
    game.defend("Toll", budget=2, directed=True)
    game.raid(game.ada)
    game.security.move("activate")
    game.lose()
    game.security.move("charge")
    page = game.security.browser().get(game.security.url).text
    assert "What does the Charge add?" in page
    assert f"Counted already: {game.security.sees['counted']}" in page
    assert "1 Wound" in game.security.sees["counted"]


def test_no_prevention_is_offered_or_spent_for_ignoring_end_the_run(game):
    game.ada.gets("Flare", "Alarm")
    game.defend("Door")
    game.raid(game.ada)
    game.lose()
    why_not = {each["card"]["name"]: each["why_not"] for each in game.ada.sees["hand"]}
    assert why_not == {"Alarm": "", "Flare": "No gear prevents the price of ignoring End the Run."}
    for name, declared in (("Flare", {}), ("Alarm", {"prevent_wounds": 1})):
        with refused("No gear prevents"):
            game.ada.move("play", card=game.ada.copy(name), **declared)
    game.ada.move("ignore_end")
    assert (game.ada["tags"], game.ada.cards) == (1, ["Alarm", "Flare"])


def test_security_sees_all_that_is_equipped_and_nothing_that_is_only_held(game):
    game.ada.gets("Coin", "Ferret", equip=True)
    game.ada.gets("Crowbar", "Flash")
    game.defend("Guard", directed=True)
    game.raid(game.ada)
    seen = str(game.security.sees)
    assert "Ada has Coin and Ferret equipped." in seen
    assert [name for name in ("Crowbar", "Flash") if name in seen] == []


def test_a_strength_that_counts_alerts_gets_their_bonus_too_and_its_proof_says_so(game):
    game.imports(protection="code,name,kind,challenge\nC9,Siren,cyber,Hack (1 + number of Alerts)")
    assert "Alerts count twice" in protection.proof(game.card("Siren"))["note"]
    assert protection.proof(game.card("Tracer"))["note"] == ""

    game.adjust(game.ada, "tags", 3)
    game.defend("Siren")
    game.raid(game.ada)
    assert [part["amount"] for part in game.ada.sees["tests"][0]["parts"]] == [1, 3, 2]
