import pytest

from facilities.models import Installation
from tests.cards.table import answer, charge, dice, face, harm, play, strength, take
from tests.cast import refused


def installed(game):
    return sorted(
        Installation.objects.filter(facility__name="Lab").values_list("copy__card__name", flat=True)
    )


def again(game, *runners):
    """The run is given up, and another goes in next turn."""
    game.next_turn()
    game.raid(*runners or [game.ada])


@pytest.mark.parametrize(
    ("card", "result", "goes"),
    [
        ("Riot Foam", (1, 1), 1),
        ("Revolving Door", (0, 1), 0),
        ("Shock Mat", (2, 1), 1),
        ("Triage Bot", (1, 1), 1),
    ],
)
def test_a_charge_in_other_words(game, card, result, goes):
    game.ada.gets("Patch")
    charge(game, card)
    take(game)
    assert (harm(game.ada), game.ada.sees["goes"]) == (result, goes)
    assert bool(game.ada.sees["hand"][0]["why_not"]) == (card == "Riot Foam")


def test_the_next_card_is_stronger(game):
    face(game, "Early Warning Net", "Firewall", budget=1)
    take(game)
    game.ada.move("press_on")
    assert (harm(game.ada), strength(game.ada)) == ((0, 1), 4)


@pytest.mark.parametrize(("card", "each"), [("Hailstorm", (2, 0)), ("Dye Sprinklers", (0, 2))])
def test_harm_is_shared_out(game, card, each):
    game.defend(card)
    game.raid(game.ada, game.cy)
    game.lose(by=2)
    take(game, "evenly")
    assert harm(game.ada) == harm(game.cy) == each


def test_the_leader_breaks_a_tie_for_the_lowest_total(game):
    face(game, "Playground Bully", runners=[game.ada, game.ben, game.dot])
    assert [each["label"] for each in game.ada.sees["options"]] == ["Ada", "Dot"]
    take(game, "Dot")
    assert harm(game.dot) == (2, 0)


def test_a_named_runner_rolls_alone_and_makes_their_own_choice(game):
    game.adjust(game.cy, "tags", 1)
    game.ada.gets("Crowbar", equip=True)
    game.defend("Duelling Post", budget=9, directed=True)
    game.raid(game.ada, game.ben, game.cy)
    game.security.move("activate")
    assert (game.ada.sees["tests"][0]["alone"], dice(game.ada)) == ("Cy", 1)
    with refused("doesn't call on Ben"):
        game.ada.move("roll", runner=game.ben)

    game.lose()
    game.security.move("charge")
    with refused("up to Ada"):
        game.ben.move("take", answer="0")
    take(game, "Wound", by=game.cy)
    assert (harm(game.cy), [each["name"] for each in game.ada.sees["bearers"]]) == ((3, 2), ["Cy"])
    game.cy.move("accept_end")
    assert (game.state_of(game.cy), game.run.step, game.ada.sees["goes"]) == ("left", "breather", 1)


@pytest.mark.parametrize(("wins", "wounds"), [(0, 2), (1, 2), (2, 0)])
def test_two_challenges_bring_one_consequence(game, wins, wounds):
    game.defend("Airlock")
    game.raid(game.ada)
    for skill in ["brawn", "hack"][:wins]:
        assert game.ada.sees["tests"][0]["skill"] == skill
        game.win()
    if wins < 2:
        game.lose()
        take(game)
    assert (game.ada["wounds"], game.run.step) == (wounds, "breather")


def test_each_runner_leaves_or_pays(game):
    face(game, "Bouncer", runners=[game.ada, game.cy, game.dot])
    take(game)
    with refused("Only the Run Leader"):
        game.cy.move("accept_end", runner=game.dot)
    game.cy.move("accept_end")
    game.dot.move("ignore_end")
    game.ada.move("ignore_end")
    assert (harm(game.dot), harm(game.ada), game.state_of(game.cy)) == ((1, 1), (2, 2), "left")
    assert game.ada.sees["goes"] == 0


def test_a_charge_applies_both_options_and_a_double_end_costs_double(game):
    charge(game, "Hard Bargain", runners=[game.ada, game.dot])
    take(game, "Dot")
    game.dot.move("ignore_end")
    assert (harm(game.ada), harm(game.dot), game.run.ignored) == ((1, 1), (4, 4), 2)


def test_a_card_leaves_play_when_the_run_ends(game):
    face(game, "Flare Trap")
    take(game)
    assert (game.run.alerts, harm(game.ada), installed(game)) == (3, (0, 2), ["Flare Trap"])
    game.ada.move("leave")
    assert installed(game) == []


def test_boxes_last_between_runs_and_weaken_a_card_until_it_goes(game):
    game.defend("Leaking Battery")
    game.until("setup")
    for left in (4, 3, 2, 1):
        game.raid(game.dot)
        assert strength(game.dot) == 2 + left
        game.lose()
        take(game, by=game.dot)
        game.next_turn()
    assert installed(game) == []


def test_security_chooses_how_far_back_up_to_the_boxes_left(game):
    game.defend("Guard", "Camera", "Rewind Tape", directed=True)
    game.raid(game.ada)
    for _ in range(2):
        game.security.move("skip")
        game.ada.move("press_on")
    game.security.move("activate")
    game.lose()
    assert [each["label"] for each in game.security.sees["options"]] == ["1", "2", "3"]
    game.security.move("choose", answer="2")
    take(game)
    assert (game.ada.sees["goes"], game.ada.sees["card"]["counters"]["boxes"]) == (-2, 1)


def test_a_card_grows_with_each_encounter(game):
    game.defend("Learning Sentry")
    game.raid(game.ada)
    assert strength(game.ada) == 2
    game.win()
    again(game)
    assert strength(game.ada) == 3


def test_the_fourth_encounter_has_another_consequence(game):
    game.defend("Grudge Hound")
    game.until("setup")
    for wounds in (1, 1, 1, 4):
        game.raid(game.dot)
        game.lose()
        take(game, by=game.dot)
        assert (game.dot["wounds"], game.run.step == "ending") == (wounds, wounds == 4)
        game.next_turn()


def test_a_card_takes_equipment_grows_by_it_and_is_emptied_in_setup(game):
    game.ada.gets("Crowbar", equip=True)
    face(game, "Magpie Drone", "Guard", runners=[game.ada, game.ben])
    take(game)
    game.ada.move("press_on")
    assert (game.ada.cards, dice(game.ada)) == ([], 3 + 1)
    with refused("done in Setup"):
        game.security.do("facility.collect", installation=game.installed("Magpie Drone"))

    again(game)
    assert strength(game.ada) == 4
    game.next_turn()
    game.security.do("facility.collect", installation=game.installed("Magpie Drone"))
    assert "Crowbar" in game.security.cards


def test_each_runner_pays_the_toll_from_a_hand_that_others_cannot_read(game):
    crew = [game.ada, game.ben, game.cy, game.dot]
    for runner in crew:
        runner.gets("Patch")
    game.ben.gets("Exploit")
    face(game, "Toll Booth", runners=crew)
    take(game, "puts", "puts")
    assert [each["label"] for each in game.ben.sees["options"]] == ["Exploit", "Patch"]
    assert "Exploit" not in str([game.ada.sees, game.cy.sees])

    take(game, "Exploit", by=game.ben)
    take(game, "puts", "puts")
    game.ada.move("leave", everyone=True)
    assert (installed(game), game.ben.cards) == ([], ["Patch"])
    assert (game.security.cards.count("Patch"), game.security.cards.count("Exploit")) == (3, 1)


def test_a_runner_with_nothing_cannot_pay_the_toll(game):
    face(game, "Toll Booth")
    take(game)
    assert game.run.step == "ending"


def test_a_runner_loses_their_whole_kit(game):
    game.ben.gets("Crowbar", equip=True)
    game.ben.gets("Patch")
    face(game, "Customs Desk", runners=[game.ada, game.ben])
    take(game)
    assert game.ben.cards == []
    assert {"Crowbar", "Patch"} <= {*game.security.cards}


def test_those_with_no_equipment_are_hurt(game):
    game.ada.gets("Patch")
    face(game, "Dress Code", runners=[game.ada, game.cy])
    take(game)
    assert (game.ada["wounds"], game.cy["wounds"]) == (0, 3)


def test_each_later_alert_gives_a_tag_and_the_run_waits_to_hear_whose(game):
    game.ben.gets("Flash")
    charge(game, "Open Mic", runners=[game.ada, game.ben])
    take(game)
    assert game.ada.sees["pending"] is None

    play(game.ben, "Flash")
    with refused("Open Mic needs an answer first"):
        game.ada.move("press_on")
    answer(game.ada, "Ben")
    assert (harm(game.ada), harm(game.ben)) == ((0, 0), (0, 1))


def test_whoever_leaves_early_is_tagged(game):
    charge(game, "Exit Scanner", runners=[game.ada, game.ben])
    take(game, "Ada")
    game.ben.move("leave")
    game.break_in()
    game.ada.move("get_out")
    assert (harm(game.ada), harm(game.ben)) == ((1, 0), (0, 2))


def test_venom_works_when_the_run_ends_even_on_one_who_has_left(game):
    face(game, "Slow Venom", runners=[game.ada, game.cy])
    take(game, "Cy")
    game.cy.move("leave")
    assert game.cy["wounds"] == 0
    game.ada.move("leave")
    assert game.cy["wounds"] == 4
    assert game.cy.told[0] == "Slow Venom: Cy takes 4 Wounds."


def test_a_hidden_card_shows_only_its_skill_until_the_roll(game):
    face(game, "Fog Machine", "Shrapnel")
    take(game)
    game.ada.move("press_on")
    seen = game.ada.sees
    assert (seen["card"]["challenge"], "percent" in seen["tests"][0]) == ("Brawn (?)", False)
    assert not any(word in str([seen, game.run.noted]) for word in ("Shrapnel", "shared"))
    game.lose()
    assert "shared" in game.ada.sees["card"]["consequence"]


def test_security_picks_a_revealed_card_to_copy(game):
    game.defend("Guard", "Camera", "Parrot", "Virus", directed=True)
    game.raid(game.ada)
    for _ in range(2):
        game.security.move("activate")
        game.win()
        game.ada.move("press_on")
    game.security.move("activate")
    game.lose()
    assert [each["label"][:5] for each in game.security.sees["options"]] == ["Guard", "Camer"]
    game.security.move("choose", answer="1")
    take(game)
    assert game.run.alerts == 2


def test_named_cards_are_boosted_by_the_margin(game):
    game.defend("Kennel Master", "Bouncer", "Guard")
    game.raid(game.ada)
    game.lose(by=2)
    take(game)
    game.ada.move("press_on")
    assert strength(game.ada) == 4 + 3
    game.win()
    game.ada.move("press_on")
    assert strength(game.ada) == 2 + 1


def test_a_manual_card_can_be_declared_as_anything_that_the_app_plays(game):
    game.defend("Mirror")
    game.raid(game.ada)
    game.lose()
    with refused("can't read that wording"):
        game.security.move("declare_consequence", wording="Sing")
    game.security.move(
        "declare_consequence", tags=1, wording="When the run ends, discard this card."
    )
    take(game)
    game.ada.move("leave")
    assert (harm(game.ada), installed(game)) == ((0, 1), [])
