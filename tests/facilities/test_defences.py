from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from facilities import rules
from facilities.models import FacilityType
from megagame.core.kit.errors import Malformed
from research.models import Storage
from tests.cast import refused


def place(game, name="Lab"):
    return next(f for f in game.security.panel("defences")["facilities"] if f["name"] == name)


def stacks(game):
    return [[each["card"]["name"] for each in stack["cards"]] for stack in place(game)["stacks"]]


def install(game, name, at="Lab"):
    return game.security.do("facility.install", facility=game.facility(at), card=game.card(name))


def build(game, kind, name="Annex"):
    return game.ceo.do("facility.build", type=FacilityType.objects.get(name=kind), name=name)


def move(game, name, to):
    technology = Storage.objects.get(copy__card__name=name)
    return game.security.do("facility.move_technology", technology=technology, to=game.facility(to))


@pytest.mark.parametrize(("after", "cost"), [("ABC", 0), ("BCA", 1), ("CBA", 2)])
def test_reordering_costs_one_for_each_card_moved(after, cost):
    assert rules.reorder_cost(list("ABC"), list(after)) == cost


@given(st.permutations(range(6)))
def test_a_reorder_is_priced_at_the_fewest_cards_that_must_move(after):
    may_stay = (
        n for n in range(7) for kept in combinations(after, n) if list(kept) == sorted(kept)
    )
    assert rules.reorder_cost(range(6), after) == 6 - max(may_stay)


def test_a_facility_is_paid_for_now_and_counts_for_nothing_until_next_setup(game):
    build(game, "Security")
    annex = game.facility("Annex")
    assert (game.ceo["credits"], place(game)["stacks"][0]["slots"]) == (18, 4)
    with refused("still being built"):
        install(game, "Guard", at="Annex")
    run = game.group(game.ada, at=None)
    with pytest.raises(Malformed):
        game.ada.do("run.declare", run=run, facility=annex)

    game.next_turn()
    assert place(game)["stacks"][0]["slots"] == 5
    assert game.raid(game.ada, at="Annex").status == "running"


def test_building_needs_setup_the_money_and_a_known_type(game):
    build(game, "Corporate")
    with refused("That costs 20; Acme has 10 left"):
        build(game, "Corporate", "Second")
    with pytest.raises(Malformed):
        build(game, "Zoo", "Second")
    game.until("action")
    with refused("That is done in Setup"):
        build(game, "Research", "Second")


def test_a_new_card_goes_free_on_the_outside_of_its_own_stack(game):
    for name in ("Guard", "Firewall", "Door"):
        install(game, name)
    assert stacks(game) == [["Door", "Guard"], ["Firewall"]]
    assert (game.security["credits"], game.security.cards) == (30, ["Camera", "Guard"])


def test_a_facility_holds_one_card_of_each_title(game):
    game.security.gets("P9")
    install(game, "P1")
    with refused("already a Guard here"):
        install(game, "P9")
    install(game, "P9", at="HQ")


def test_a_stack_holds_three_and_one_more_for_each_security_facility(game):
    game.defend("Turnstile", "Lift", "Tar", "Toll")
    with refused("All 4 physical slots are full"):
        install(game, "Guard")
    install(game, "Firewall")
    assert game.rival_security.panel("defences")["facilities"][0]["stacks"][0]["slots"] == 3


def test_security_works_only_on_its_own_facilities_and_only_in_setup(game):
    with pytest.raises(Malformed):
        install(game, "Guard", at="Tower")
    game.until("action")
    with refused("That is done in Setup"):
        install(game, "Guard")


def test_each_facilitys_first_removal_each_turn_is_free(game):
    game.defend("Turnstile", "Lift", "Tar")
    game.defend("Toll", at="HQ")
    for name in ("Turnstile", "Toll"):
        game.security.do("facility.remove", installation=game.installed(name), price=0)
    with refused("now costs 1 Credit, not 0"):
        game.security.do("facility.remove", installation=game.installed("Lift"), price=0)

    game.security.do("facility.remove", installation=game.installed("Lift"))
    assert game.security["credits"] == 29
    assert {"Turnstile", "Toll", "Lift"} < set(game.security.cards)
    game.next_turn()
    assert place(game)["removal_cost"] == 0


def test_a_reorder_shows_its_price_first(game):
    game.defend("Guard", "Camera", "Door")
    lab = game.facility("Lab")
    order = [game.installed(name).pk for name in ("Door", "Camera", "Guard")]
    quote = game.security.panel("reorder", facility=lab, kind="physical", order=".".join(order))
    with refused("List every card of one stack"):
        game.security.do("facility.reorder", facility=lab, order=order[:2])

    game.security.do("facility.reorder", facility=lab, order=order, price=quote["cost"])
    assert (stacks(game)[0], game.security["credits"]) == (["Door", "Camera", "Guard"], 28)


def test_a_budget_leaves_the_purse_and_what_is_unspent_returns_after_action(game):
    game.defend("Firewall", "Tracer", budget=6)
    assert game.security["credits"] == 24
    with refused("Acme has 24 left"):
        game.security.do("facility.budget", facility=game.facility("HQ"), amount=25)

    game.raid(game.ada)
    game.break_in()
    game.ada.move("get_out")
    game.advance()
    assert game.security["credits"] == 29


def test_security_directs_at_one_facility(game):
    game.defend(directed=True)
    game.defend(directed=True, at="HQ")
    assert (place(game)["director"], place(game, "HQ")["director"]) == (None, "Security")


def test_budgets_and_directing_are_fixed_once_a_run_against_the_corporation_starts(game):
    game.until("action")
    game.defend(budget=2)
    game.raid(game.ada, at="HQ")
    with refused("fixed this turn"):
        game.defend(budget=3)
    with refused("fixed this turn"):
        game.defend(directed=True)

    game.rival_security.do("facility.budget", facility=game.facility("Tower"), amount=1)
    game.control.do("facility.budget", facility=game.facility("Lab"), amount=3)
    assert place(game)["budget"] == 3


def test_last_turns_choices_are_offered_again(game):
    game.defend(budget=4, directed=True)
    game.next_turn()
    assert (place(game)["budget"], place(game)["director"]) == (0, None)

    game.security.do("facility.repeat")
    assert (place(game)["budget"], place(game)["director"]) == (4, "Security")


def test_a_facility_stores_two_technologies_for_each_corporate_facility(game):
    kite = {"technology": game.card("Kite"), "facility": game.facility("Lab")}
    with refused("Lab is full: it holds 2"):
        game.control.do("facility.store", **kite)

    move(game, "Porridge", "Fort")
    game.control.do("facility.store", **kite)
    with refused("Lab is full"):
        move(game, "Porridge", "Lab")
    build(game, "Corporate")
    game.next_turn()
    move(game, "Porridge", "Lab")


def test_a_technology_stays_in_the_type_of_facility_it_needs(game):
    with refused("must be kept in a Research facility"):
        move(game, "Laser", "HQ")


def test_control_makes_a_plot_facility_that_plays_itself(game):
    game.control.do("facility.found", type=FacilityType.objects.get(name="Zoo"), name="Crypt")
    game.defend("Firewall", "Tracer", at="Crypt")
    game.control.do("facility.budget", facility=game.facility("Crypt"), amount=3)
    game.raid(game.ada, at="Crypt")
    game.break_in()
    game.ada.move("take_credits")
    assert (game.ada["credits"], game.number("Crypt", "credits")) == (7, 2)
