import re

import pytest
from django.test import Client

from megagame.core.kit.errors import Malformed
from megagame.parts.desk.models import Request
from tests.cast import refused


def ask(player, text="May I bribe a guard?", **more):
    player.do("desk.ask", text=text, **more)
    return Request.objects.last()


def last_word(player):
    return player.panel("requests")["requests"][0]["messages"][-1]["text"]


def test_every_desk_shares_one_queue_by_age(game):
    ask(game.ceo, desk="council")
    game.wait(5)
    ask(game.ada, desk="runner")
    queue = game.deputy.panel("queue")["requests"]
    assert [(each["name"], each["desk"]) for each in queue] == [
        ("Ceo", "Council"),
        ("Ada", "Runners"),
    ]


def test_two_controls_do_not_both_answer(game):
    request = ask(game.ada)
    game.control.do("desk.claim", request=request)
    with refused("Control is dealing with that"):
        game.deputy.do("desk.reply", request=request, credits=5)

    game.deputy.do("desk.claim", request=request, take_over=True)
    game.deputy.do("desk.reply", request=request, credits=5)
    with refused("Deputy has already dealt with that"):
        game.deputy.do("desk.reply", request=request, credits=5)
    assert (game.ada["credits"], game.control.panel("queue")["requests"]) == (10, [])


def test_a_reply_charges_and_grants_in_one_step_and_undoes_as_one(game):
    reply = game.control.do(
        "desk.reply",
        request=ask(game.ada),
        text="He takes it.",
        credits=-3,
        tracker="notoriety",
        delta=1,
        card=game.card("Patch"),
        new_card="Guard's Pass",
        new_effect="+2 dice",
    )
    assert (
        last_word(game.ada)
        == "He takes it. Credits −3. Notoriety +1. You get Patch. You get Guard's Pass."
    )
    assert (game.ada["credits"], game.number("Cats", "notoriety")) == (2, 4)

    game.undo(reply)
    assert (game.ada["credits"], game.ada.cards) == (5, [])


def test_a_card_made_up_on_the_spot_plays_itself(game):
    game.control.do("desk.reply", request=ask(game.ada), new_card="Pass", new_effect="+2 dice")
    game.defend("Guard")
    game.raid(game.ada)
    game.ada.move("play", card=game.ada.copy("Pass"))
    assert game.ada.sees["tests"][0]["pool"]["dice"] == 5


def test_control_calls_for_a_roll_which_is_made_once(game):
    request = ask(game.cy)
    game.control.do("desk.reply", request=request, skill="charisma", needs=2)
    with pytest.raises(Malformed):
        game.dot.do("desk.roll", request=request)
    with game.roll_for(5, 6, 1, 1):
        game.cy.do("desk.roll", request=request)
    with refused("No roll is due"):
        game.cy.do("desk.roll", request=request)
    assert last_word(game.cy) == "2 successes: enough."
    assert not game.control.panel("queue")["requests"][0]["answered"]


def test_someone_with_no_skills_rolls_a_number_of_dice(game):
    request = ask(game.ceo)
    with refused("has no skills"):
        game.control.do("desk.reply", request=request, skill="hack", credits=9)
    game.control.do("desk.reply", request=request, roll_dice=2)
    assert (last_word(game.ceo), game.ceo["credits"]) == ("Roll 2d8 for 1 success.", 30)


def test_a_follow_up_rejoins_the_queue_and_three_at_once_is_enough(game):
    first = ask(game.ada)
    game.control.do("desk.reply", request=first, text="No.")
    ask(game.ada, "Please?", request=first)
    ask(game.ada)
    ask(game.ada)
    with refused("3 requests waiting"):
        ask(game.ada)


def test_control_sends_a_team_word_from_its_board(game):
    to = f"team:{game.ceo.seat.team_id}"
    game.control.do("announcement.send", to=to, text="Do better.", source="your board")
    assert "From your board" in game.security.browser().get(game.security.url).text


def test_each_roles_page_links_to_its_part_of_the_help(game):
    for player in game.players:
        page = player.browser().get(player.url).text
        path, _, part = re.search('href="(/help/.*?)"', page)[1].partition("#")
        guide = Client().get(path)
        assert (guide.status_code, f'id="{part}"' in guide.text) == (200, bool(part))
    assert Client().get("/help/nothing.md").status_code == 404
