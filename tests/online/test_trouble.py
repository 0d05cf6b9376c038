"""Discord refuses, limits and hangs."""

from collections import Counter

import pytest

from megagame.core.server.guild import client, passes
from tests.cast import refused
from tests.online.stand_in import MANAGE_CHANNELS, MANAGE_ROLES, SPEAK, TOKEN, USUAL, VIEW


def limited(seconds, scope="shared"):
    body = {"message": "Slow down.", "retry_after": seconds, "global": scope == "global"}
    return 429, {"X-RateLimit-Scope": scope, "Retry-After": str(round(seconds))}, body


def twice_over(discord):
    things = [*discord.roles.values(), *discord.channels.values()]
    names = Counter((each["name"], each.get("type")) for each in things)
    texts = Counter(
        (pk, it["content"]) for pk, own in discord.messages.items() for it in own.values()
    )
    return [each for each, many in (names + texts).items() if many > 1]


def test_a_missing_permission_is_named_with_how_to_grant_it(game, discord, online):
    discord.roles[discord.id]["permissions"] = str(VIEW)
    discord.roles[discord.bot_role]["permissions"] = str(USUAL & ~SPEAK | MANAGE_CHANNELS)
    told = online.connect()
    assert told["stops"] == [
        "The bot lacks Manage Roles and Speak. In Discord, open Server Settings, Roles, "
        "“Game Bot” and Permissions, and switch on what is missing."
    ]
    with refused("The bot lacks"):
        game.control.do("discord.build")
    invited_with = told["invite"].rpartition("permissions=")[2]
    assert int(invited_with) == USUAL | MANAGE_CHANNELS | MANAGE_ROLES
    discord.roles[discord.bot_role]["permissions"] = invited_with
    online.do("check")
    assert online.do("build")["troubles"] == []


def test_a_bot_that_isnt_in_the_server_is_offered_its_invitation(game, discord, online):
    told = online.do("connect", token=TOKEN, server="1" * 18)
    assert ("isn’t in a server" in told["stops"][0], discord.bot in told["invite"]) == (True, True)
    assert online.connect()["stops"] == []


def test_a_role_dragged_above_the_bots_is_named_and_left_alone(game, discord, online):
    online.build()
    next(it for it in discord.roles.values() if it["name"] == "Acme")["position"] = 99
    game.control.do("seat.recast", seat=game.ceo)
    discord.calls.clear()
    (trouble,) = online.settle()["troubles"]
    assert trouble.endswith("In Server Settings, Roles, drag “Game Bot” above it.")
    assert (
        trouble in str(game.control.panel("concerns")),
        403 in dict(discord.calls).values(),
    ) == (True, False)
    assert online.do("take_down")["aim"] == "take down"
    discord.roles[discord.bot_role]["position"] = 100
    assert "aim" not in online.do("check")


def test_a_channel_hidden_from_the_bot_is_reported_and_not_made_again(game, discord, online):
    online.build()
    discord._shut(discord.named("team-acme"), discord.bot)
    (trouble,) = online.do("check")["troubles"]
    assert ("“team-acme”" in trouble, "give the bot View Channel" in trouble) == (True, True)
    discord.calls.clear()
    game.until("setup")
    online.settle()
    assert (twice_over(discord), 403 in dict(discord.calls).values()) == ([], False)


def test_a_dead_token_is_not_tried_again_and_a_new_one_carries_on(game, discord, online):
    online.build()
    discord.token = TOKEN.replace("s3cret", "newer")
    discord.calls.clear()
    game.until("setup")
    assert "doesn’t accept the token" in online.settle()["stops"][0]
    game.until("action")
    online.settle(seconds=3600)
    assert discord.calls == [("get_me", 401)]
    assert online.connect()["stops"] == []
    assert ("Turn" in discord.said_in("clock")[0], twice_over(discord)) == (True, [])


def test_another_bots_token_makes_nothing_twice(game, discord, online):
    online.build()
    discord.bot, discord.token = discord.join("rival", bot=True), TOKEN.replace("s3cret", "other")
    assert "another bot’s" in online.connect()["stops"][0]


def test_it_keeps_within_the_limits_that_discord_announces(discord, online):
    discord.limits = {"create_channel": (8, 0.4), "search_members": (5, 0.3)}
    assert online.build()["troubles"] == []
    assert 429 not in [status for _, status in discord.calls]


def test_a_short_wait_is_waited_and_a_long_one_holds_up_only_its_own_kind(game, discord, online):
    discord.mishaps = {"create_channel": [limited(0.1)], "create_role": [0, limited(3600)]}
    assert online.build()["busy"]
    assert discord.changes.count("create_role") == 2
    assert "team-acme" not in discord.seen_by(ceo := online.handle(game.ceo))
    assert len(discord.sent_to(ceo)) == 1
    assert not online.settle(seconds=3600)["busy"]
    assert ("team-acme" in discord.seen_by(ceo), twice_over(discord)) == (True, [])


def test_a_global_limit_stops_everything_even_if_control_asks(game, discord, online):
    online.connect()
    discord.mishaps = {"create_role": [limited(600, "global")]}
    online.do("build")
    discord.calls.clear()
    online.do("check")
    assert discord.calls == []


@pytest.mark.parametrize("call", ["create_role", "create_channel", "create_message", "give_role"])
def test_what_was_done_with_no_answer_is_done_once_and_taken_down(
    game, discord, online, call, monkeypatch
):
    monkeypatch.setattr(client, "TIMEOUT", 1.0)
    discord.mishaps = {call: [0, 1.3]}
    assert "isn’t answering" in online.build()["stops"][0]
    told = online.settle(seconds=5)
    assert (told["stops"], told["troubles"], twice_over(discord)) == ([], [], [])
    assert all(discord.roles_of(online.handle(it)) for it in game.players if it.seat.side)
    online.do("take_down")
    assert (len(discord.roles), len(discord.channels)) == (2, 1)


@pytest.mark.parametrize(
    "answer",
    [
        (502, {}, "Bad gateway"),
        (403, {}, "<h1>Blocked</h1>"),
        (429, {}, "Banned"),
        (200, {}, "Sign in"),
    ],
)
def test_trouble_on_the_way_is_tried_again_less_and_less_often(game, discord, online, answer):
    online.build()
    discord.mishaps = {"get_me": [answer] * 99}
    discord.calls.clear()
    game.until("action")
    for _ in range(60):
        told = online.settle(seconds=1)
    assert (len(discord.calls), "isn’t answering" in told["stops"][0]) == (5, True)
    discord.mishaps.clear()
    online.settle(seconds=60)
    assert "Action" in discord.said_in("clock")[0]


def test_a_long_job_is_cut_into_passes_and_stops_when_control_changes_their_mind(
    game, discord, online, monkeypatch
):
    online.connect()
    monkeypatch.setattr(passes, "LONGEST_PASS", 0.3)
    discord.mishaps = {"create_channel": [0, 0, 0.4]}
    game.control.do("discord.build")
    passes.keep_in_step()
    assert len(discord.channels) <= 4
    assert game.control.panel("discord")["busy"]
    assert "aim" not in online.do("take_down")
    assert (len(discord.roles), len(discord.channels), discord.dms) == (2, 1, {})


def test_play_that_changes_nothing_there_asks_discord_nothing(game, discord, online):
    online.build()
    discord.calls.clear()
    game.adjust("Acme", "credits", 5)
    online.settle(seconds=5)
    assert discord.calls == []


def test_an_answer_that_makes_no_sense_is_shown_to_control_and_tried_again(discord, online):
    discord.mishaps = {"get_guild": [(200, {}, {"id": discord.id})]}
    assert "Something unexpected" in online.connect()["stops"][0]
    assert online.settle(seconds=30)["stops"] == []


def test_a_slow_pass_keeps_its_hold_and_a_killed_one_is_soon_taken_over(
    game, discord, online, monkeypatch
):
    def slow_and_then_killed(work):
        game.time.now += 60_000
        work.ask(work.ask.rest.fetch_my_user)
        raise SystemExit

    online.connect()
    game.control.do("discord.build")
    with monkeypatch.context() as patch:
        patch.setitem(passes.STEPS, passes.Aim.BUILD, [slow_and_then_killed])
        with pytest.raises(SystemExit):
            passes.keep_in_step()
    discord.calls.clear()
    passes.keep_in_step()
    assert discord.calls == []
    game.time.now += 6000
    passes.keep_in_step()
    assert "create_role" in discord.changes
