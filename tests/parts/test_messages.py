"""Threads and boards, in a workbook's game. Ann and Bob are Red; Cat and Dee are Blue."""

import io
import re

import pytest
from django.core.exceptions import ImproperlyConfigured

from megagame.core.journal import backups, engine
from megagame.core.kit.audiences import Viewer, seats
from megagame.core.kit.errors import Forbidden, Malformed, Refused
from megagame.core.kit.panel import Look
from megagame.core.kit.scene import Act
from megagame.core.models import Game, Seat
from megagame.core.transactions import locked
from megagame.parts.messages import commands, threads
from megagame.parts.messages.models import Post, Thread
from megagame.parts.messages.part import Messages
from tests import copying
from tests.custom import cast
from tests.screens import Sockets

CONTROL = "role:control"


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return cast.write(tmp_path_factory.mktemp("messages"), settings="setting,value\nmessages,yes")


@pytest.fixture
def game(db, pack, time):
    """Its clock hasn't been started."""
    play = cast.WorkbookPlay(copying.create("custom", pack, seed=1), time)
    yield play
    assert play.faults() == []


@pytest.fixture
def terms(game, monkeypatch):
    part = Messages.of(game.scene)
    told = {
        "boards": {"talk": "Talk", "battles": "Battles"},
        "ruled": ["battles"],
        "tags": ["RULES", "RP"],
        "control_name": "the GMs",
    }
    for name, value in told.items():
        monkeypatch.setattr(part, name, value)
    return part


def seat(player):
    return f"seat:{player.pk}"


def team(player):
    return f"team:{player.seat.team_id}"


def start(player, *to, title="Peace", text="Shall we?", **more):
    player.do("message.start", title=title, text=text, to=list(to), **more)
    return Thread.objects.first()


def reply(player, thread, text="Yes", **more):
    return player.do("message.reply", thread=thread, text=text, **more)


def read(player, thread, **query):
    shown = player.panel("thread", thread=thread, **query)["thread"]
    return shown and [each["text"] for each in shown["posts"]]


def titles(player, name="threads", **query):
    return [each["title"] for each in player.panel(name, **query)["threads"]]


def readers(game, thread):
    return {each.name for each in game.players if read(each, thread)}


def by_the_rules(game, perform):
    with locked(game.id) as row:
        act = Act(row, None)
        engine.journalled(act, "test.rule", lambda: perform(act) and "")
    return Thread.objects.first()


def test_a_private_thread_is_read_by_those_in_it_and_control(game):
    assert readers(game, start(game.ann, seat(game.cat))) == {"Ann", "Cat", "Control"}
    assert readers(game, start(game.ann, team(game.cat))) == {"Ann", "Cat", "Dee", "Control"}
    assert readers(game, start(game.ann, CONTROL, with_team=True)) == {"Ann", "Bob", "Control"}
    assert titles(game.ed) == []
    assert "Control can read every thread." in game.ed.browser().get(game.ed.url).text


def test_an_outsider_gets_the_same_answer_as_for_no_thread(game):
    thread = start(game.ann, seat(game.cat))
    assert game.bob.panel("thread", thread=thread) == game.bob.panel("thread", thread="none")
    for each in (thread, "none"):
        with pytest.raises(Malformed, match="isn't one of your choices"):
            reply(game.bob, each)
    for name in ("message.settle", "message.remove"):
        with pytest.raises(Forbidden):
            game.ann.do(name, post=Post.objects.get())


def test_a_teams_later_player_reads_what_it_was_sent(game):
    thread = start(game.ann, team(game.cat))
    game.control.do("seat.add", name="Fay", role="knight", team=game.cat.seat.team)
    fay = cast.Player(game, Seat.objects.get(name="Fay"))
    assert (titles(fay), read(fay, thread)) == (["Peace"], ["Shall we?"])


def test_each_recipient_is_told_once_and_a_board_tells_only_who_began_the_thread(game):
    thread = start(game.ann, team(game.cat), seat(game.cat), with_team=True)
    assert {each.name: each.told for each in game.players if each.told} == {
        name: ["Ann wrote: “Peace”."] for name in ("Bob", "Cat", "Dee")
    }
    assert game.cat.panel("notices")["notices"][0]["link"] == f"lookup/thread/?thread={thread.pk}"
    reply(game.cat, start(game.ed, title="Extra", board="general"))
    assert game.ed.told == ["Cat wrote in “Extra”."]
    assert (game.ann.told, len(game.bob.told)) == ([], 1)


def test_what_cannot_be_sent_says_why(game, terms):
    for to, more, why in [
        ([], {}, "Choose whom it is to"),
        ([seat(game.ann)], {}, "isn’t someone that you can write to"),
        (["public"], {}, "isn’t someone that you can write to"),
        ([seat(game.cat)], {"board": "talk"}, "either a board or"),
        ([CONTROL], {}, "A message to the GMs needs a tag: RULES or RP"),
        ([CONTROL], {"tag": "OTHER"}, "isn't one of your choices"),
        ([], {"board": "battles"}, "isn't one of your choices"),
        ([], {"board": "talk", "title": "x" * 101}, "no more than 100"),
        ([], {"board": "talk", "text": "x" * 8001}, "no more than 8000"),
        ([], {"board": "talk", "text": " \n"}, "may not be blank"),
        ([], {"board": "talk", "text": "[a]: /b"}, "Nothing of that would be shown"),
        ([], {"board": "talk", "text": "[a] " * 900 + "\n\n[a]: /" + "b" * 900}, "too large"),
        ([], {"board": "talk", "text": f"{'|a' * 200}\n{'|-' * 200}" + "\na" * 200}, "too large"),
    ]:
        with pytest.raises((Refused, Malformed), match=why):
            start(game.ann, *to, **more)
    assert not Thread.objects.exists()


def test_the_queue_is_in_the_order_received(game, terms):
    first = start(game.ann, CONTROL, title="First", tag="RULES")
    second = start(game.cat, CONTROL, title="Second", tag="RP")
    start(game.ann, seat(game.cat), title="Not for them")
    reply(game.ann, first, "And also")
    assert titles(game.control, "message_queue") == ["First", "Second"]
    assert game.control.waits == ["2 messages await an answer"]

    reply(game.control, first, "Thinking", keep_waiting=True)
    answer = reply(game.control, first, "No")
    assert titles(game.control, "message_queue") == ["Second"]
    assert game.ann.told[0] == "The GMs wrote in “First”."
    game.undo(answer)
    assert titles(game.control, "message_queue") == ["First", "Second"]
    reply(game.control, first, "No")
    reply(game.ann, first, "Why?")
    assert titles(game.control, "message_queue") == ["Second", "First"]

    game.control.do("message.settle", post=second.posts.get())
    assert titles(game.control, "message_queue") == ["First"]
    with pytest.raises(Refused, match="already been dealt with"):
        game.control.do("message.settle", post=second.posts.get())


def test_no_answer_needed_spares_what_control_had_not_seen(game):
    thread = start(game.control, seat(game.ann))
    assert titles(game.control, "message_queue") == []
    reply(game.ann, thread, "Thanks")
    seen = game.control.panel("thread", thread=thread)["thread"]["waiting"]
    reply(game.ann, thread, "One more thing")
    game.control.do("message.settle", post=seen)
    assert titles(game.control, "message_queue") == ["Peace"]


def test_a_removed_post_is_gone_from_every_players_page_and_search(game):
    thread = start(game.ann, board="general")
    reply(game.cat, thread, "Scoundrel")
    game.control.do("message.remove", post=Post.objects.last())
    assert read(game.bob, thread) == ["Shall we?", ""]
    assert read(game.control, thread) == ["Shall we?", "Scoundrel"]
    assert titles(game.bob, "thread_search", words="scoundrel") == []
    assert game.cat.told == ["Your post in “Peace” was removed by Control."]

    removal = game.control.do("message.remove", post=Post.objects.first())
    assert (readers(game, thread), titles(game.bob, "board_threads", of="general")) == (set(), [])
    game.undo(removal)
    assert read(game.bob, thread) == ["Shall we?", ""]


def test_a_reply_is_undone_alone_and_a_thread_with_its_replies(game):
    before, sockets = game.snapshot(), Sockets(game, game.players)
    thread, began = start(game.ann, seat(game.cat)), game.log[0]
    first = reply(game.cat, thread, "No")
    reply(game.ann, thread, "Please")
    for entry, others, left in [(first, 0, ["Shall we?", "Please"]), (began, 1, None)]:
        sockets.push()
        game.undo(entry, together=others)
        sockets.push()
        assert (read(game.cat, thread), sockets.stale()) == (left, [])
    assert game.snapshot() == before


def test_it_works_while_paused_and_a_rewind_takes_it_back(game):
    thread = start(game.ann, seat(game.cat))
    game.begin()
    opening = game.log.exclude(opened="")[0]
    game.control.do("clock.pause")
    reply(game.cat, thread)
    game.control.do("journal.rewind", to=opening)
    assert read(game.ann, thread) == ["Shall we?"]


def test_a_backup_keeps_it(game):
    reply(game.cat, start(game.ann, team(game.cat), CONTROL))
    then = game.snapshot()
    backups.write(file := io.BytesIO(), Game.objects.all())
    Game.objects.all().delete()
    backups.restore(io.BytesIO(file.getvalue()))
    assert game.snapshot() == then


def test_search_finds_titles_and_text_but_only_what_may_be_read(game):
    reply(game.cat, start(game.ann, seat(game.cat), title="Plot"), "Poison the Élysée at 100%")
    start(game.ed, board="general", title="Poison found")
    for player, words, found in [
        (game.ann, "POISON", ["Poison found", "Plot"]),
        (game.ann, "plot élysée", ["Plot"]),
        (game.ann, "0%", ["Plot"]),
        (game.ann, "p%n (é", []),
        (game.bob, "poison", ["Poison found"]),
        (game.control, "the", ["Plot"]),
    ]:
        assert titles(player, "thread_search", words=words) == found


def test_markdown_stays_safe(game):
    text = """**Bold** <script>alert(1)</script> <img src=x onerror=alert(1)>
[a](javascript:alert(1)) [b](JaVa&#83;cript:alert(1)) <vbscript:x> [c](data:text/html,x)
![d](https://example.org/d.png) [e](https://example.org/"onclick="x)"""
    thread = start(game.ann, board="general", title="<i>Hi", text=text)
    browser = game.bob.browser()
    page = browser.get(f"{game.bob.url}lookup/thread/?thread={thread.pk}").text
    body = re.search(r'class="marked">(.*?)</div>', page, re.DOTALL)[1]
    assert set(re.findall(r"<(\w+)", body)) == {"p", "strong", "br", "a"}
    assert re.findall(r'<a href="([^"]*)" target="_blank" rel="noreferrer">', body) == [
        "https://example.org/d.png",
        "https://example.org/%22onclick=%22x",
    ]
    assert body.count("<a") == 2
    found = browser.get(f"{game.bob.url}lookup/thread_search/?words=<script>").text
    assert "<mark>&lt;script&gt;</mark>" in found
    assert not re.search("<(i>|script|img)", page + found)


def test_a_player_may_post_only_so_fast(game, monkeypatch):
    monkeypatch.setattr(commands, "LIMITS", [(11, 86_400_000, "a day"), commands.LIMITS[1]])
    thread = start(game.ann, board="general")
    for _ in range(9):
        reply(game.ann, thread)
    game.time.now += 15_000
    with pytest.raises(Refused, match=r"may send 10 messages a minute\. Send this in 45 seconds"):
        reply(game.ann, thread)
    reply(game.bob, thread)
    game.time.now += 45_000
    reply(game.ann, thread)
    with pytest.raises(Refused, match=r"11 messages a day\. Send this in 24 hours"):
        reply(game.ann, thread)


def test_a_long_game_is_read_a_page_at_a_time(game):
    def chatter(act):
        for number in range(12):
            thread = threads.start(act, f"{number:02}", to=seats(game.ann.pk))
        return [threads.say(act, thread, str(number), "The dice") for number in range(25)]

    by_the_rules(game, chatter)
    thread = Thread.objects.get(title="11")
    assert game.ann.told == ["The dice: a new post in “11”."]
    assert read(game.ann, thread) == [str(number) for number in range(5, 25)]
    assert read(game.ann, thread, page="2") == ["0", "1", "2", "3", "4"]
    assert read(game.ann, thread, post=thread.posts.get(text="4"))[-1] == "4"
    reply(game.ann, thread)
    assert (len(shown := titles(game.ann)), shown[0]) == (10, "11")
    assert titles(game.ann, "old_threads", page="2") == ["09", "10"]


def test_the_rules_start_threads_that_their_own_lookup_shows(game, terms, monkeypatch):
    monkeypatch.setattr(terms, "shown_by", {"battles": "battle"})

    def fight(act):
        thread = threads.start(act, "Ash", board="battles", to=seats(game.cat.pk))
        return threads.say(act, thread, "A **6**", "The dice")

    thread = by_the_rules(game, fight)
    reply(game.ann, thread, "Ouch")
    links = [each["link"] for each in game.cat.panel("notices")["notices"]]
    assert links == [f"lookup/battle/?thread={thread.pk}"] * 2
    shown = threads.data(Look(game.scene, Viewer.at(game.bob.seat), {}), thread)
    assert [(each["by"]["name"], each["by"]["kind"]) for each in shown["posts"]] == [
        ("The dice", "rules"),
        ("Ann", "player"),
    ]
    game.begin()
    game.next_turn()
    by_the_rules(game, fight)
    page = game.bob.browser().get(f"{game.bob.url}lookup/board_threads/?of=battles").text
    assert re.findall("<h3>(.*)</h3>", page) == ["Turn 2", "Turn 1"]
    assert "Post here" not in page


def test_a_thread_that_the_rules_keep_for_control_is_no_players(game):
    thread = by_the_rules(game, lambda act: threads.start(act, "Notes"))
    assert threads.data(Look(game.scene, Viewer(), {}), thread) is None
    assert (titles(game.ann), titles(game.control)) == ([], ["Notes"])


def test_a_board_must_be_declared():
    with pytest.raises(ImproperlyConfigured, match="no board called 'battles'"):
        Messages(ruled=["battles"])


def test_it_can_be_switched_off(game):
    game.set("messages", 0)
    assert game.ann.panel("threads") == {"off": True}
    with pytest.raises(Refused, match="switched off"):
        start(game.ann, board="general")
