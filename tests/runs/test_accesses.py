import pytest

from runs.models import Intel
from tests.cast import refused
from tests.everything.systems.running_hot.secrets.runs import second_security


def access(game, name):
    """Go straight to a technology, with a Location card."""
    leader = next(each for each in game.players if each.pk == game.run.leader_id)
    clue = {"technology": game.card(name), "facility": game.run.facility}
    game.control.do("run.give_location", runner=leader, **clue)
    leader.move("use_location", card=leader.purse.copies.get(form="location"))


def stored(game, at="Lab"):
    (place,) = (each for each in game.research.panel("vault")["places"] if each["name"] == at)
    return [technology["name"] for technology in place["technologies"]]


def pools(runner):
    return {each["action"]: each["pool"]["dice"] for each in runner.sees["attempts"]}


def test_each_runner_gives_one_access_and_the_leader_spends_them(game):
    game.raid(game.ada, game.ben)
    with refused("up to Ada"):
        game.ben.move("take_credits")

    game.ada.move("take_credits")
    game.ada.move("access", face_down=0)
    game.ada.move("put_back")
    assert (game.run.status, game.run.won) == ("over", True)


def test_technologies_are_picked_face_down_and_once_seen_by_name(game):
    game.raid(game.ada, game.ben, game.cy)
    assert (game.ada.sees["face_down"], game.ada.sees["face_up"]) == ([0, 1], [])
    game.ada.move("access", face_down=1)
    name = game.ada.sees["technology"]["name"]
    game.attempt("copy", 0)

    (seen,) = game.ada.sees["face_up"]
    assert (game.ada.sees["face_down"], seen["name"]) == ([0], name)
    game.ada.move("access", technology=seen["id"])
    assert game.ada.sees["technology"]["name"] == name


def test_helpers_are_halved_to_copy_but_roll_in_full_to_steal_or_destroy(game):
    game.raid(game.ada, game.ben)
    access(game, "Laser")
    assert pools(game.ada) == {"copy": 5 + 2, "steal": 5 + 5, "destroy": 5 + 5}

    game.set("helpers_halved", 1)
    assert pools(game.ada) == {"copy": 7, "steal": 7, "destroy": 7}


@pytest.mark.parametrize(("successes", "gets"), [(0, []), (3, ["weak Laser"]), (4, ["good Laser"])])
def test_copying_leaves_the_technology_where_it_is(game, successes, gets):
    game.raid(game.ada)
    access(game, "Laser")
    game.attempt("copy", successes)
    assert (game.ada.cards, stored(game)) == (gets, ["Laser", "Porridge"])


def test_stealing_needs_the_ability(game):
    game.raid(game.ada)
    access(game, "Laser")
    with refused("needs a runner with the Steal ability"):
        game.ada.move("attempt", action="steal")


@pytest.mark.parametrize(("name", "score"), [("Laser", 8), ("Porridge", 5)])
def test_meeting_the_steal_score_gives_the_leader_the_card(game, name, score):
    game.ben.gets("Rig", equip=True)
    game.raid(game.ada, game.ben)
    access(game, name)
    game.attempt("steal", score - 1)
    assert name in stored(game)

    access(game, name)
    game.attempt("steal", score)
    assert game.ada.cards == [f"stolen {name}"]
    assert name not in stored(game)


@pytest.mark.parametrize(
    ("successes", "gear", "discounts"),
    [(1, [], []), (2, [], [75]), (12, [], [50]), (8, ["Thermite"], [25]), (12, ["Thermite"], [0])],
)
def test_destroying_leaves_the_owner_a_discount(game, successes, gear, discounts):
    game.ada.gets(*gear, equip=True)
    game.raid(game.ada)
    access(game, "Laser")
    game.attempt("destroy", successes)

    assert [ruin["discount"] for ruin in game.research.panel("vault")["ruins"]] == discounts
    assert ("Laser" in stored(game)) == (not discounts)


def test_a_wrong_location_card_wastes_the_access(game):
    game.raid(game.ada, game.ben)
    access(game, "Teapot")
    assert (game.run.accesses, game.ada.cards) == (1, [])
    assert game.story[0] == "Teapot isn't here. The access is wasted."


def test_the_credits_card_counts_installed_cards_and_is_taken_once(game):
    game.defend("Guard", "Firewall", "Tracer")
    game.raid(game.ada, game.ben)
    game.break_in()
    game.ada.move("take_credits")

    assert (game.ada["credits"], game.number("Acme", "credits")) == (5 + 3 + 3, 30)
    with refused("only once a run"):
        game.ada.move("take_credits")


def test_a_director_watches_the_accesses(game):
    game.defend(directed=True)
    game.raid(game.ada)
    access(game, "Laser")
    assert game.security.sees["technology"]["name"] == "Laser"


def test_a_research_facility_tells_what_another_stores_and_not_its_director(game):
    game.defend(directed=True)
    game.raid(game.ada, game.ben)
    game.ada.move("use_effect", effect="look_up", facility=game.facility("Tower"))

    (note,) = game.ben.panel("notebook")["intel"]
    assert (note["title"], note["lines"][0]["name"]) == ("Technologies in Tower", "Teapot")
    assert not any("Tower" in event["text"] for event in game.security.sees["story"])
    with refused("only once a run"):
        game.ada.move("use_effect", effect="look_up", facility=game.facility("HQ"))


def test_a_spy_learns_the_titles_and_looks_at_three_cards(game):
    game.defend("Guard", "Camera", "Door", "Firewall")
    game.raid(game.ada, at="Fort")
    game.ada.move("use_effect", effect="spy", facility=game.facility("Lab"))
    intel = Intel.objects.get()
    for place in (0, 1, 3):
        game.ada.do("run.read_card", intel=intel, card=place)
    with refused("as many of these as you may"):
        game.ada.do("run.read_card", intel=intel, card=2)

    lines = game.ada.panel("notebook")["intel"][0]["lines"]
    assert [(line["name"], bool(line["card"])) for line in lines] == [
        ("Guard", True),
        ("Camera", True),
        ("Door", False),
        ("Firewall", True),
    ]


def test_the_vault_gives_up_its_written_files_and_then_blank_ones(game):
    for runner in (game.ada, game.cy):
        game.raid(runner, at="Fort")
        runner.move("use_effect", effect="blackmail")
    assert (game.ada.cards, game.cy.cards) == (["The Ledger"], ["A file on Acme"])


@pytest.mark.parametrize(("dump", "paid", "income"), [(False, 3, 9), (True, 4, 8)])
def test_a_stock_certificate_is_cashed_once(game, dump, paid, income):
    game.raid(game.ada, at="HQ")
    with refused("doesn't offer that"):
        game.ada.move("use_effect", effect="blackmail")
    game.ada.move("use_effect", effect="stock")
    certificate = game.ada.copy("Acme stock certificate")
    game.ada.do("trade.cash_certificate", certificate=certificate, dump=dump)

    assert (game.ada["credits"], game.number("Acme", "income")) == (5 + paid, income)
    assert game.ada.cards == []


def test_a_researched_types_effect_is_hidden_until_a_runner_has_been_inside(game):
    def zoo_effect(runner):
        runner.do("run.form")
        return next(t["effect"] for t in runner.panel("targets")["types"] if t["name"] == "Zoo")

    game.raid(game.ada, at="Petting Zoo")
    game.next_turn()
    assert (zoo_effect(game.ada), zoo_effect(game.ben)) == ("Free the animals", None)


@pytest.mark.parametrize("ending", ["get out", "stopped", "turn ends"])
def test_losses_take_effect_however_the_run_ends(game, ending):
    game.ada.gets("Rig", equip=True)
    game.raid(game.ada, game.ben, game.cy, game.dot)
    for name, action in (("Laser", "steal"), ("Porridge", "destroy")):
        access(game, name)
        game.attempt(action, 8)
    assert (game.ada.sees["face_down"], game.ada.sees["face_up"]) == ([], [])
    assert [each["source"] for each in game.ada.sees["edges"]] == ["Laser", "Porridge", "Rig"]
    access(game, "Laser")
    assert game.story[0] == "Laser isn't here. The access is wasted."
    assert stored(game) == ["Laser", "Porridge"]
    assert game.control.panel("paper")["losses"][0] == "Laser has been stolen at Lab"

    if ending == "get out":
        game.ada.move("get_out")
    elif ending == "stopped":
        game.control.do("run.stop", run=game.run)
    else:
        game.next_turn()
    assert (stored(game), game.ada.cards) == ([], ["stolen Laser", "equipped Rig"])
    assert [each["name"] for each in game.research.panel("vault")["ruins"]] == ["Porridge"]


def test_the_director_can_still_read_what_they_saw_in_team_time(game):
    game.defend(directed=True)
    game.raid(game.ada)
    game.ada.move("take_credits")
    game.until("team_time")
    (line,) = game.security.panel("incursions")["lines"]
    assert [each["text"] for each in line["story"]] == game.story


def test_looking_the_story_up_shows_no_more_than_the_page_does(game):
    second_security(game)
    game.defend("Guard", directed=True)
    game.raid(game.ada, game.cy)
    game.security.move("activate")
    game.win()
    game.cy.move("leave")
    game.break_in()
    game.ada.move("take_credits")

    def knows(player):
        return "Credits card" in str(player.panel("run_story", of=game.run)["story"])

    readers = (game.ada, game.security, game.cy, game.players[-1])
    assert [knows(each) for each in readers] == [True, True, False, False]
