import pytest

from megagame.core.kit.errors import Malformed
from megagame.parts.upkeep.models import ToDo
from megagame.systems.custom.formulas.plainly import plainly
from tests.cast import refused
from tests.custom.cast import SHEETS


def with_order(play, row, **options):
    return play(orders=f"{SHEETS['orders']}\n{row}", **options)


def test_an_order_is_held_to_its_phase_its_role_its_limit_and_its_inputs(game):
    with refused("Recruit is for Orders"):
        game.ann.order("Recruit", target="Ash", amount=1)
    with pytest.raises(Malformed, match="isn't one of your choices"):
        game.bob.order("Feast")
    game.ann.order("Feast")
    with refused("once a turn"):
        game.ann.order("Feast")
    game.until("orders")
    for wrong in (
        {"amount": 1},
        {"target": "Ash"},
        {"target": "Blue", "amount": 1},
        {"target": "Ash", "amount": 10},
    ):
        with pytest.raises(Malformed):
            game.ann.order("Recruit", **wrong)
    with refused("That costs 8 Gold; Red has 7"):
        game.ann.order("Recruit", target="Ash", amount=8)
    game.next_turn()
    game.ann.order("Feast")
    assert game["Red", "fame"] == 5


def test_a_team_shares_a_limit_and_a_withdrawn_order_does_not_count(game):
    first = game.ann.order("Scheme")
    game.bob.order("Scheme")
    with refused("Your team can do that 2 times a turn"):
        game.bob.order("Scheme")
    game.ann.do("order.withdraw", order=first)
    game.bob.order("Scheme")
    with refused("has been withdrawn"):
        game.ann.do("order.withdraw", order=first)
    assert game["Red", "gold"] == 8


def test_a_revised_order_is_priced_afresh_or_left_as_it_was(game):
    game.until("orders")
    order, ash = game.ann.order("Recruit", target="Ash", amount=8), game.holder("Ash")
    assert game.ann.panel("quote", revise=order, target=ash, amount="9")["quote"]["why_not"] == ""
    game.ann.do("order.revise", order=order, target=ash, amount=9)
    with refused("It needs the target’s owner = your team"):
        game.ann.do("order.revise", order=order, target=game.holder("Birch"), amount=1)
    game.advance()
    assert (game["Red", "gold"], game["Ash", "troops"]) == (1, 11)


def test_one_whose_requirement_has_lapsed_comes_to_nothing(game):
    game.until("orders")
    game.ann.order("Recruit", target="Ash", amount=2)
    game.control.do("place.assign", place=game.holder("Ash"), owner=game.holder("Blue"))
    game.advance()
    assert game.ann.last.result == [
        "It came to nothing.",
        "It needs the target’s owner = your team.",
    ]
    assert (game["Red", "gold"], game["Ash", "troops"]) == (8, 2)


def test_who_was_first_changes_nothing(play):
    def owner(*names):
        game = with_order(play, "Seize,lord,,,,place,,,,,end of phase,1d6 > 1,target.owner = team")
        for name in names:
            getattr(game, name).order("Seize", target="Cove")
        game.advance()
        return game.holder("Cove").team.name, game.ann.last.result, game.cat.last.result

    assert owner("ann", "cat") == owner("cat", "ann")


def test_cost_and_odds_are_shown_first_and_the_roll_after(game):
    game.until("orders")
    quote = game.ann.quote("Slander", target="Blue")
    assert (quote["bills"], quote["odds"]) == ([{"cost": "1 Gold", "payer": "Red", "has": 10}], 50)
    game.ann.order("Slander", target="Blue")
    game.advance()
    assert game.ann.last.result[1].startswith("1d6 + Fame = ")
    assert game.ann.last.result[1].endswith(", Fame 3; against 7.")


PRYING = """Guess,lord,,,,house,1-99,,amount <= target.Gold,,end of phase,,Fame += 1
Outbid,lord,,,,house,,,,target.Gold Grain,end of phase,,Fame += 1
Duel,lord,,,,house,,,,,end of phase,1d6 > target.Gold,Fame += 1
Unmask,lord,,,,seat,,,"IS(target, spy)",,end of phase,,Fame += 1"""


def test_no_cost_odds_or_refusal_depends_on_a_hidden_number_or_role(play):
    def seen(gold, spy):
        game = with_order(play, PRYING)
        game.apply(f"Gold = {gold}", "Blue")
        game.deal(getattr(game, spy), "Spy")
        tried = [
            ("Guess", {"amount": 5}),
            ("Outbid", {}),
            ("Duel", {}),
            ("Unmask", {"target": "Cat"}),
        ]
        quotes = []
        for name, inputs in tried:
            quotes.append(game.ann.quote(name, **{"target": "Blue"} | inputs) | {"fitting": None})
            game.ann.order(name, **{"target": "Blue"} | inputs)
        return quotes, game.ann.sees

    poor, rich = seen(1, "cat"), seen(50, "dee")
    assert poor == rich
    assert (poor[0][1]["cost_unknown"], poor[0][2]["odds_unknown"]) == (True, True)


def test_a_hidden_requirement_is_refused_without_its_number(play):
    game = with_order(play, "Coup,lord,,,,,,,Plots >= 3,,at once,,Fame += 1")
    with refused("^You can't do that, for a reason that is hidden from you.$"):
        game.ann.order("Coup")


def test_a_formula_that_fails_changes_nothing_goes_to_control_and_holds_nobody_up(play):
    rules = (
        "name,when,for_each,effects\nShare,end of Talks,house,Fame += 1; Grain += 1 / (Lands - 1)"
    )
    game = with_order(
        play, "Split,lord,,1,,,,,,2 Gold,at once,,Fame += 1; Gold += 1 / Doom", rules=rules
    )
    assert "Control has been told" in game.ann.order("Split").result[0]
    assert (game["Red", "gold"], game["Red", "fame"]) == (10, 3)
    game.advance()
    assert (game.clock.phase, game["Red", "fame"], game["Blue", "fame"]) == ("orders", 3, 4)
    assert [*map(str, ToDo.objects.all())] == [
        "Split: It divides by zero. So it did nothing for Ann.",
        "Share: It divides by zero. So it did nothing for Red.",
    ]
    assert "Share couldn't be worked out. It divides by zero." in game.control.told


def test_controls_ruling_can_be_held_for_the_bell_and_is_for_the_order_as_it_was_read(game):
    order = game.ann.order("Scheme", text="Forge a will")
    assert game.control.waits == ["1 order to rule on"]
    game.ann.do("order.revise", order=order, text="Burn the will")
    with refused("has changed that order"):
        game.control.do("order.rule", order=order, verdict="success", revision=0)
    waiting = game.ann.panel("given")
    game.control.do(
        "order.rule", order=order, verdict="success", note="Ashes.", effects="Fame -= 2", hold=True
    )
    assert (game.ann.panel("given"), game["Red", "fame"]) == (waiting, 3)
    game.advance()
    assert game.ann.last.result == ["It succeeded.", "Ashes.", "Red’s Fame −2."]
    assert game["Red", "plots"] == 1


def test_an_order_that_control_refuses_costs_nothing(game):
    order = game.ann.order("Scheme", text="Fly")
    game.control.do("order.rule", order=order, verdict="refuse")
    with refused("already resolved"):
        game.control.do("order.rule", order=order, verdict="success")
    assert game["Red", "gold"] == 10


def test_undoing_the_bell_seals_its_orders_again_and_they_fall_the_same(game):
    game.until("orders")
    game.ann.order("Slander", target="Blue")
    game.advance()
    first = game.ann.last.result
    game.control.do("clock.step_back")
    assert game.ann.last.state == "sealed"
    game.advance()
    assert game.ann.last.result == first


def test_a_turn_cannot_be_undone_from_under_its_orders(game):
    game.next_turn()
    began = game.log.filter(command="clock.advance")[0]
    game.ann.order("Scheme", text="Later")
    with refused("Scheme"):
        game.control.do("journal.undo", entry=began.pk)
    assert game.clock.turn == 2


def test_a_refusal_puts_its_formula_in_words():
    assert plainly("NEXT_TO(target, team) and target.[Sea Trade] <= seat.Wit * 1.5") == (
        "the target next to your team and the target’s Sea Trade ≤ your Wit × 1.5"
    )


def test_an_amount_that_is_out_of_range_is_told_its_range(game):
    assert game.ann.quote("Recruit", target="Ash", amount=99)["why_not"].startswith(
        "How many goes from 1 to"
    )
