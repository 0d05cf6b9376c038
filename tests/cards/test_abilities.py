import pytest

from facilities.models import FacilityType
from megagame.core.kit.errors import Malformed
from tests.cards.table import answer, harm, take
from tests.cast import refused


def usable(player):
    return {each["name"]: each for each in player.panel("abilities")["usable"]}


def use(player, ability, /, **aim):
    return player.do("ability.use", ability=usable(player)[ability]["id"], **aim)


def notes(player):
    return [[line["name"] for line in each["lines"]] for each in player.panel("notebook")["intel"]]


def test_a_scout_sees_a_card_for_each_success_once_in_each_setup(game):
    game.defend("Guard", "Door", "Firewall")
    game.cy.gets("Window Cleaner")
    with game.roll_for(8, 5, 1, 1):
        use(game.cy, "Window Cleaner", facility=game.facility("Lab"))
    assert (notes(game.cy), notes(game.dot)) == ([["Guard", "Door"]], [])
    with refused("once per turn"):
        use(game.cy, "Window Cleaner", facility=game.facility("Lab"))
    game.until("action")
    assert usable(game.cy)["Window Cleaner"]["why_not"] == "It is used in Setup."


@pytest.mark.parametrize("faces", [(8, 8, 1), (8, 1, 1)])
def test_more_successes_than_failures_find_something_and_fewer_warn_security(game, faces):
    with game.roll_for(*faces, 1, 1):
        use(game.dot, "Dumpster", facility=game.facility("Tower"))
    warned = "looking into Tower" in str(game.rival_security.panel("notices"))
    assert (game.dot.cards, warned) == (
        (["location Teapot"], False) if faces[1] == 8 else ([], True)
    )


def test_an_ability_is_its_holders_alone(game):
    with pytest.raises(Malformed, match="one of your choices"):
        game.cy.do("ability.use", ability=usable(game.dot)["Dumpster"]["id"])
    assert "Dumpster" not in str(game.cy.panel("abilities"))


def test_anothers_tags_are_removed_without_being_counted_aloud(game):
    game.ada.gets("Record Wiper")
    game.adjust(game.cy, "tags", 2)
    with game.roll_for(8, 8, 8, 1, 1):
        use(game.ada, "Record Wiper", runner=game.cy)
    assert (game.cy["tags"], usable(game.ada)["Record Wiper"]["left"]) == (0, 1)
    assert game.ada.panel("abilities")["results"] == [
        "Record Wiper on Cy: Ada rolled 5d8: 3 successes."
    ]
    assert game.cy.told[0] == "Someone used Record Wiper on you. Cy is rid of 2 Tags."


def test_a_team_shares_its_uses_and_pays_even_for_a_miss(game):
    game.adjust(game.ada, "tags", 1)
    use(game.rival_ceo, "Heavies", runner=game.ben)
    with refused("once per turn"):
        use(game.rival_security, "Heavies", runner=game.ada)
    assert (harm(game.ben), game.rival_ceo["credits"]) == ((0, 0), 15)
    game.next_turn()
    use(game.rival_security, "Heavies", runner=game.ada)
    assert harm(game.ada) == (1, 1)


def test_a_barred_runner_stays_at_home_but_can_work(game):
    game.adjust(game.ben, "tags", 1)
    run = game.group(game.ada, game.ben)
    use(game.rival_ceo, "Warrant", runner=game.ben)
    game.begin_runs()
    assert [str(each.seat) for each in run.members.all()] == ["Ada"]
    with refused("barred from running"):
        game.ben.do("run.form")
    game.ben.do("work.alone")


def test_one_corporation_builds_for_another(game):
    research = FacilityType.objects.get(name="Research")
    use(game.rival_ceo, "Masons", corporation=game.holder("Acme"), type=research, name="Gift")
    assert (str(game.facility("Gift").owner), game.rival_ceo["credits"], game.ceo["credits"]) == (
        "Acme",
        12,
        30,
    )


def test_a_choice_waits_and_a_use_a_game_does_not_come_back(game):
    use(game.cy, "Day Off")
    answer(game.cy, "Credits")
    game.next_turn()
    assert (game.cy["credits"], usable(game.cy)["Day Off"]["why_not"]) == (
        8,
        "Used up for this game.",
    )


def test_a_freelancer_directs_once_hired_and_spends_their_own_credits_last(game):
    game.fay.gets("Hired Gun", "Cheap Shot")
    game.defend("Guard", budget=1)
    use(game.fay, "Hired Gun", facility=game.facility("Lab"))
    assert (game.facility("Lab").director, game.rival_security.panel("hired_guns")["offers"]) == (
        None,
        [],
    )
    game.security.do("facility.hire", offer=game.security.panel("hired_guns")["offers"][0]["id"])
    with refused("had this turn's action"):
        game.fay.do("run.form")

    game.raid(game.ada)
    with refused("whoever is Directing"):
        game.security.move("activate")
    game.fay.move("activate")
    game.lose()
    (addition,) = game.fay.panel("incursions")["large"][0]["additions"]
    game.fay.move("add", addition=addition["key"])
    with refused("can't be added now"):
        game.fay.move("add", addition=addition["key"])
    game.fay.move("no_charge")
    take(game)
    assert (game.ada["wounds"], game.fay["credits"], game.number("Lab", "credits")) == (2, 4, 0)


def test_a_payout_is_on_the_sheet_and_a_manual_ability_is_a_reminder(game):
    game.until("team_time")
    sheet = game.control.panel("sheet")
    assert [(it["name"], it["delta"]) for it in sheet["lines"] if it["reason"] == "Pension"] == [
        ("Fay", 2)
    ]
    assert {"owner": "Cy", "source": "Hunch", "text": "Control tells you one true thing"} in sheet[
        "reminders"
    ]


def test_control_sees_a_free_roll_and_no_other_player_does(game):
    with game.roll_for(6, 2):
        game.press.do("dice.roll", number=2, die="d6", reason="A hunch")
    assert (
        game.control.panel("free_rolls")["rolls"][0]["text"] == "2d6: 1 success, 8 in all. A hunch"
    )
    assert (len(game.press.panel("dice")["rolls"]), game.ada.panel("dice")["rolls"]) == (1, [])


def test_the_catalogue_has_what_is_on_sale_or_rumoured_and_no_more(game):
    def names(**query):
        return [each["card"]["name"] for each in game.press.panel("catalogue", **query)["cards"]]

    assert names(q="CROW") == ["Crowbar"]
    assert names(of="protection").count("Guard") == 2
    assert not {"Oracle", "Mirror"} & {*names(of="protection")}


def test_an_unlimited_stock_never_sells_out(game):
    game.imports(
        equipment="code,name,category,cost,stock,effect\nE15,Key,single use,1,Unlimited,Beat Door"
    )
    for _ in range(5):
        game.ada.do("shop.buy_equipment", card=game.card("Key"))
    assert game.ada.cards == ["Key"] * 5
