"""Drawing, turns and changing the network."""

import io

import pytest

from megagame.core.journal import backups
from megagame.core.kit.errors import Malformed
from megagame.core.models import Game
from megagame.decks.sheet import BadPack
from tests.cast import refused
from tests.verge.cast import allow


def test_the_table_draws_freely_and_the_last_to_draw_an_edge_goes_first(game):
    game.gm.do("verge.clear")
    with refused("Nobody has taken a character"):
        game.gm.do("verge.begin")
    for player, name in ((game.ann, "Ash"), (game.bob, "Birch")):
        player.do("verge.draw_node", name=name, marks="!!")
        player.do("verge.take", node=game[name])
    with refused("Ash is Ann’s character"):
        game.cat.do("verge.take", node=game["Ash"])
    game.bob.do("verge.draw_edge", source=game["Birch"], name="owes", target=game["Ash"])

    game.gm.do("verge.begin")
    assert game.tokens == {"GM": 3, "Bob": 3}
    with refused("done in Drawing"):
        game.bob.do("verge.draw_node", name="Cedar")


def test_turns_go_round_and_each_pays_its_player_and_the_gm(game):
    game.begin()
    for turn in (1, 2, 3):
        game.gm.do("verge.end_scene", turn=turn)
    assert game.tokens == {"GM": 12, "Ann": 6, "Bob": 3, "Cat": 3}
    with refused("This is scene 4"):
        game.gm.do("verge.end_scene", turn=3)


def test_the_log_reads_as_the_story(game):
    game.begin(bob=5)
    game.ann.do("verge.frame", stage="The dojo", goal="Make the goons fear me")
    game.bob.do("verge.give", to=game.ann, tokens=5, say="Knight slips her his keys.")
    with refused("This is Ann’s scene"):
        game.bob.do("verge.frame", stage="A bar")
    assert game.tokens == {"GM": 3, "Ann": 8}
    assert [
        (each["text"], each["say"]) for each in game.cat.panel("story")["scenes"][0]["beats"][:2]
    ] == [
        ("Bob gives Ann 5 tokens.", "Knight slips her his keys."),
        ("The stage: The dojo. The goal: Make the goons fear me.", ""),
    ]


@pytest.mark.parametrize(
    ("verb", "price", "marks", "power"),
    [("strengthen", 5, "!!!?!!!", 5), ("weaken", 7, "!!!?!??", 1)],
)
def test_megasoft_changes_by_2_at_the_price_shown_once_the_gm_allows(
    game, verb, price, marks, power
):
    game.begin(ann=10)
    (way,) = (
        w for w in game.ann.panel("element", element=game["Megasoft"])["ways"] if w["verb"] == verb
    )
    assert way["options"][1]["price"] == price
    game.ann.do(f"verge.{verb}", element=game["Megasoft"], by=2, price=price)
    assert (game["Megasoft"].marks, game.ann["tokens"]) == ("!!!?!", 10)

    allow(game.gm)
    assert (game["Megasoft"].marks, game["Megasoft"].power) == (marks, power)
    assert game.tokens == {"GM": 3, "Ann": 10 - price}


def test_destroying_megasoft_costs_8_and_kills_only_its_outgoing_edges(game):
    game.begin(gm=8)
    with pytest.raises(Malformed):
        game.gm.do("verge.destroy", node=game["builds"])
    game.gm.do("verge.destroy", node=game["Megasoft"])
    assert game.gm["tokens"] == 0
    assert [game[name].destroyed for name in ("Megasoft", "builds", "leads")] == [True, True, False]


def test_an_edge_at_0_can_be_strengthened_again(game):
    game.begin(gm=4)
    game.gm.do("verge.weaken", element=game["loves"], by=1)
    assert not game["loves"].friendly
    game.gm.do("verge.strengthen", element=game["loves"], by=1)
    assert (game["loves"].friendly, game.gm["tokens"]) == (True, 4 - 2 - 1)


def test_a_new_node_is_the_gms_and_costs_2(game):
    game.begin()
    game.ann.do("verge.create", name="Sensei", edge="taught", node=game["Mara"])
    assert (game["Sensei"].owner, str(game["taught"])) == (game.gm.seat, "Sensei taught Mara")
    assert (game["Sensei"].marks, game["taught"].marks, game.ann["tokens"]) == ("!", "!", 1)
    with refused("That costs 2; Ann has 1"):
        game.ann.do("verge.create", name="Bike", edge="carries", node=game["Mara"])


def test_an_edge_needs_both_controllers(game):
    game.begin()
    edge = {"source": game["Knight"], "name": "robs", "target": game["Dojo"]}
    game.ann.do("verge.link", **edge)
    with refused("wasn't asked of you"):
        allow(game.ann)
    allow(game.gm)
    allow(game.bob, yes=False)
    assert game.ann["tokens"] == 3

    game.ann.do("verge.link", **edge)
    allow(game.bob)
    allow(game.gm)
    assert (game["robs"].owner, game.ann["tokens"]) == (game.bob.seat, 2)


def test_nobody_pays_a_price_that_they_were_not_shown(game):
    game.begin(ann=9, gm=9)
    game.ann.do("verge.strengthen", element=game["Dojo"], by=1)
    game.gm.do("verge.strengthen", element=game["Dojo"], by=1)
    with refused("price has changed to 3"):
        allow(game.gm)
    with refused("now costs 3"):
        game.gm.do("verge.strengthen", element=game["Dojo"], by=1, price=2)


def test_the_gm_overrules_rewinds_and_restores(game):
    game.begin()
    game.gm.do("verge.end_scene", turn=1)
    point, then = game.log[0], game.snapshot()
    game.gm.do(
        "verge.redraw", element=game["Goons"], name="Friends", marks="!!!!", controller=game.cat
    )
    game.gm.do(
        "verge.weaken",
        _for=game.ann,
        element=game["Mara"],
        by=9,
        _waive_phase=True,
        _waive_cost=True,
        _reason="Shot",
    )
    assert (game["Friends"].owner, game["Mara"].power) == (game.cat.seat, 0)

    backups.write(file := io.BytesIO(), [game.scene.game])
    Game.objects.all().delete()
    backups.restore(file)
    game.gm.do("journal.rewind", to=point)
    assert game.snapshot() == then


def test_a_network_imports_as_it_is_written_on_paper(new_game):
    game = new_game(
        nodes="Node\nMegasoft!!!?!\nSuri Branst",
        edges="From;Relationship;To\nsuri branst;leads!?!;Megasoft",
    )
    assert [(game[n].marks, game[n].power) for n in ("Megasoft", "Suri Branst", "leads")] == [
        ("!!!?!", 3),
        ("!", 1),
        ("!?!", 1),
    ]
    with pytest.raises(
        BadPack, match=r"row 2, target: There is no node “Marra”. Did you mean “Mara”"
    ):
        new_game(edges="source,name,target\nJoe,likes,Marra")


def test_a_correction_keeps_what_was_played(game):
    game.begin(ann=9)
    game.ann.do("verge.strengthen", element=game["Mara"], by=1)
    game.imports(nodes="code,name,marks,controller,character\nMARA,Marah,!!!,Ann,yes")
    assert (game["Marah"].marks, str(game["loves"])) == ("!!!!", "Ex-husband loves Marah")


def test_a_flood_of_narration_is_capped_and_swells_nobodys_page(game):
    game.begin()
    for _ in range(200):
        game.ann.do("verge.narrate", say="And then")
    with refused("200 lines in a scene"):
        game.ann.do("verge.narrate", say="And then")
    game.bob.do("verge.narrate", say="At last")
    assert sum(len(each["beats"]) for each in game.cat.panel("story")["scenes"]) == 60
    assert game.cat.panel("story", whole="")["scenes"][-1]["beats"][-1]["say"] == "At last"
