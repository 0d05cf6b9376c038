"""Whoever the table waits for is called, and whoever something is done to hears of it."""

import pytest


def called(game):
    waits = {each.name: each.panel("waiting")["waits"] for each in game.players}
    return {name: [wait["text"] for wait in found] for name, found in waits.items() if found}


def waits_for(game, *names, to):
    """They get the banner, and everyone else's page names them."""
    assert called(game) == {name: [f"Over to you: {to}."] for name in names}
    for player in game.players:
        page = player.panel("conflict")
        if player.name in names:
            assert (bool(page["my_move"]), page["waiting"]) == (True, [])
        else:
            [line] = page["waiting"]
            assert line.endswith(f" to {to}")
            assert tuple(each.name for each in game.players if each.name in line) == tuple(
                each.name for each in game.players if each.name in names
            )


def inbox(player):
    return [each["text"] for each in player.panel("notices")["notices"]]


def beat_bob(game):
    game.begin(ann=9)
    game.call("Knight")
    game.settle("666", "12")


def test_each_step_of_a_conflict_calls_those_that_it_waits_for(game):
    assert called(game) == {}
    game.begin()
    assert called(game) == {"Ann": ["Over to you: play the scene."]}
    game.ann.do("verge.conflict")
    waits_for(game, "GM", to="name a defender")
    game.gm.do("verge.defend", node=game["Knight"])
    for player in (game.ann, game.bob):
        waits_for(game, player.name, to="activate a helper or pass")
        player.do("verge.pass")
    waits_for(game, "Ann", "Bob", to="roll")
    with game.dice("551", "62"):
        game.bob.do("verge.roll")
    waits_for(game, "Ann", "Bob", to="choose a signal")
    game.ann.do("verge.signal", frequency=5)
    waits_for(game, "Bob", to="choose a signal")
    game.bob.do("verge.signal", frequency=6)
    for player in (game.ann, game.bob):
        waits_for(game, player.name, to="amplify or pass")
        player.do("verge.pass")
    waits_for(game, "GM", to="say that the dice stand")
    game.gm.do("verge.close")
    waits_for(game, "Ann", to="take an effect")
    game.ann.do("verge.pass")
    waits_for(game, "Bob", to="narrate how it all turns out")
    assert inbox(game.gm) == ["The conflict is settled. Bob narrates how it all turns out."]
    game.gm.do("verge.end_scene", turn=1)
    assert called(game) == {"Bob": ["Over to you: play the scene."]}


def test_a_go_that_comes_round_again_sounds_again(game):
    game.begin()
    game.call("Megasoft")
    [first] = game.ann.panel("waiting")["waits"]
    game.ann.do("verge.pass")
    game.gm.do("verge.activate", node=game["Suri Branst"])
    [second] = game.ann.panel("waiting")["waits"]
    assert first["key"] != second["key"]


def test_a_bargain_waits_for_the_loser_and_not_for_the_winner(game):
    beat_bob(game)
    game.ann.do("verge.bargain", loser=game.bob, terms="Leave town")
    assert called(game) == {"Bob": ["Ann offers a bargain: Leave town."]}
    for player in (game.ann, game.cat, game.gm):
        assert player.panel("conflict")["waiting"] == ["Waiting for Bob to answer Ann"]
    assert game.bob.panel("conflict")["waiting"] == []

    [ask] = game.bob.panel("asks")["asks"]
    game.bob.do("verge.answer", ask=ask["id"], yes=False)
    assert inbox(game.ann)[0] == "Bob refuses Ann’s bargain (Leave town)."
    waits_for(game, "Ann", to="take an effect")


def test_a_request_calls_each_controller_until_they_have_answered(game):
    game.begin()
    game.ann.do("verge.link", source=game["Knight"], name="owes", target=game["Joe"])
    wish = "Ann wants to draw an edge: Knight owes Joe, for 1 token."
    assert called(game) == {"Bob": [wish], "Cat": [wish]}
    [ask] = game.bob.panel("asks")["asks"]
    game.bob.do("verge.answer", ask=ask["id"])
    assert called(game) == {"Cat": [wish]}
    game.cat.do("verge.answer", ask=ask["id"])
    assert inbox(game.ann)[0] == "Cat agrees to Ann’s request to draw an edge: Knight owes Joe."
    assert list(called(game)) == ["Ann"]


@pytest.mark.parametrize(
    ("command", "fields", "why"),
    [
        ("conflict", {}, "a conflict has been called"),
        ("end_scene", {"turn": 1}, "the scene has ended"),
    ],
)
def test_both_ends_hear_that_a_request_has_lapsed(game, command, fields, why):
    game.begin()
    game.ann.do("verge.strengthen", element=game["Joe"], by=1)
    game.gm.do(f"verge.{command}", **fields)
    for player in (game.ann, game.cat):
        assert f"Ann’s request to strengthen Joe by 1 has lapsed: {why}." in inbox(player)


@pytest.mark.parametrize(
    ("command", "heard"),
    [("drain", "Ann drains Knight"), ("destroy", "to Bob to destroy Knight")],
)
def test_a_loser_hears_of_the_effect_and_is_shown_the_node(game, command, heard):
    beat_bob(game)
    game.ann.do(f"verge.{command}", node=game["Knight"])
    [notice] = [each for each in game.bob.panel("notices")["notices"] if heard in each["text"]]
    assert notice["link"] == f"lookup/element/?element={game['Knight'].pk}"
    assert inbox(game.cat) == []


def test_what_others_do_to_a_player_reaches_them_and_their_own_taps_do_not(game):
    game.cat.do("verge.redraw", element=game["Cyberdeck"], name="Old deck", marks="!")
    game.cat.do("verge.erase", element=game["Old deck"])
    game.ann.do("verge.redraw", element=game["Mara"], name="Mara", marks="!!!!")
    game.gm.do("verge.take", node=game["Dojo"], player=game.cat)
    game.begin()
    game.gm.do("verge.give", to=game.ann, tokens=2)
    game.call("Knight")
    game.gm.do("verge.pass", seat=game.ann)
    game.gm.do("verge.roll")
    game.gm.do("verge.call_off")
    assert inbox(game.ann)[::-1] == [
        "Cat redraws Cyberdeck as Old deck!, under Ann.",
        "Cat rubs out Old deck.",
        "Scene 1 is Ann’s. They and the GM are paid 3 tokens each.",
        "GM gives Ann 2 tokens.",
        "GM has passed for you.",
        "The conflict is called off.",
    ]
    assert inbox(game.bob)[::-1] == [
        "Bob defends with Knight, for 2 dice.",
        "GM has made the final call, and the dice are rolled.",
        "The conflict is called off.",
    ]
    assert (inbox(game.cat), inbox(game.gm)) == (["Cat plays Dojo."], [])


def test_every_page_counts_in_scenes(game):
    game.begin()
    game.ann.do("verge.give", to=game.bob, tokens=1)
    tokens = f"history/?holder={game.ann.purse.pk}&tracker=tokens"
    for player, path in [
        (game.gm, ""),
        (game.gm, "lookup/log/"),
        (game.gm, f"lookup/{tokens}"),
        (game.bob, "lookup/notices/"),
    ]:
        page = player.browser().get(player.url + path).text
        assert ("Scene 1" in page, "Turn 1" in page) == (True, False), path
