import pytest

from facilities.models import FacilityType
from megagame.core.kit.errors import Malformed
from megagame.core.packs import games
from megagame.decks.sheet import BadPack
from research.models import Proposal, Storage
from tests import pack
from tests.cast import refused


def nodes(player):
    waiting = [node for group in player.panel("tree")["groups"] for node in group["nodes"]]
    for node in waiting:
        waiting += node["children"]
    return {node["name"]: node for node in waiting}


def research(game, name, at="HQ"):
    return game.research.do(
        "research.research", technology=game.card(name), facility=game.facility(at)
    )


def store(game, name, form, at="Fort"):
    copy = game.copy_for("Acme", name, form)
    game.research.do("research.store_copy", copy=copy, facility=game.facility(at))


def to_dos(game):
    return [(each["source"], each["text"]) for each in game.control.panel("sheet")["to_dos"]]


def lose(game, name, at, action="steal", successes=9):
    game.ada.gets("Rig")
    if not game.ada.purse.copies.filter(form="equipped"):
        game.ada.do("run.equip", card=game.ada.copy("Rig"))
    clue = {"technology": game.card(name), "facility": game.facility(at)}
    game.control.do("run.give_location", runner=game.ada, **clue)
    game.raid(game.ada, at=at)
    game.break_in()
    game.ada.move("use_location", card=game.ada.purse.copies.get(form="location"))
    game.attempt(action, successes)


def test_the_tree_shows_what_is_owned_what_is_affordable_and_what_is_missing(game):
    game.grant(leaf=2, cog=1)
    tree = nodes(game.research)
    assert {name: (node["status"], node["missing"]) for name, node in tree.items()} == {
        "Laser": ("owned", []),
        "Prophecy": ("missing", ["You are short of 2 Cog."]),
        "Porridge": ("owned", []),
        "Menagerie": ("ready", []),
        "Kite": ("missing", ["You are short of 1 Brain and 1 Maths."]),
    }
    assert tree["Laser"]["children"] == [tree["Prophecy"]]
    assert nodes(game.rival_research)["Menagerie"]["missing"][0] == "It needs Porridge."


def test_researching_costs_points_once_and_leaves_its_effect_to_control(game):
    game.grant(cog=3, brain=1, leaf=1, maths=1)
    research(game, "Kite")
    assert to_dos(game) == [("Acme researched Kite", "Cheers up the Mayor")]
    with refused("already researched"):
        research(game, "Kite")
    with refused("short of 1 Cog"):
        research(game, "Prophecy")


def test_researching_needs_setup_room_and_the_technology_to_be_in_your_tree(game):
    game.grant(cog=9, brain=9)
    with refused("Lab is full"):
        research(game, "Prophecy", at="Lab")
    with pytest.raises(Malformed):
        research(game, "Teapot")
    game.until("action")
    with refused("That is done in Setup"):
        research(game, "Prophecy")
    assert game.research["cog"] == 9


def test_an_unlock_gives_one_card_and_researching_it_again_another_at_half_price(game):
    game.grant(cog=5)
    with refused("don't have Prophecy working"):
        game.research.do("research.again", technology=game.card("Prophecy"))
    research(game, "Prophecy")
    game.next_turn()
    assert (game.security.cards.count("Oracle"), to_dos(game)) == (1, [])

    game.research.do("research.again", technology=game.card("Prophecy"))
    assert (game.security.cards.count("Oracle"), game.research["cog"]) == (2, 0)
    with refused("unlocks no card"):
        game.research.do("research.again", technology=game.card("Laser"))


def test_a_facility_type_can_be_built_only_while_its_technology_is_held(game):
    game.grant(leaf=2)
    research(game, "Menagerie")
    assert "Crowbar" in game.ceo.cards
    game.ceo.do("facility.build", type=FacilityType.objects.get(name="Zoo"), name="Ark")
    assert "Zoo" not in [each["name"] for each in game.rival_ceo.panel("build")["types"]]

    lose(game, "Menagerie", "HQ")
    assert "Zoo" not in [each["name"] for each in game.ceo.panel("build")["types"]]


def test_a_stolen_technology_stops_working_at_once(game):
    game.grant(cog=3)
    lose(game, "Laser", "Lab")
    assert nodes(game.research)["Prophecy"]["missing"] == ["It needs Laser."]
    assert to_dos(game) == [("Acme lost Laser", "This no longer applies: Blinds one critic a turn")]


def test_a_destroyed_technology_is_salvaged_once_in_the_facility_it_needs(game):
    lose(game, "Laser", "Lab", "destroy", 2)
    game.next_turn()
    game.grant(cog=2, brain=1)
    with refused("must be kept in a Research facility"):
        research(game, "Laser")
    research(game, "Laser", at="Lab")
    assert (game.research["cog"], game.research.panel("vault")["ruins"]) == (0, [])


@pytest.mark.parametrize(
    ("forms", "left"),
    [(["weak"], (1, 0)), (["good"], (2, 1)), (["stolen"], (2, 1)), (["weak", "good"], (2, 1))],
)
def test_a_stored_copy_opens_a_rivals_technology_and_the_best_discount_applies_alone(
    game, forms, left
):
    game.grant(cog=5, brain=3)
    game.copy_for("Acme", "Teapot", "good")
    assert "Teapot" not in nodes(game.research)

    for form in forms:
        store(game, "Teapot", form)
    assert game.security.cards.count("Door") == 1
    research(game, "Teapot", at="Fort")

    assert (game.research["cog"], game.research["brain"]) == left
    assert game.security.cards.count("Door") == 2
    assert Storage.objects.filter(facility__name="Fort").count() == len(forms)


def test_copies_take_storage_until_they_are_taken_out(game):
    for _ in range(2):
        store(game, "Teapot", "weak")
    with refused("Fort is full"):
        store(game, "Kite", "good")
    game.research.do("research.take_out", copy=Storage.objects.filter(copy__form="weak")[0])
    store(game, "Kite", "good")


def test_a_weak_copy_that_is_stolen_stays_weak(game):
    store(game, "Teapot", "weak")
    lose(game, "Teapot", "Fort")
    assert "weak Teapot" in game.ada.cards


def test_sharing_gives_a_copy_and_keeps_the_original(game):
    share = {"technology": game.card("Teapot"), "to": game.holder("Acme")}
    game.rival_research.do("research.share", **share)
    with refused("shared Teapot with Acme this turn"):
        game.rival_research.do("research.share", **share)

    (copy,) = game.research.panel("vault")["loose"]
    assert (copy["name"], copy["discount"]) == ("Teapot", 50)
    assert nodes(game.rival_research)["Teapot"]["status"] == "owned"


def test_its_owner_needs_one_piece_of_a_split_technology(game):
    game.grant("Rival", cog=4)
    for code in ("T7", "T8"):
        game.rival_research.do(
            "research.research", technology=game.card(code), facility=game.facility("Petting Zoo")
        )
        assert game.rival_research.cards == ["Rig"]


def test_a_thief_must_collect_and_research_every_piece(game):
    game.grant(cog=2)
    store(game, "T7", "stolen")
    with refused("You have 1 of its 2 pieces"):
        research(game, "T7")

    store(game, "T8", "good")
    research(game, "T7")
    assert "Rig" not in game.research.cards
    research(game, "T8")
    assert "Rig" in game.research.cards


def test_control_prices_a_proposal_into_one_tree(game):
    with refused("already a technology called"):
        game.research.do("research.propose", name="teapot", description="Ours")
    game.research.do("research.propose", name="Moon Base", description="A base, on the Moon")
    proposal = Proposal.objects.get()
    with refused("nothing called “Rocket” to unlock"):
        game.control.do("research.price", proposal=proposal, effect="Unlock: Rocket")
    game.control.do("research.price", proposal=proposal, maths=4, prerequisite=game.card("Laser"))
    assert "Moon Base" not in nodes(game.rival_research)

    game.grant(maths=4)
    research(game, "Moon Base")
    assert to_dos(game) == [("Acme researched Moon Base", "As proposed: A base, on the Moon")]


def test_cards_are_bought_and_upgraded_for_the_next_deal(game):
    def deck():
        return [
            (c["face"]["suit"], c["face"]["value"], c["count"])
            for c in game.research.panel("deck")["cards"]
        ]

    game.grant(cog=10, brain=1, maths=20)
    game.research.do("research.buy_card", card=game.card("R3"))
    game.research.do("research.upgrade", card=game.research.copy("3 Cog"))
    wild = game.research.copy("4 Wild")
    with refused("which suit"):
        game.research.do("research.upgrade", card=wild)
    game.research.do("research.upgrade", card=wild, suit="maths")
    with refused("as high as a card goes"):
        game.research.do("research.upgrade", card=wild, suit="maths")

    assert deck() == [("cog", 3, 7), ("cog", 4, 1), ("wild", 5, 1)]
    assert [game.research[suit] for suit in ("cog", "brain", "maths")] == [0, 0, 0]
    game.until("action")
    assert game.research.panel("research_table")["deck"] == 4


def test_a_prerequisite_is_not_undone_from_under_what_was_built_on_it(game):
    game.grant("Rival", leaf=6)
    zoo = game.facility("Petting Zoo")
    first = game.rival_research.do(
        "research.research", technology=game.card("Porridge"), facility=zoo
    )
    game.rival_research.do("research.research", technology=game.card("Menagerie"), facility=zoo)
    with refused("Later play depends on it"):
        game.undo(first)


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        (
            "T1,Egg,Hen\nT2,Hen,T1",
            "These go round in a circle: (Egg needs Hen needs Egg|Hen needs Egg needs Hen)",
        ),
        ("T1,Egg,Hem\nT2,Hen", "row 2, prerequisites: There is no technology “Hem”"),
        ("T1,Egg,,Unlock: Dor", "row 2, effect: .* Did you mean “Door”"),
    ],
)
def test_a_pack_with_a_broken_tree_is_refused(db, tmp_path, rows, message):
    with pytest.raises(BadPack, match=message):
        games.create(
            pack=pack.write(tmp_path, technologies=f"code,name,prerequisites,effect\n{rows}")
        )


def test_a_pack_may_just_say_which_technologies_are_starting_ones(db, tmp_path):
    sheet = "code,name,tree,starting,copy_strength,destroy_strength\n"
    sheet += "T1,Egg,common,yes,2,3\nT2,Hen,Acme,Yes"
    games.create(pack=pack.write(tmp_path, technologies=sheet))
    held = Storage.objects.values_list(
        "copy__card__name", "facility__owner__name", "copy__card__facts__steal"
    )
    assert sorted(held) == [("Egg", "Acme", 5), ("Egg", "Rival", 5), ("Hen", "Acme", None)]
