"""Against a mock of Discord on loopback."""

import json
from http.server import BaseHTTPRequestHandler, HTTPServer
from threading import Thread
from types import SimpleNamespace

import pytest

from megagame.core.tasks import post_to_discord
from tests.cast import refused
from tests.screens import fetched_by

TOKEN = "s3cret-token"


@pytest.fixture
def discord(game, settings):
    mock = SimpleNamespace(posts=[], answers=[])

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            assert self.path == f"/webhooks/12/{TOKEN}?wait=true"
            mock.posts.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            status, headers, body = mock.answers.pop(0) if mock.answers else (200, {}, {})
            self.send_response_only(status)
            for name, value in headers.items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(json.dumps(body).encode())

    def after(seconds):
        """What is posted in the next so many seconds."""
        mock.posts.clear()
        for _ in range(seconds):
            game.time.now += 1000
            post_to_discord.delay()
        return [post["content"] for post in mock.posts]

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        settings.DISCORD_API, mock.after = f"http://127.0.0.1:{server.server_port}", after
        game.control.do("game.set_webhook", address=f"https://discord.com/api/webhooks/12/{TOKEN}")
        after(1)
        yield mock
        server.shutdown()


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
    discord.answers += [(502, {}, {}), (404, {}, {})]
    game.until("action")
    assert len(discord.after(60)) == 2
    assert "no longer accepts" in str(game.control.panel("concerns"))


def test_its_address_is_shown_to_nobody_and_can_only_be_discords(game, discord):
    game.until("setup")
    assert TOKEN not in "".join(fetched_by(game.control) + fetched_by(game.press))
    assert TOKEN not in str(list(game.log.values()))
    with refused("Paste the address"):
        game.control.do("game.set_webhook", address="https://discord.com.test/api/webhooks/1/a")
