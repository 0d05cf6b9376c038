"""Against a mock of Discord on loopback."""

import logging

import pytest

from megagame.core.server.tasks import post_to_discord
from tests.cast import refused
from tests.screens import fetched_by
from tests.services import mock_discord

TOKEN = "s3cret-token"
ADDRESS = f"https://discord.com/api/webhooks/12/{TOKEN}"
PATH = f"/webhooks/12/{TOKEN}?wait=true"


@pytest.fixture
def discord(game, settings):
    def after(seconds):
        """What is posted in the next so many seconds."""
        mock.posts.clear()
        mock.paths.clear()
        for _ in range(seconds):
            game.time.now += 1000
            post_to_discord.delay()
        return [post["content"] for post in mock.posts]

    with mock_discord() as mock:
        settings.DISCORD_API, mock.after = mock.url, after
        game.control.do("game.set_webhook", address=ADDRESS)
        after(1)
        assert mock.paths == [PATH]
        yield mock


def test_calls_and_headlines_go_out_after_the_command_as_text_that_pings_nobody(game, discord):
    discord.posts.clear()
    game.until("setup")
    game.press.do("press.draft", headline="Not yet")
    game.press.do("press.publish", headline="@everyone **look** <@1>")
    assert discord.posts == []

    call, headline = discord.after(5)
    assert "Setup has begun" in call
    assert r"\@everyone \*\*look\*\* \<\@1\>" in headline
    assert [post["allowed_mentions"] for post in discord.posts] == [{"parse": []}] * 2


@pytest.mark.parametrize(
    ("answer", "tries"),
    [
        ((429, {}, {"retry_after": 6.5}), 3),
        ((429, {"Retry-After": "7"}, "Not JSON"), 3),
        ((200, {"X-RateLimit-Remaining": "0", "X-RateLimit-Reset-After": "6.5"}, {}), 2),
    ],
)
def test_it_waits_as_long_as_discord_says(game, discord, answer, tries):
    discord.answers.append(answer)
    game.until("action")
    assert len(discord.after(7)) == 1
    assert len(discord.after(5)) == tries - 1


def test_trouble_is_retried_and_a_deleted_webhook_is_never_called_again(game, discord):
    discord.answers += [(502, {}, {}), (404, {}, {"code": 10015})]
    game.until("action")
    assert len(discord.after(60)) == 2
    assert "no longer accepts" in str(game.control.panel("concerns"))


def test_its_address_is_shown_to_nobody_and_can_only_be_discords(game, discord):
    game.until("setup")
    assert TOKEN not in "".join(fetched_by(game.control) + fetched_by(game.press))
    assert TOKEN not in str(list(game.log.values()))
    with refused("Paste the address"):
        game.control.do("game.set_webhook", address="https://discord.com.test/api/webhooks/1/a")


def test_a_threads_address_posts_in_that_thread_and_nowhere_else(game, discord):
    with refused("all digits"):
        game.control.do("game.set_webhook", address=f"{ADDRESS}?thread_id=../1")
    game.control.do("game.set_webhook", address=f"{ADDRESS}?wait=false&thread_id=345")
    discord.answers += [(200, {}, {}), (400, {}, {"code": 10003})]
    game.until("action")
    discord.after(60)
    assert discord.paths == [f"{PATH}&thread_id=345"] * 2
    assert "find the thread" in str(game.control.panel("concerns"))


def test_in_a_forum_the_game_starts_one_thread_and_keeps_to_it(game, discord):
    discord.answers += [(400, {}, {"code": 220001}), (200, {}, {"id": "7", "channel_id": "678"})]
    game.until("action")
    refused_call, first, second = discord.after(5)
    assert refused_call == first != second
    assert discord.paths == [PATH, PATH, f"{PATH}&thread_id=678"]
    names = [post.get("thread_name") for post in discord.posts]
    assert names == [None, game.scene.game.name, None]


@pytest.mark.parametrize(
    ("status", "body", "saying"),
    [
        (403, "<h1>Blocked by this network</h1>", "be reached"),
        (404, "<h1>Not found</h1>", "be reached"),
        (302, "Sign in to the Wi-Fi", "be reached"),
        (403, {"code": 40333}, "being retried"),
        (403, {"code": 160005}, "thread is locked"),
    ],
)
def test_what_is_no_verdict_on_the_webhook_loses_nothing(game, discord, status, body, saying):
    discord.answers.append((status, {}, body))
    game.until("setup")
    call = discord.after(1)
    assert saying in str(game.control.panel("concerns"))
    assert discord.after(60) == call
    assert "Discord" not in str(game.control.panel("concerns"))


def test_a_message_that_is_blocked_holds_up_no_other(game, discord):
    discord.answers.append((403, {}, {"code": 200000}))
    game.until("action")
    blocked, following = discord.after(5)
    assert blocked != following


def test_its_token_reaches_no_log(game, discord, caplog):
    caplog.set_level(logging.DEBUG)
    discord.answers += [(302, {"Location": f"/login?to={PATH}"}, ""), (500, {}, {})]
    game.until("setup")
    assert len(discord.after(10)) == 3
    assert "connect_tcp" in caplog.text
    assert TOKEN not in caplog.text
