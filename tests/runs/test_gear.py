import pytest

from megagame.core.kit.errors import Malformed
from tests.cast import refused


def play(runner, name, **declared):
    return runner.move("play", card=runner.copy(name), **declared)


def dice(runner):
    return runner.sees["tests"][0]["pool"]["dice"]


def test_a_runner_equips_three_permanents_and_one_of_each_title(game):
    ada = game.ada
    ada.gets("Crowbar", "Deck", equip=True)
    ada.gets("Crowbar", "Vest", "Rig", "Patch")
    spare = ada.purse.copies.get(card__name="Crowbar", form="")
    with refused("You have a Crowbar equipped already"):
        ada.do("run.equip", card=spare)
    with refused("isn't a permanent"):
        ada.do("run.equip", card=ada.copy("Patch"))

    ada.do("run.equip", card=ada.copy("Vest"))
    with refused("only 3 permanents"):
        ada.do("run.equip", card=ada.copy("Rig"))


def test_only_what_was_equipped_at_the_start_counts(game):
    game.ada.gets("Crowbar")
    game.ben.gets("Crowbar", equip=True)
    game.defend("Guard")
    game.raid(game.ada, game.ben)

    assert dice(game.ada) == 3 + (2 + 2) // 2
    with refused("equipped before a run starts"):
        game.ada.do("run.equip", card=game.ada.copy("Crowbar"))
    with refused("wasn't equipped"):
        play(game.ada, "Crowbar")


def test_a_solo_runner_plays_one_card_until_the_next_activate_step(game):
    game.ada.gets("Flash", "Exploit")
    game.defend("Guard", "Camera", directed=True)
    game.raid(game.ada)
    play(game.ada, "Flash")
    game.security.move("activate")
    game.win()
    with refused("has played a card in this encounter"):
        play(game.ada, "Exploit")

    game.ada.move("press_on")
    play(game.ada, "Exploit")
    assert game.ada.cards == []


def test_each_of_three_runners_plays_one_card_in_an_encounter(game):
    ada, ben, cy = game.ada, game.ben, game.cy
    for runner in (ada, ben, cy):
        runner.gets("Flash", "Flare", "Stims")
    game.defend("Firewall")
    game.raid(ada, ben, cy)

    play(ben, "Flash")
    game.lose()
    play(ada, "Flare")
    ada.move("take", answer=ben.pk)
    assert (ben["tags"], game.run.step) == (0, "breather")
    for runner in (ada, ben):
        with refused("has played a card"):
            play(runner, "Stims")
    play(cy, "Stims")


def test_a_single_use_card_counts_once_and_a_this_run_card_until_the_run_ends(game):
    game.ada.gets("Stims")
    game.ben.gets("Flash")
    game.defend("Camera", "Firewall")
    game.raid(game.ada, game.ben)
    play(game.ada, "Stims")
    play(game.ben, "Flash")
    assert (dice(game.ada), game.run.alerts) == (2 + 3 + 1 + 3, 2)

    game.win()
    game.ada.move("press_on")
    assert (dice(game.ada), game.ada["wounds"]) == (2 + 3 + 1, 0)

    game.advance()
    assert (game.ada["wounds"], game.ada.cards, game.ben.cards) == (1, [], [])


def test_gear_lowers_strength(game):
    game.ada.gets("Rota")
    game.defend("Guard")
    game.raid(game.ada)
    play(game.ada, "Rota")
    assert game.ada.sees["tests"][0]["strength"] == 1


def test_gear_beats_the_card_it_names_and_no_other(game):
    game.ada.gets("Key")
    game.defend("Guard", "Door")
    game.raid(game.ada)
    play(game.ada, "Key")
    assert game.ada.sees["beater"] is None

    game.win()
    game.ada.move("press_on")
    game.ada.move("roll")
    assert game.story[0] == "Key beats Door outright."


def test_extra_successes_rescue_a_lost_roll_and_refund_the_charge(game):
    game.ada.gets("Exploit")
    game.defend("Guard", budget=2, directed=True)
    game.raid(game.ada)
    game.security.move("activate")
    game.lose()
    game.security.move("charge")
    play(game.ada, "Exploit")

    assert (game.run.step, game.ada["wounds"], game.number("Lab", "credits")) == ("breather", 0, 2)


def test_a_once_a_run_permanent_rerolls_only_failures_and_only_once(game):
    game.ada.gets("Coin", equip=True)
    game.defend("Guard")
    game.raid(game.ada)
    game.control.move("modify", reason="A crowd", dice=18, strength=20)
    game.roll(runners=1, security=22)
    play(game.ada, "Coin")

    faces = game.ada.sees["dice"]["runners"]
    assert (faces[0], len(faces)) == (6, 21)
    assert set(faces[1:]) != {1}
    with refused("has been used this run"):
        play(game.ada, "Coin")


def test_armour_protects_only_its_wearer(game):
    game.ada.gets("Vest", equip=True)
    game.defend("Virus")
    game.raid(game.ada, game.ben)
    game.lose()
    game.ada.move("take")
    assert (game.ada["wounds"], game.ben["wounds"]) == (0, 1)


def test_healing_brings_the_d8s_back(game):
    game.adjust(game.ada, "wounds", 1)
    game.ada.gets("Patch")
    game.defend("Guard")
    game.raid(game.ada)
    play(game.ada, "Patch")
    assert game.ada.sees["tests"][0]["pool"]["sides"] == 8


def test_gear_gives_accesses_and_pays_on_success(game):
    game.ada.gets("Fence", equip=True)
    game.ada.gets("Map")
    game.raid(game.ada)
    play(game.ada, "Map")
    assert game.run.accesses == 3

    game.ada.move("get_out")
    assert game.ada["credits"] == 7


def test_a_manual_card_does_what_its_player_declares_for_all_to_see(game):
    game.ada.gets("Alarm", "Flash")
    game.defend("Guard", directed=True)
    game.raid(game.ada)
    with refused("Say what it does"):
        play(game.ada, "Alarm")
    with refused("nothing to declare"):
        play(game.ada, "Flash", dice=9)

    play(game.ada, "Alarm", strength=-2)
    assert game.security.sees["tests"][0]["strength"] == 0
    assert (
        "Ada plays Alarm: Everyone files out. Declared as:"
        in game.security.sees["story"][0]["text"]
    )


def test_someone_elses_gear_cannot_be_played_unless_they_lend_it_to_the_leader(game):
    game.ben.gets("Flash")
    game.defend("Guard")
    game.raid(game.ada, game.ben, game.cy)
    flash = game.ben.copy("Flash")
    with pytest.raises(Malformed, match="one of your choices"):
        game.ada.move("play", card=flash)

    game.ben.do("run.lend", run=game.run)
    with pytest.raises(Malformed, match="one of your choices"):
        game.cy.move("play", card=flash)
    game.ada.move("play", card=flash)
    assert game.story[0].startswith("Ben plays Flash")
