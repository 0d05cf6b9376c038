import pytest

from facilities.models import FacilityType
from tests.cards.table import answer, dice, face, harm, play, strength, take
from tests.cards.test_protection import installed
from tests.cast import refused


def go_in(game, *cards, runners=(), **defence):
    game.defend(*cards, **defence)
    game.raid(game.ada, *runners)


def on_to_the_next(game):
    game.win()
    game.ada.move("press_on")


def offered(runner):
    return [it["card"]["name"] for it in runner.sees["hand"] if it["timely"] and not it["why_not"]]


@pytest.mark.parametrize(("card", "more", "alerts"), [("Hand Cannon", 3, 3), ("Sawn-off", 2, 2)])
def test_what_a_runner_may_do_waits_to_be_asked_at_every_roll(game, card, more, alerts):
    game.ada.gets(card, equip=True)
    go_in(game, "Guard", "Turnstile")
    for roll in (1, 2):
        assert (offered(game.ada), dice(game.ada), game.run.alerts) == (
            [card],
            3,
            alerts * (roll - 1),
        )
        play(game.ada, card)
        assert (offered(game.ada), dice(game.ada), game.run.alerts) == ([], 3 + more, alerts * roll)
        on_to_the_next(game)


def test_a_key_lets_them_steal(game):
    game.ada.gets("Skeleton Key", equip=True)
    go_in(game)
    game.ada.move("access", face_down=0)
    assert all(each["able"] for each in game.ada.sees["attempts"])


@pytest.mark.parametrize(
    ("card", "pools"), [("Triple Espresso", [7, 3, 3]), ("Sugar Rush", [5, 1, 3])]
)
def test_dice_for_one_roll_and_the_one_after(game, card, pools):
    game.ada.gets(card)
    go_in(game, "Guard", "Turnstile", "Shrapnel")
    play(game.ada, card)
    for pool in pools:
        assert dice(game.ada) == pool
        on_to_the_next(game)


@pytest.mark.parametrize("effect", ["Prevent three Tags this run", "Prevent three Tags"])
def test_a_this_run_card_prevents_so_many_in_all(game, effect):
    game.imports(equipment=f"code,name,category,effect\nIE05,Face Paint,this run,{effect}")
    game.ada.gets("Face Paint")
    go_in(game, "Flare Trap", "Dye Sprinklers")
    play(game.ada, "Face Paint")
    for tags in (0, 3):
        game.lose()
        take(game)
        assert game.ada["tags"] == tags
        game.ada.move("press_on")


def test_every_card_is_weaker(game):
    game.ada.gets("Lullaby.bat")
    go_in(game, "Guard", "Firewall")
    play(game.ada, "Lullaby.bat")
    on_to_the_next(game)
    assert strength(game.ada) == 1


def test_a_bribe_ignores_end_the_run_for_credits(game):
    game.ada.gets("Bribe Fund", equip=True)
    go_in(game, "Door")
    with refused("used when you would End the Run"):
        play(game.ada, "Bribe Fund")
    game.lose()
    play(game.ada, "Bribe Fund")
    assert (game.ada["credits"], harm(game.ada), game.run.step) == (1, (0, 0), "breather")
    game.ada.move("press_on")
    game.lose()
    with refused("costs 4 Credits, and Ada has 1"):
        play(game.ada, "Bribe Fund")


def test_a_consequence_is_cancelled_once(game):
    game.ada.gets("Lucky Coin", equip=True)
    face(game, "Turnstile")
    play(game.ada, "Lucky Coin")
    assert (harm(game.ada), game.ada.sees["goes"], game.ada.cards) == ((0, 0), 1, [])


def test_a_coat_absorbs_until_its_boxes_are_full(game):
    game.ada.gets("Ablative Coat", equip=True)
    face(game, "Shrapnel", "Turnstile", "Guard")
    play(game.ada, "Ablative Coat")
    game.ada.move("press_on")
    game.lose()
    with refused("takes 2 boxes, and Ablative Coat has 1 left"):
        play(game.ada, "Ablative Coat")
    take(game)
    game.ada.move("press_on")
    on_to_the_next(game)
    game.lose()
    play(game.ada, "Ablative Coat")
    assert (harm(game.ada), game.ada.cards) == ((0, 1), [])


def test_the_best_failed_die_is_nudged(game):
    game.ada.gets("Loaded Die", equip=True)
    go_in(game, "Guard")
    game.control.move("enter_dice", runners="4 4 2", security="1 1")
    assert (game.ada.sees["dice"]["runners"], game.run.step) == ([5, 4, 2], "breather")


def test_painkillers_hide_a_wound_and_heal_none(game):
    game.adjust(game.ada, "wounds", 1)
    game.ada.gets("Painkillers")
    go_in(game, "Guard")
    play(game.ada, "Painkillers")
    assert (game.ada.sees["tests"][0]["pool"]["sides"], game.ada["wounds"]) == (8, 1)


@pytest.mark.parametrize("answers", [True, False])
def test_one_who_leaves_chooses_and_holds_nobody_up(game, answers):
    game.ben.gets("Getaway Bike", equip=True)
    game.adjust(game.ben, "tags", 1)
    face(game, "Guard", runners=[game.ada, game.ben])
    take(game, "Ben")
    game.ben.move("leave")
    assert (game.ben.waits, game.ada.panel("questions")["questions"]) == (
        ["Getaway Bike gives you a choice."],
        [],
    )
    game.ada.move("press_on")
    if answers:
        answer(game.ben, "Wound")
    else:
        game.next_turn()
    assert harm(game.ben) == (0, answers)


def test_a_trapdoor_is_a_way_out_before_the_roll(game):
    game.ben.gets("Trapdoor")
    go_in(game, "Guard", runners=[game.ben])
    play(game.ben, "Trapdoor")
    assert (game.state_of(game.ben), game.ben.cards, dice(game.ada)) == ("left", [], 3)


def test_thermite_destroys_a_card_and_each_runner_rolls_for_wounds(game):
    game.ada.gets("IE19")
    go_in(game, "Door", runners=[game.cy])
    with game.roll_for(8, 1, 2, 7):
        play(game.ada, "Thermite")
    assert (game.ada["wounds"], game.cy["wounds"], game.run.step) == (2, 0, "breather")
    game.ada.move("leave", everyone=True)
    assert installed(game) == []


def test_a_beaten_card_can_be_wrecked_for_a_price(game):
    game.adjust(game.ada, "credits", 1)
    game.ada.gets("Wrecking Bar", equip=True)
    go_in(game, "Guard", "Lift")
    assert offered(game.ada) == []
    game.win()
    play(game.ada, "Wrecking Bar")
    game.ada.move("press_on")
    game.lose()
    take(game)
    game.ada.move("press_on")
    assert (game.ada.sees["card"]["name"], game.ada["credits"], game.ada.cards) == ("Lift", 0, [])


def test_a_swap_is_for_this_run_and_tells_nothing_of_the_stack(game):
    game.ada.gets("Detour Sign")
    go_in(game, "Door", "Guard", "Firewall")
    play(game.ada, "Detour Sign")
    assert [each["label"] for each in game.ada.sees["pending"]["options"]] == [
        "The next card",
        "The innermost card",
    ]
    answer(game.ada, "innermost")
    assert (game.ada.sees["card"]["name"], offered(game.ada)) == ("Firewall", [])
    on_to_the_next(game)
    assert offered(game.ada) == ["Detour Sign"]
    game.next_turn()
    game.raid(game.ada)
    assert (game.ada.sees["card"]["name"], game.ada.cards) == ("Door", [])


def test_an_access_buys_a_look_at_everything(game):
    game.ada.gets("Floor Plan")
    go_in(game, runners=[game.ben])
    play(game.ada, "Floor Plan")
    assert ([each["name"] for each in game.ada.sees["face_up"]], game.run.accesses) == (
        ["Laser", "Porridge"],
        1,
    )


def test_all_the_accesses_buy_one_in_a_sister_facility(game):
    research = FacilityType.objects.get(name="Research")
    game.control.do("facility.found", type=research, name="Annex", owner=game.holder("Acme"))
    game.ada.gets("Service Tunnel", "Skeleton Key")
    game.ada.do("run.equip", card=game.ada.copy("Skeleton Key"))
    game.control.do("facility.store", technology=game.card("Kite"), facility=game.facility("Annex"))
    go_in(game, runners=[game.ben])
    play(game.ada, "Service Tunnel")
    game.attempt("steal", 8)
    assert (game.run.status, "stolen Kite" in game.ada.cards) == ("over", True)


def test_a_trap_looks_like_a_technology_and_fires_when_drawn(game):
    game.control.do("card.give", card=game.card("Decoy Blueprint"), to=game.security.purse)
    game.security.do(
        "research.store_copy",
        copy=game.security.copy("Decoy Blueprint"),
        facility=game.facility("Fort"),
    )
    game.adjust(game.ada, "hack", -2)
    game.raid(game.ada, game.dot, at="Fort")
    assert "Decoy" not in str(game.ada.sees)
    game.ada.move("access", face_down=0)
    assert (game.ada["wounds"], game.ada.sees["face_up"], game.run.accesses) == (2, [], 1)


def test_a_virus_is_planted_pays_upgrades_and_then_beats_cards(game):
    research = FacilityType.objects.get(name="Research")
    game.control.do("facility.found", type=research, name="Annex", owner=game.holder("Acme"))
    game.ada.gets("Tapeworm 1", equip=True)
    for at in ("Lab", "HQ", "Fort", "Annex"):
        game.raid(game.ada, at=at)
        game.ada.move("plant", card=game.ada.copy("Tapeworm 1"))
        game.next_turn()
    assert (game.ada.cards, game.ada["credits"]) == (["equipped Tapeworm 2"], 5 + 3)

    game.raid(game.ada, at="Tower")
    with refused("Tapeworm isn't installed here"):
        play(game.ada, "Tapeworm 2")
    game.next_turn()
    go_in(game, "Door")
    play(game.ada, "Tapeworm 2")
    game.ada.move("roll")
    assert game.story[0] == "Tapeworm 2 beats Door outright."


def test_a_medic_shares_out_healing(game):
    game.ben.gets("Field Medic Bag", equip=True)
    for runner in (game.ada, game.cy):
        game.adjust(runner, "wounds", 2)
    go_in(game, "Guard", runners=[game.ben, game.cy])
    play(game.ben, "Field Medic Bag")
    for name in ("Ada", "Ada"):
        answer(game.ben, name)
    assert (game.ada["wounds"], game.cy["wounds"]) == (0, 1)


def test_a_payout_counts_its_owners_tags_before_adding_one(game):
    game.adjust(game.ada, "tags", 2)
    game.ada.gets("Livestream Rig", equip=True)
    go_in(game)
    game.ada.move("get_out")
    assert (game.ada["credits"], game.ada["tags"]) == (7, 3)


def test_a_manual_card_can_be_declared_as_anything_that_the_app_plays(game):
    game.ada.gets("Alarm")
    go_in(game, "Door")
    play(game.ada, "Alarm", wording="Pay 2 Credits: Destroy this protection card.")
    assert (game.ada["credits"], game.run.step) == (3, "breather")


def test_a_permanents_condition_is_its_owners_and_is_tested_at_each_roll(game):
    game.imports(equipment='name,category,effect\nRage,permanent,"If Wounded, +2 Brawn"')
    game.ada.gets("Rage", equip=True)
    game.adjust(game.dot, "wounds", 1)
    go_in(game, "Guard", "Camera", "Turnstile", runners=[game.dot])
    assert dice(game.ada) == 3 + 1
    game.lose()
    take(game, "Ada")
    game.ada.move("press_on")
    on_to_the_next(game)
    assert dice(game.ada) == 3 + 2 + 1


def test_a_permanents_choice_of_what_to_prevent_is_made_when_hit(game):
    game.imports(equipment="name,category,effect\nCloak,permanent,Prevent 1 Wound or 1 Tag")
    game.ada.gets("Cloak", equip=True)
    face(game, "Firewall")
    play(game.ada, "Cloak")
    answer(game.ada, "Tag")
    take(game)
    assert harm(game.ada) == (0, 0)
