"""Team and run channels, and Team Time."""

import pytest

from megagame.core.kit.errors import Malformed
from megagame.parts.messages.models import Post, Thread
from tests.cast import refused

CLOSED = "In Team Time you can write only to your own team and to Control"


@pytest.fixture
def talking(game):
    game.set("messages", 1)
    game.until("setup")


def team(player):
    return f"team:{player.seat.team_id}"


def channels(player):
    return [each["title"] for each in player.panel("threads")["channels"]]


def read(player, thread):
    found = player.panel("thread", thread=thread)["thread"]
    return found and [each["text"] for each in found["posts"]]


def write(player, *to, **fields):
    player.do("message.start", title="Talks", text="Well?", to=list(to), **fields)
    return Thread.objects.first()


def test_messages_are_off_until_control_switches_them_on(game):
    with refused("“Messages” is switched off"):
        write(game.ceo, "role:control")
    assert game.ceo.panel("threads") == {"off": True}


def test_each_team_has_a_channel_that_reaches_its_inboxes_and_control_can_read(game, talking):
    assert (channels(game.ceo), channels(game.fay)) == (["Acme"], [])
    assert read(game.research, team(game.ceo)) == []
    game.ceo.do("message.post", channel=team(game.ceo), text="Build")
    game.security.do("message.post", channel=team(game.ceo), text="With what?")
    assert game.research.told[:2] == ["Security wrote in “Acme”.", "Ceo wrote in “Acme”."]
    assert read(game.research, team(game.ceo)) == read(game.control, team(game.ceo))
    assert read(game.control, team(game.ceo)) == ["Build", "With what?"]
    assert [read(game.ada, each) for each in (team(game.ceo), Thread.objects.get())] == [None] * 2
    with pytest.raises(Malformed, match="isn't one of your choices"):
        game.ada.do("message.post", channel=team(game.ceo), text="Boo")
    assert "can read every channel" in game.ceo.browser().get(game.ceo.url).text


def test_a_run_has_a_channel_for_those_in_it_while_it_lasts(game, talking):
    run = game._run = game.group(game.ada, game.cy, game.dot)
    game.ada.do("run.invite", run=run, runner=game.fay)
    key = f"run:{run.pk}"
    assert (channels(game.cy), channels(game.fay)) == (["Dogs", "Ada’s run, turn 1"], [])
    game.cy.do("message.post", channel=key, text="In by the roof")
    assert game.dot.told[0] == "Cy wrote in “Ada’s run, turn 1”."
    game.dot.do("run.withdraw", run=run)
    game.begin_runs()
    assert [read(each, key) for each in (game.dot, game.security, game.ada)] == [
        None,
        None,
        ["In by the roof"],
    ]
    game.next_turn()
    assert channels(game.cy) == ["Dogs"]
    assert [each["title"] for each in game.cy.panel("threads")["threads"]] == ["Ada’s run, turn 1"]
    with refused("This channel has closed"):
        game.cy.do("message.post", channel=key, text="Again?")
    with refused("This channel has closed"):
        game.cy.do("message.reply", thread=Thread.objects.get(), text="Again?")


def test_a_group_that_is_undone_leaves_its_talk_to_control(game, talking):
    formed = game.ada.do("run.form")
    (_, run) = game.ada.panel("threads")["channels"]
    game.ada.do("message.post", channel=run["id"], text="Anyone?")
    game.undo(formed)
    assert [read(each, Thread.objects.get()) for each in (game.ada, game.control)] == [
        None,
        ["Anyone?"],
    ]


def test_team_time_keeps_players_to_their_teams_and_control(game, talking):
    across = write(game.ceo, team(game.ada))
    inbound = write(game.ada, "role:control", f"seat:{game.ceo.pk}")
    from_control = write(game.control, f"seat:{game.ceo.pk}")
    game.until("team_time")
    for thread in (across, inbound):
        with refused(CLOSED):
            game.ceo.do("message.reply", thread=thread, text="Psst")
    with refused(CLOSED):
        write(game.ceo, "role:control", team(game.ada))
    assert game.ceo.panel("thread", thread=across)["thread"]["why_not"].startswith(CLOSED)

    game.ceo.do("message.post", channel=team(game.ceo), text="Home")
    game.ceo.do("message.reply", thread=from_control, text="Yes")
    write(game.ceo, "role:control", f"seat:{game.security.pk}", with_team=True)
    game.control.do("message.reply", thread=across, text="Back to your teams")
    game.set("quiet_team_time", 0)
    game.ceo.do("message.reply", thread=across, text="Psst")
    assert read(game.ada, across) == ["Well?", "Back to your teams", "Psst"]


def test_control_closes_another_phase_and_removes_a_post(game, talking):
    game.set("quiet_setup", 1)
    with refused("In Setup you can write only"):
        write(game.fay, f"seat:{game.ada.pk}")
    game.ceo.do("message.post", channel=team(game.ceo), text="Rude")
    game.control.do("message.remove", post=Post.objects.get())
    assert (read(game.security, team(game.ceo)), read(game.control, team(game.ceo))) == (
        [""],
        ["Rude"],
    )


def test_a_channel_is_rate_limited_and_searched_like_any_thread(game, talking):
    for each in range(10):
        game.ceo.do("message.post", channel=team(game.ceo), text=f"Plan {each}")
    with refused("10 messages a minute"):
        game.ceo.do("message.post", channel=team(game.ceo), text="And")
    (found,) = game.security.panel("thread_search", words="plan 3")["threads"]
    assert (found["id"], found["excerpt"]["word"]) == (team(game.ceo), "Plan")
    assert game.ada.panel("thread_search", words="plan")["threads"] == []


def test_its_switch_heads_the_house_rules_and_brings_its_own_with_it(game):
    def listed():
        return [each["name"] for each in game.control.panel("settings")["settings"]]

    assert (listed()[0], "quiet_setup" in listed()) == ("messages", False)
    game.set("messages", 1)
    assert listed()[:2] == ["messages", "quiet_setup"]
