"""Recovery, and the equipment market."""

import pytest

from runs.models import Remedy
from tests.cast import refused


def recover(runner, name, amount, **more):
    return runner.do(
        "recovery.take", option=Remedy.objects.get(name__contains=name), amount=amount, **more
    )


@pytest.mark.parametrize(
    ("wounds", "faces", "left"),
    [(1, [], 0), (3, [2, 1], 1), (5, [3, 4, 5, 6], 1), (7, [5, 5, 5, 5, 5, 6], 5), (7, [2, 2], 4)],
)
def test_the_nhs_heals_one_and_another_for_each_die_that_reaches_the_number_rolled(
    game, wounds, faces, left
):
    game.adjust(game.dot, "wounds", wounds)
    game.until("action")
    with game.roll_for(*faces):
        recover(game.dot, "NHS", len(faces))
    assert (game.dot["wounds"], game.dot["credits"]) == (left, 5)


def test_the_nhs_shows_the_odds_for_each_number_of_dice(game):
    game.adjust(game.dot, "wounds", 4)
    game.until("action")
    offers = game.dot.panel("recovery")["options"][0]["offers"]
    assert [(o["amount"], o["percent"], o["average"]) for o in offers] == [
        *((1, "100%", 2), (2, "83%", 2.7), (3, "67%", 3))
    ]
    with refused("from 0 to 3 dice"):
        recover(game.dot, "NHS", 4)


def test_private_healthcare_and_a_scrub_cost_three_each(game):
    game.adjust(game.ada, "wounds", 3)
    game.adjust(game.ben, "tags", 2)
    game.adjust(game.ben, "credits", 1)
    game.until("action")
    with refused("That costs 6; Ada has 5 left"):
        recover(game.ada, "Private", 2)
    recover(game.ada, "Private", 1)
    recover(game.ben, "scrub", 2)
    assert (game.ada["wounds"], game.ada["credits"], game.ben["tags"], game.ben["credits"]) == (
        2,
        2,
        0,
        0,
    )


def test_a_safe_house_removes_one_tag(game):
    game.adjust(game.ada, "tags", 2)
    game.until("action")
    with refused("no Wounds"):
        recover(game.ada, "NHS", 0)
    with refused("from 1 to 1 Tags"):
        recover(game.ada, "safe house", 2)
    recover(game.ada, "safe house", 1)
    assert game.ada["tags"] == 1


def test_one_tag_is_bought_off_in_each_team_time_even_after_an_action(game):
    game.adjust(game.ada, "tags", 3)
    game.raid(game.ada)
    with refused("That is done in Team Time"):
        game.ada.do("recovery.buy_off")
    game.until("team_time")
    game.ada.do("recovery.buy_off")
    with refused("one Tag in each Team Time"):
        game.ada.do("recovery.buy_off")
    assert (game.ada["tags"], game.ada["credits"]) == (2, 2)


def test_control_reprices_closes_and_adds_options(game):
    game.adjust(game.ada, "wounds", 3)
    game.until("action")
    game.control.do("recovery.change", option=Remedy.objects.get(treats="nhs"), open=False)
    game.control.do("recovery.change", option=Remedy.objects.get(treats="wounds"), price=5)
    game.control.do("recovery.add", name="The vet", treats="wounds", price=1, most=2)
    with refused("The NHS has closed"):
        recover(game.ada, "NHS", 1)
    with refused("now costs 5 Credits"):
        recover(game.ada, "Private", 1, price=3)
    recover(game.ada, "vet", 2)
    assert (game.ada["wounds"], game.ada["credits"]) == (1, 3)


def test_the_market_sells_in_setup_what_control_has_stocked(game):
    crowbar = game.card("Crowbar")
    game.control.do("shop.set_market", card=crowbar, stock=1, price=4)
    with refused("now costs 4"):
        game.ada.do("shop.buy_equipment", card=crowbar, price=3)
    game.ada.do("shop.buy_equipment", card=crowbar)
    with refused("The last Crowbar has been sold"):
        game.ben.do("shop.buy_equipment", card=crowbar)
    with refused("That costs 9; Ben has 5 left"):
        game.ben.do("shop.buy_equipment", card=game.card("Rig"))
    game.until("action")
    with refused("That is done in Setup"):
        game.ben.do("shop.buy_equipment", card=game.card("Deck"))
    assert (game.ada.cards, game.ada["credits"]) == (["Crowbar"], 1)
