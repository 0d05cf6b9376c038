import pytest

from facilities.models import FacilityType
from megagame.core.models import recording
from megagame.parts.cards.models import Copy
from tests.cards.table import strength
from tests.cards.test_abilities import usable, use
from tests.cast import refused


def has(game, *names, at="Fort"):
    for name in names:
        game.control.do("facility.store", technology=game.card(name), facility=game.facility(at))


def loses(game, name):
    game.control.do("card.move", card=game.ceo.copy(name), to=game.ada.purse)


def found(game, *names):
    research = FacilityType.objects.get(name="Research")
    for name in names:
        game.control.do("facility.found", type=research, name=name, owner=game.holder("Acme"))


def paid(game):
    """Acme's lines on this turn's sheet. The next turn then begins."""
    game.until("team_time")
    lines = game.control.panel("sheet")["lines"]
    game.advance()
    return {each["reason"]: each["delta"] for each in lines if each["name"] == "Acme"}


def test_income_and_payouts_are_lines_on_the_sheet_until_their_source_is_lost(game):
    has(game, "Dividend", "Rents")
    assert paid(game) == {"Income": 9, "Income from Dividend": 2, "Rents": 3}
    loses(game, "Dividend")
    assert (paid(game), game.ceo["credits"]) == ({"Income": 9, "Rents": 3}, 30 + 14 + 12)


def test_a_change_to_the_city_is_made_once_as_it_is_researched(game):
    game.research.do(
        "research.research", technology=game.card("Dividend"), facility=game.facility("HQ")
    )
    game.next_turn()
    game.next_turn()
    assert game.number("Procatorion", "stability") == 5


def test_a_bonus_steps_with_the_number_of_facilities(game):
    has(game, "Network")
    found(game, "Two", "Three", "Four")
    assert paid(game)["Income from Network × 2"] == 2


def test_a_type_of_facility_gives_its_benefit_for_each_and_the_ceo_is_told_of_it(game):
    game.imports(facility_types="code,name,cost,benefit\nRES,Research,8,Income +2")
    found(game, "Two")
    assert {it["name"]: it["benefit"] for it in game.ceo.panel("build")["types"]}[
        "Research"
    ] == "Income +2"
    assert paid(game)["Income from Research × 2"] == 4


def test_building_and_reordering_cost_less(game):
    has(game, "Prefab")
    game.defend("Guard", "Door")
    game.ceo.do("facility.build", type=FacilityType.objects.get(name="Research"), name="Shed")
    order = [game.installed(name).pk for name in ("Door", "Guard")]
    game.security.do("facility.reorder", facility=game.facility("Lab"), order=order, price=0)
    assert game.ceo["credits"] == 30 - 5


def test_a_slot_is_for_one_kind_and_its_card_stays_when_it_is_lost(game):
    has(game, "Racks")
    game.defend("Firewall", "Tracer", "Virus", "Lawyer", "Oracle", "Guard", "Door", "Lift", "Tar")
    with refused("All 4 physical slots"):
        game.defend("Camera")
    working = {each["label"]: each["parts"] for each in game.security.panel("benefits")["sums"]}
    assert [part["label"] for part in working["Cyber slots"]] == [
        "Every stack",
        "Security × 1",
        "Racks",
    ]
    loses(game, "Racks")
    assert game.faults() == []


@pytest.mark.parametrize("directed", [True, False])
def test_strength_shows_in_the_working_and_runners_are_not_told_its_source(game, directed):
    has(game, "Drill", "Ice")
    game.defend("Guard", directed=directed)
    game.raid(game.ada)
    if directed:
        assert game.security.sees["tests"][0]["parts"][-1] == {"label": "Drill", "amount": 2}
        game.security.move("activate")
    assert (strength(game.ada), "Drill" in str(game.ada.sees)) == (2 + 2 * directed, False)


def test_one_activation_a_run_is_free(game):
    has(game, "Standby")
    game.defend("Firewall", "Tracer", "Virus", budget=5)
    game.raid(game.ada)
    game.break_in()
    assert game.number("Lab", "credits") == 5 - 2


def test_a_researcher_is_dealt_more_cards(game):
    has(game, "Library")
    game.until("action")
    assert [
        len(it.panel("research_table")["hand"]) for it in (game.research, game.rival_research)
    ] == [7, 5]


def test_whoever_accesses_the_facility_is_handed_a_card(game):
    has(game, "Samples")
    game.raid(game.ada, at="Fort")
    game.ada.move("use_effect", effect="gift")
    assert game.ada.cards == ["Patch"]


def test_equipment_is_made_at_a_price_while_the_technology_lasts(game):
    has(game, "Foundry")
    use(game.research, "Foundry")
    assert (game.ceo["credits"], "Crowbar" in game.ceo.cards) == (28, True)
    loses(game, "Foundry")
    assert usable(game.research) == {}


def test_a_research_card_of_a_chosen_suit_and_value_needs_enough_facilities(game):
    has(game, "Printer")
    game.grant(leaf=9)
    assert usable(game.research) == {}
    found(game, "Two")
    with refused("a value from 3 to 5"):
        use(game.research, "Printer", suit="leaf", value=6)
    use(game.research, "Printer", suit="leaf", value=4)
    assert (game.research["leaf"], bool(game.research.copy("4 Leaf"))) == (1, True)
    game.until("action")
    assert game.research.panel("research_table")["hand"]


def test_what_stays_manual_is_on_every_sheet_until_it_is_lost(game):
    def reminders():
        return [(it["owner"], it["source"]) for it in game.control.panel("sheet")["reminders"]]

    game.next_turn()
    assert ("Acme", "Laser") in reminders()
    loses(game, "Laser")
    assert ("Acme", "Laser") not in reminders()


def test_a_technology_that_control_has_applied_by_hand_is_not_paid_twice(game):
    has(game, "Dividend")
    # As an earlier release stored it.
    with recording.record():
        Copy.objects.filter(card__name="Dividend").update(detail={})
    assert paid(game) == {"Income": 9}
