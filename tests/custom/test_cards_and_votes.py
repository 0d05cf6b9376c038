import pytest

from megagame.core.bots import live
from megagame.core.kit.errors import Malformed
from megagame.core.models import Pass
from megagame.parts.trades.models import Offer
from megagame.parts.upkeep.models import ToDo
from tests.cast import refused
from tests.custom.cast import SHEETS


def piles(game, deck):
    found = next(each for each in game.control.panel("decks")["decks"] if each["name"] == deck)
    return found["left"], found["discarded"]


def test_a_card_is_drawn_played_taken_back_discarded_and_shuffled_in_again(game):
    game.apply('DRAW("Tricks", 3)', "Ann")
    game.ann.do("order.withdraw", order=game.ann.plays("Bribe", target="Blue"))
    game.ann.plays("Bribe", target="Blue")
    game.ann.do("card.discard", card=game.ann.copy("Bribe"))
    game.advance()
    assert (game.ann.cards, game["Red", "gold"], piles(game, "Tricks")) == (["Bribe"], 12, (0, 2))
    game.apply('DRAW("Tricks", 5)', "Cat")
    assert game.cat.cards == ["Bribe"] * 2
    assert "Test: there is no card left to draw." in game.cat.told


def test_a_teams_card_is_in_each_of_its_hands(game):
    game.apply('DRAW("Knives")', "Red")
    assert [each.cards for each in (game.ann, game.bob, game.cat)] == [
        ["Dagger"],
        ["Locket", "Dagger"],
        [],
    ]
    game.apply('DISCARD("Dagger")', "Bob")
    assert game.ann.cards == []


def test_a_card_turned_up_plays_itself_and_a_chain_of_them_is_cut_short(play):
    game = play(
        cards=SHEETS["cards"] + '\nEcho,Echoes,1,,,drawn,,,,,,"Doom += 1; DRAW(""Echoes"")"'
    )
    game.apply('DRAW("Events")')
    assert (game["The world", "doom"], game.ed.told[0]) == (2, "Events: Storm. Doom rises")
    game.apply('DRAW("Echoes")')
    assert game["The world", "doom"] == 8
    assert "keep drawing more" in ToDo.objects.get().text


def test_a_team_cannot_tell_from_its_books_that_the_traitor_is_its_own(play):
    def what_ann_reads(spy):
        game = play(rules=f"{SHEETS['rules']}\nWages,by hand,spy,,Red.Gold += 1")
        game.deal(getattr(game, spy), "Spy")
        getattr(game, spy).order("Poison", target="Red")
        game.control.do("rule.fire", rule="WAGES")
        return game.ann.told[:2], game.ann.panel("statement")["lines"][:2]

    told, lines = what_ann_reads("bob")
    assert (told, lines) == what_ann_reads("dee")
    assert [each["reason"] for each in lines] == ["Nobody says why"] * 2


def test_a_glance_at_a_phone_does_not_find_the_traitor(play):
    game = play(orders=f'{SHEETS["orders"]}\nPry,spy,,,,house,,,,,,,"REVEAL(target.Plots, seat)"')
    game.deal(game.dee, "Spy")
    told = game.dee.told
    game.dee.order("Pry", target="Red")
    assert (game.dee.told, told[0]) == (told, "You have a new card.")
    assert game.dee.panel("given") == game.cat.panel("given")
    assert game.cat.panel("hand")["fold"] == {"waiting": [], "resolved": []}
    assert game.dee.panel("hand")["fold"]["resolved"][0]["result"] == ["Done.", "Red’s Plots: 0."]


def test_a_hidden_role_brings_its_briefing_and_orders_until_its_card_goes(game):
    with pytest.raises(Malformed):
        game.dee.order("Poison", target="Red")
    game.deal(game.dee, "Spy")
    (role,) = game.dee.panel("hand")["roles"]
    assert (role["card"]["briefing"], role["orders"][0]["name"]) == (
        "You serve the enemy",
        "Poison",
    )
    game.dee.order("Poison", target="Red")
    assert game.ann.told[0] == "Nobody says why: Red’s Grain −1.0."
    with refused("stays with you"):
        game.dee.do("card.discard", card=game.dee.copy("Spy"))
    assert game.dee.panel("trading")["mine"] == []
    game.control.do("card.take_back", card=game.dee.copy("Spy"))
    with pytest.raises(Malformed):
        game.dee.order("Poison", target="Red")


def test_a_reset_deals_afresh(play):
    cards = "name,deck\n" + "\n".join(f"C{n},Lots" for n in range(40))
    rules = 'name,when,for_each,effects\nDeal,start of game,lord,"DRAW(""Lots"", 5)"'
    game = play(cards=cards, rules=rules, votes="", orders="")
    first = game.ann.cards
    game.control.do("game.reset")
    game.begin()
    assert len(first) == len(game.ann.cards) == 5
    assert first != game.ann.cards


def test_cards_and_decimal_currencies_are_traded_and_paid(game):
    game.deal(game.cat, "Bribe")
    wanted = game.ann.panel("trading")["catalogue"][0]["things"][0]["id"]
    game.ann.do("trade.offer", to=game.cat, give_points=[1, "0.5"], want=[wanted])
    game.cat.do("trade.accept", offer=Offer.objects.get())
    game.ann.do("currency.pay", currency="grain", to=game.holder("Blue"), amount=1.9)
    assert (game.ann.cards, game["Red", "grain"], game["Blue", "gold"]) == (["Bribe"], 0.1, 11)
    with refused("That costs 0.2; Red has 0.1"):
        game.ann.do("currency.pay", currency="grain", to="bank", amount="0.2")
    with pytest.raises(Malformed, match="Gold has no decimals"):
        game.ann.do("currency.pay", currency="gold", to="bank", amount="0.5")


def test_a_part_that_is_switched_off_is_refused_and_off_the_page(game):
    for name in ("payments", "trades", "ask_control", "press"):
        game.set(name, 0)
    with refused("“Payments” is switched off"):
        game.ann.do("currency.pay", currency="gold", to="bank", amount=1)
    page = game.ann.browser().get(game.ann.url).text
    assert [
        it for it in ("Pay anyone", "Offer a trade", "Ask Control", "The news") if it in page
    ] == []


def test_a_motion_is_drawn_weighed_and_played_when_the_last_vote_is_in(game):
    assert game.bob.waits == ["Vote on “Tithe”"]
    game.bob.votes("no")
    game.ann.votes("yes")
    assert (game.bob.waits, game.motion.state) == ([], "open")
    game.cat.votes("abstain")
    assert (game.motion.result, game["Red", "gold"]) == ("It passed, by 3 to 0.", 9)
    with refused("is over"):
        game.dee.votes("no")


@pytest.mark.parametrize(
    ("ballots", "result"),
    [
        ({"ann": "yes", "bob": "yes", "dee": "no"}, "It passed, by 2 to 1."),
        ({"ann": "yes", "dee": "no"}, "It fell, by 1 to 1."),
        ({"ann": "yes", "bob": "yes", "dee": "yes", "cat": "no"}, "It was vetoed."),
        ({}, "It fell, by 0 to 0."),
    ],
)
def test_thresholds_and_vetoes(game, ballots, result):
    game.bob.do("motion.propose", body="BALLOT", title="Peace")
    motion = game.motion
    for name, choice in ballots.items():
        getattr(game, name).votes(choice)
    game.until("books")
    game.advance()
    motion.refresh_from_db()
    assert motion.result == result
    assert ToDo.objects.filter(text="Peace.").exists() == ("passed" in result)


def test_too_few_is_no_quorum_and_control_may_overrule_or_attach_effects(game):
    game.control.do("motion.close", motion=game.motion)
    assert game.motion.result == "It fell: too few voted."
    game.ann.do("motion.propose", body="MOOT", title="Crown me")
    with refused("Did you mean “Fame”"):
        game.control.do("motion.attach", motion=game.motion, effects="Faem += 2")
    game.control.do("motion.attach", motion=game.motion, effects="Fame += 2")
    game.control.do("motion.close", motion=game.motion, result="passed")
    assert game["Red", "fame"] == 5


def test_only_its_proposers_put_words_to_a_body_but_anyone_may_put_its_card(game):
    game.deal(game.bob, "Tithe")
    with refused("only a card"):
        game.bob.do("motion.propose", body="MOOT", title="More pay")
    game.bob.do("motion.propose", body="MOOT", card=game.bob.copy("Tithe"))
    assert (game.motion.proposer, game.bob.cards) == (game.bob.seat, ["Locket"])
    game.advance()
    with refused("Moot sits in Talks"):
        game.ann.do("motion.propose", body="MOOT", title="Late")


def test_a_bot_leaves_its_teams_vote_to_a_person_who_is_there(game):
    def bots_play():
        for _ in range(60):
            game.wait(1)
            live.play()

    here = Pass.objects.filter(seat=game.ann.seat)
    here.update(connected_until=game.time.now + 10**9)
    game.control.do("bots.seat", seat=game.bob)
    bots_play()
    assert "Vote on “Tithe”" in game.ann.waits
    here.update(connected_until=0)
    bots_play()
    assert "Vote on “Tithe”" not in game.ann.waits
