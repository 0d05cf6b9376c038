"""Importing into a game that is under way."""

import pytest

from megagame.core.packs import sources
from tests import pack
from tests.cast import refused

CARDS = "code,name,kind,cost,challenge,consequence\n"


def test_importing_the_same_pack_again_changes_nothing(game):
    game.defend("Guard")
    game.next_turn()
    before = game.snapshot()
    game.imports(**pack.SHEETS)
    assert game.snapshot() == before


def test_a_corrected_card_stays_where_it_is_and_no_other_game_is_touched(game, new_game):
    other = new_game()
    untouched = other.snapshot()
    game.defend("Camera")
    game.security.gets("Camera")
    for _ in range(3):
        game.next_turn()
    game.imports(protection=f"{CARDS}p2,Big Camera,physical,6,Hack (5),1 Tag")

    assert "Big Camera" in game.security.cards
    listed = next(
        each for each in game.security.panel("shop")["sale"] if each["card"]["name"] == "Big Camera"
    )
    assert (listed["price"], listed["stock"]) == (6, 1)
    game.raid(game.ada)
    assert game.ada.sees["tests"][0]["strength"] == 5
    assert other.snapshot() == untouched


def test_with_no_code_column_cards_are_matched_by_name(game):
    sheet = "name,kind,challenge\ncamera,physical,Hack (9)\nMoat,physical,Brawn (1)"
    game.imports(protection=sheet)
    before = game.snapshot()
    game.imports(protection=sheet)

    assert (game.card("P2").facts["challenge"], game.card("P2").facts["cost"]) == ("Hack (9)", 2)
    assert (game.card("Moat").code, game.snapshot()) == ("MOAT", before)
    with refused("More than one is called “Guard”"):
        game.imports(protection="name,kind,challenge\nGuard,physical,Brawn (1)")


def test_what_mentions_a_renamed_card_follows_it(game):
    game.imports(protection=f"{CARDS}P3,Vault Door,physical,4,Brawn (3),End the Run")
    assert game.card("Key").facts["effect"] == "Beat Vault Door"
    assert game.card("Teapot").facts["effect"] == "Unlock: Vault Door"
    assert {"holder": "ACME", "card": "Vault Door"} in sources.of(game.scene.game)["holdings"]
    assert game.security.cards.count("Vault Door") == 1


def test_a_resolution_follows_a_renamed_team_and_other_text_is_left_alone(game):
    effects = "Income -2 for “Acme”.\n+1 Credits to acme; Income +1 for Rival"
    game.imports(
        agendas="code,name,text,resolution_1,effects_1,resolution_2\n"
        f'A3,Trams,For Acme,Yes,"{effects}",No',
        technologies="code,name,effect\nT4,Kite,Open the Door; Unlock: Door",
    )
    game.imports(
        teams="code,name,kind\nACME,Apex,corporation",
        protection=f"{CARDS}P3,Gate,physical,4,Brawn (3),End the Run",
    )
    trams = game.card("Trams").facts
    assert trams["effects_1"] == "Income -2 for “Apex”.\n+1 Credits to Apex; Income +1 for Rival"
    assert trams["text"] == "For Acme"
    assert game.card("Kite").facts["effect"] == "Open the Door; Unlock: Gate"


def test_one_problem_anywhere_imports_nothing(game):
    before = game.snapshot()
    with refused("(?s)row 3, kind.*row 2, effect: There is nothing called “Mote”"):
        game.imports(
            protection=f"{CARDS}P20,Moat,physical,1,Brawn (1)\nP21,Fog,wet,1,Hack (1)",
            technologies="code,name,effect\nT9,Spades,Unlock: Mote\nT10,Mist,Unlock: Fog",
        )
    assert game.snapshot() == before


def test_a_corrected_number_moves_by_the_correction(game):
    game.ada.do("credits.pay", to=game.ben.purse, amount=4)
    game.imports(roster="code,name,role,credits,brawn\nADA,Ada Prime,runner,7,2")
    assert (game.ada["credits"], game.ada["brawn"], game.ada["hack"]) == (3, 2, 2)
    assert game.holder("Ada Prime") == game.ada.purse


def test_a_new_seat_can_play_at_once(game, time):
    game.until("action")
    added = game.imports(roster="code,name,role,team,credits,brawn,body\nEVE,Eve,runner,Cats,2,1,3")
    eve = type(game)(game.scene.game, time).eve
    assert "Plan a run" in eve.browser().get(eve.url).text
    link = eve.api()
    game.undo(added)
    assert link.get("/api/v1/state/").status_code == 401


def test_starting_positions_change_only_until_the_clock_starts(game):
    def tower():
        return [each.copy.card.name for each in game.facility("Tower").installations.all()]

    game.imports(facilities="code,name,type,protection\nTOWER,Tower,Corporate,Lift")
    game.until("setup")
    game.imports(facilities="code,name,type,protection\nTOWER,Tower,Corporate,Tar")
    assert tower() == ["Lift"]


def test_rows_are_removed_only_when_asked_and_never_from_a_players_hand(game):
    without = "\n".join(line for line in pack.SHEETS["equipment"].splitlines() if "Map" not in line)
    game.imports(equipment=without)
    given = game.control.do("card.give", card=game.card("Map"), to=game.ada.purse)
    with refused(r"Map \(E17\) is in play"):
        game.imports(replace=True, equipment=without)

    game.undo(given)
    game.imports(replace=True, equipment=without)
    assert "Map" not in str(game.ada.panel("market"))


@pytest.mark.parametrize(
    ("sheets", "why"),
    [
        ({"protection": f"{CARDS}P2,Guard,physical,1,Hack (1)"}, "two of one title"),
        (
            {"facility_types": "code,name,cost,storage\nCORP,Corporate,20,1"},
            "more technologies than it can",
        ),
        ({"roster": "code,name,role,team\nA1,Ceo,security,ACME"}, "Only a runner can change sides"),
    ],
)
def test_a_correction_that_would_break_the_game_is_refused(game, sheets, why):
    game.defend("Guard", "Camera")
    with refused(why):
        game.imports(**sheets)


def test_a_card_is_not_changed_under_the_runners(game):
    game.defend("Camera")
    game.raid(game.ada)
    with refused("Runners are in Lab"):
        game.imports(protection=f"{CARDS}P2,Camera,physical,2,Sing")
