import random
from contextlib import suppress

import pytest

from megagame.core.kit.errors import Refused
from megagame.core.packs import games
from research.models import Equation, Researcher, Table
from tests import pack
from tests.cast import Play, refused


def table(player):
    return player.panel("research_table")


def whose_go(game):
    return next(
        (p["name"] for p in game.control.panel("research_desk")["players"] if p["current"]), None
    )


def ids(player, row):
    return [card["id"] for card in table(player)[row]]


def test_each_player_gets_five_cards_and_the_pool_six(game):
    game.until("setup")
    with refused("played in Action"):
        game.research.do("research.pass")
    game.sit_down()
    mine = table(game.research)
    assert (len(mine["hand"]), mine["deck"], len(mine["pool"])) == (5, 3, 6)
    assert mine["pool"] == table(game.rival_research)["pool"]


def test_the_order_of_play_is_random(new_game):
    firsts = set()
    for seed in range(6):
        game = new_game(seed)
        game.until("action")
        firsts.add(whose_go(game))
    assert firsts == {"Acme", "Rival"}


def test_the_page_says_what_sets_would_score_or_why_not(game):
    game.sit_down()
    hand, pool = ids(game.research, "hand"), ids(game.research, "pool")

    def verdict(a, b):
        return game.research.panel("equation", a=".".join(a), b=".".join(b))

    assert (
        verdict(hand[:2], pool[:2])["takings"][0]["points"],
        verdict(hand[:2], pool[:2])["bonus"],
    ) == (6, 3)
    assert "A has 2 and B has 1" in verdict(hand[:2], pool[:1])["why_not"]
    assert "from your hand" in verdict(pool[:1], pool[1:2])["why_not"]
    assert "just been taken" in verdict(hand[:1], ids(game.rival_research, "hand")[:1])["why_not"]


def test_illegal_plays_are_refused(game):
    game.sit_down()
    hand, pool = ids(game.research, "hand"), ids(game.research, "pool")
    for a, b, why in [
        ([hand[0], pool[0]], pool[1:3], "mixes Cog and Leaf"),
        (hand[:1], hand[:1], "only once"),
        (pool[:1], pool[1:2], "from your hand"),
    ]:
        with refused(why):
            game.research.do("research.play", a=a, b=b)
    with refused("It is Acme’s go"):
        game.rival_research.equate()

    game.research.equate()
    with refused("just been taken"):
        game.rival_research.do("research.play", a=ids(game.rival_research, "hand")[:1], b=pool[:1])


def test_a_player_scores_while_the_next_one_moves_and_even_after_the_bell(game):
    game.sit_down()
    game.research.equate(2, 2)
    game.rival_research.equate()
    ours, theirs = Equation.objects.all()
    with refused("only in the suits"):
        game.research.do("research.score", equation=ours, suit="cog", bonus=[0, 3, 0, 0])
    with refused("The bonus is 3"):
        game.research.do("research.score", equation=ours, suit="cog", bonus=[2, 0, 2, 0])

    game.research.do("research.score", equation=ours, suit="cog", bonus=[1, 0, 2, 0])
    assert (game.research["cog"], game.research["leaf"]) == (7, 2)
    with refused("has been scored"):
        game.research.do("research.score", equation=ours, suit="cog")

    game.next_turn()
    game.rival_research.do("research.score", equation=theirs, suit="leaf")
    assert game.rival_research["leaf"] == 4


def test_an_equation_in_one_suit_scores_itself(game):
    game.sit_down()
    hand = ids(game.research, "hand")
    game.research.do("research.play", a=hand[:1], b=hand[1:2])
    assert game.research["cog"] == 4


def test_a_player_is_out_when_they_cannot_refill_their_hand_and_back_next_turn(game):
    game.sit_down()
    game.rival_research.do("research.leave")
    game.research.equate(3, 3)
    assert (table(game.research)["state"], len(table(game.research)["pool"])) == ("in", 6)

    game.research.equate()
    assert (table(game.research)["state"], whose_go(game)) == ("out", None)
    with refused("out of cards"):
        game.research.do("research.return")
    game.rival_research.do("research.return")
    assert whose_go(game) == "Rival"

    game.next_turn()
    game.sit_down()
    assert table(game.research)["deck"] == 3


def test_a_go_lasts_45_seconds_and_the_table_stops_waiting_for_an_empty_chair(game):
    game.sit_down()
    game.wait(44)
    assert whose_go(game) == "Acme"
    game.wait(1)
    game.rival_research.do("research.pass")
    game.wait(45)
    game.rival_research.do("research.pass")
    assert (table(game.research)["state"], whose_go(game)) == ("away", "Rival")


def test_two_skips_cannot_hit_the_next_player(game):
    game.sit_down()
    acme = Researcher.objects.get(corporation__name="Acme")
    game.control.do("research.skip", player=acme)
    with refused("no longer Acme’s go"):
        game.deputy.do("research.skip", player=acme)


def test_control_changes_the_order(game):
    game.sit_down()
    order = [each["id"] for each in table(game.research)["players"]][::-1]
    game.control.do("research.reorder", order=order)
    assert [each["id"] for each in table(game.research)["players"]] == order


def test_the_bell_ends_play(game):
    game.sit_down()
    hand, pool = ids(game.research, "hand"), ids(game.research, "pool")
    game.advance()
    with refused("played in Action"):
        game.research.do("research.play", a=hand[:1], b=pool[:1])


def test_a_table_with_real_cards_just_enters_points(game):
    game.sit_down()
    with refused("only where the table uses real cards"):
        game.research.do("research.enter_points", cog=50)
    game.set("research_table", 0)
    game.next_turn()
    game.until("action")
    game.research.do("research.enter_points", cog=5, maths=2)
    assert (table(game.research)["real_cards"], game.research["maths"]) == (True, 2)


MIXED = """code,deck,suit,value,marking,count
R1,private,cog,1,,8
R2,private,wild,2,,6
R3,private,leaf,3,no single,6
R4,public,cog,2,other side must be leaf,3
R5,public,leaf,1,,5
R6,public,wild,3,,2"""


@pytest.mark.parametrize("seed", range(3))
def test_no_card_is_lost_in_random_play(db, time, tmp_path, seed):
    game = Play(games.create(pack=pack.write(tmp_path, research_cards=MIXED), seed=seed), time)
    rng, players = random.Random(seed), {"Acme": game.research, "Rival": game.rival_research}
    game.until("action")
    while name := whose_go(game):
        size = rng.randint(1, 2)
        chosen = rng.sample(ids(players[name], "hand") + ids(players[name], "pool"), 2 * size)
        with suppress(Refused):
            players[name].do("research.play", a=chosen[:size], b=chosen[size:])
            assert game.faults() == []
            assert len(Table.objects.get().pool) == 6
    assert Equation.objects.count() > 10
