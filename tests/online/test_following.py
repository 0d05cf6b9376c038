"""The server follows the game, whatever is done to either."""

import io
from zipfile import ZipFile

import pytest
from django.core.management import call_command
from django.test import Client

from megagame.core.journal import backups
from megagame.core.journal.backups import deleting
from megagame.core.kit.errors import Refused
from megagame.core.models import Entry
from megagame.core.packs import games
from tests.cast import Play, refused
from tests.online.conftest import Online
from tests.online.stand_in import ADMINISTRATOR, CATEGORY, TOKEN, VIEW
from tests.screens import fetched_by


def test_a_late_player_is_let_in_and_an_undo_shuts_them_out(game, discord, online):
    online.build()
    discord.join("dee")
    team = game.ada.seat.team
    added = game.control.do("seat.add", name="Dee", role="runner", team=team, discord="Dee")
    online.settle()
    assert (discord.roles_of("dee"), len(discord.sent_to("dee"))) == ({team.name}, 1)
    assert "runners" in discord.seen_by("dee")
    game.undo(added)
    online.settle()
    assert (discord.roles_of("dee"), "runners" in discord.seen_by("dee")) == (set(), False)


def test_undoing_a_recast_ends_the_link_that_the_newcomer_was_sent(game, discord, online):
    online.build()
    ada = online.handle(game.ada)
    discord.join("eve")
    recast = game.control.do("seat.recast", seat=game.ada, discord="eve")
    online.settle()
    eves = game.ada.pass_.path
    game.undo(recast)
    online.settle()
    online.settle()
    assert Client().get(eves).status_code == 404
    assert game.ada.pass_.path in discord.sent_to(ada)[-1]
    assert (discord.roles_of("eve"), discord.roles_of(ada)) == (set(), {game.ada.seat.team.name})


def test_a_rewind_takes_back_a_run_and_its_news(game, discord, online):
    online.build()
    game.until("setup")
    start = game.log[0]
    game.press.do("press.publish", headline="Lab raided")
    game.raid(game.ada)
    online.settle()
    assert "lab, no history" in discord.seen_by(online.handle(game.ada))
    assert "Lab raided" in discord.said_in("news")[0]
    game.control.do("journal.rewind", to=start)
    online.settle()
    assert "lab, no history" not in discord.seen_by(online.handle(game.ada))
    assert ["gone back" in each for each in discord.said_in("news")] == [True]
    assert discord.said_in("clock") == ["**Turn 1\\: Setup**\nPaused"]


def test_the_facility_list_is_edited_in_place_and_what_was_said_outlasts_an_undo(
    game, discord, online
):
    online.build()
    listed = discord.messages[discord.named("facilities")["id"]]
    ids = list(listed)
    added = game.imports(facilities="name,owner,type\nAnnex,Acme,Research\nShed,Acme,Research")
    online.settle()
    assert (list(listed), "Annex" in discord.said_in("facilities")[0]) == (ids, True)
    discord.named("annex")["last_message_id"] = discord.new_id()
    game.undo(added)
    online.settle()
    assert "Annex" not in discord.said_in("facilities")[0]
    assert {"annex", "shed"} & discord.seen_by("the_owner") == {"annex"}
    assert "annex" not in discord.seen_by(online.handle(game.security))
    game.undo(game.log[0])
    online.settle()
    assert "annex" in discord.seen_by(online.handle(game.security))


def test_jobs_are_posted_for_runners_and_nobodys_text_can_ping(game, discord, online):
    online.build()
    game.until("setup")
    shout = "@everyone <@&1> **now** https://evil.test"
    game.ceo.do("job.post", description=shout, fee=3)
    game.press.do("press.publish", headline=shout)
    online.settle()
    game.control.do("clock.extend", seconds=60)
    online.settle()
    escaped = r"\@everyone \<\@&1\> \*\*now\*\* https\://evil.test"
    assert all(escaped in discord.said_in(each)[0] for each in ("job-board", "news"))
    sent = [each for channel in discord.messages.values() for each in channel.values()]
    assert {str(each["allowed_mentions"]) for each in sent} == {"{'parse': []}"}
    assert "edit_message" in discord.changes


def test_what_an_organiser_adds_stands_and_what_they_break_is_mended(game, discord, online):
    online.build()
    ada, fan = online.handle(game.ada), discord.join("fan")
    discord.members[discord.user(ada)]["roles"] = [own := discord.add_role("Regulars")]
    acme = discord.named("team-acme")
    acme["name"] = "acme-hq"
    acme["permission_overwrites"] = [
        *(each for each in acme["permission_overwrites"] if each["id"] != discord.id),
        {"id": fan, "type": 1, "allow": str(VIEW), "deny": "0"},
    ]
    mine = discord.add_channel({"name": "memes", "type": 0, "parent_id": acme["parent_id"]})
    del discord.channels[discord.named("clock")["id"]]
    online.do("check")
    assert discord.roles_of(ada) == {"Regulars", game.ada.seat.team.name}
    assert ("acme-hq" in discord.seen_by(ada), "acme-hq" in str(discord.seen_by("fan"))) == (
        False,
        True,
    )
    assert discord.said_in("clock") == ["**The game hasn’t started**"]
    online.do("take_down")
    assert (mine["id"] in discord.channels, len(discord.channels), own in discord.roles) == (
        True,
        2,
        True,
    )


def test_those_who_cant_be_reached_are_listed_with_why(game, discord, online):
    cells = {"ada": "Ann Lee", "ben": "1.23457E+17", "ceo": "late", "press": ""}
    for name, cell in cells.items():
        game.control.do("seat.recast", seat=getattr(game, name), discord=cell)
    discord.join("impostor", nick="late")
    discord.join("later")
    discord.closed_to_dms.add(discord.user(shy := online.handle(game.security)))
    whys = {each["name"]: each["why"] for each in online.build()["unreached"]}
    assert whys.keys() == {"Ada", "Ben", "Ceo", "Security"}
    assert [each["name"] for each in online.settle()["nameless"]] == ["Press"]
    assert "isn’t a username" in whys["Ada"]
    assert "rounded" in whys["Ben"]
    assert "Nobody in the server" in whys["Ceo"]
    assert "doesn’t accept direct messages" in whys["Security"]
    assert discord.sent_to("impostor") == discord.sent_to("later") == []
    assert discord.roles_of(shy) == {"Acme"}

    discord.join("late")
    discord.calls.clear()
    online.settle(seconds=31)
    assert (discord.roles_of("late"), len(discord.sent_to("late"))) == ({"Acme"}, 1)
    assert 403 not in dict(discord.calls).values()
    discord.closed_to_dms.clear()
    assert {each["name"] for each in online.do("check")["unreached"]} == {"Ada", "Ben"}


def test_a_user_id_will_do_and_a_username_that_changes_hands_gains_nothing(game, discord, online):
    game.control.do("seat.recast", seat=game.ben, discord=f"<@{discord.join('by_number')}>")
    online.build()
    assert len(discord.sent_to("by_number")) == 1
    discord.members[discord.user(ada := online.handle(game.ada))]["user"]["username"] = "renamed"
    discord.join(ada)
    game.control.do("seat.reissue", seat=game.ada)
    online.do("check")
    assert (len(discord.sent_to("renamed")), discord.sent_to(ada)) == (2, [])


def test_control_is_warned_of_players_who_see_everything_and_of_links_that_wont_work(
    game, discord, online, settings
):
    discord.members[discord.user(online.handle(game.ada))]["roles"] = [
        discord.add_role("Mod", ADMINISTRATOR)
    ]
    settings.PUBLIC_URL = "http://192.168.1.20:8000"
    mighty, far, *_ = online.connect()["cautions"]
    assert (mighty.endswith("(Ada)."), "only on your own network" in far) == (True, True)
    settings.PUBLIC_URL = "http://localhost:8000"
    online.do("build")
    assert discord.dms == {}


def test_the_token_is_in_no_page_log_or_backup(game, discord, online, caplog):
    caplog.set_level(1)
    online.build()
    backups.write(backup := io.BytesIO(), [game.scene.game])
    call_command("dumpdata", "core.Guild", stdout=(dump := io.StringIO()))
    places = [
        *fetched_by(game.control),
        *(str(list(Entry.objects.values())), caplog.text, dump.getvalue()),
        ZipFile(backup).read(backups.MEMBER).decode(),
    ]
    assert discord.id in dump.getvalue()
    assert [each[:80] for each in places if "s3cret" in each] == []


def test_bad_input_is_refused_and_no_server_is_left_behind_by_accident(game, discord, online):
    for fields, why in [
        ({"token": "1234567890"}, "isn't a bot’s token"),
        ({"server": "https://discord.gg/abc"}, "Paste the server’s ID"),
        ({"server": "9" * 19}, "Paste the server’s ID"),
    ]:
        with refused(why):
            game.control.do("discord.connect", **{"token": TOKEN, "server": discord.id} | fields)
    game.control.do(
        "discord.connect",
        token=f"Bot {TOKEN}",
        server=f"https://discord.com/channels/{discord.id}/12",
    )
    with refused("Wait for the preview"):
        game.control.do("discord.build")
    online.settle()
    online.do("build")
    with refused("already built"):
        game.control.do("discord.build")
    with refused("has built another server"):
        game.control.do("discord.connect", token=TOKEN, server="1" * 18)
    with pytest.raises(Refused, match="has a Discord server"):
        deleting.delete(game.scene.game)
    discord.calls.clear()
    assert ("aim" in online.do("disconnect"), discord.calls) == (False, [])


def test_a_game_too_big_is_told_so_and_a_full_category_gets_another(game, discord, online):
    rows = "".join(f"\nShed {each},Acme,Research" for each in range(55))
    game.imports(facilities=f"name,owner,type{rows}")
    spare = [discord.add_role(f"Role {each}") for each in range(246)]
    spare += [discord.add_channel({"name": "old", "type": 0})["id"] for _ in range(440)]
    roles, channels = online.connect()["stops"]
    assert roles.endswith("and the server already has 248. Discord allows 250.")
    assert channels.endswith("and the server already has 441. Discord allows 500.")
    with refused("This game needs"):
        game.control.do("discord.build")
    for each in spare:
        discord.roles.pop(each, None) or discord.channels.pop(each)
    online.do("check")
    assert online.do("build")["troubles"] == []
    second = discord.named(f"Facilities 2 · {game.scene.game.name}", CATEGORY)["id"]
    assert discord.named("shed-54")["parent_id"] == second


@pytest.mark.parametrize(
    ("system", "sheet"),
    [("verge", "players"), ("custom", "roster"), ("fan-council", "roster"), ("metrorunner", "")],
)
def test_any_system_gets_a_server_whose_only_roles_are_its_teams(db, time, discord, system, sheet):
    game = Play(games.create(system, seed=1), time)
    game.control = next(each for each in game.players if each.seat.is_control)
    online = Online(game, discord)
    assert (online.cast(sheet) if sheet else online).build()["troubles"] == []
    assert not sheet or game.control.panel("discord")["unreached"] == []
    teams = {each.seat.side.name for each in game.players if each.seat.side}
    own = {"@everyone", "Game Bot", game.system.roles["control"]}
    assert {each["name"] for each in discord.roles.values()} == own | teams
    for each in (it for it in game.players if sheet and not it.seat.is_control):
        homes = {it.partition(", voice")[0] for it in discord.seen_by(online.handle(each))} & teams
        assert homes == {it.name for it in [each.seat.side] if it}
        assert len(discord.sent_to(online.handle(each))) == 1


@pytest.mark.parametrize("by_id", [False, True])
def test_an_account_on_two_seats_gets_neither_until_that_is_put_right(game, discord, online, by_id):
    ada, ceo = online.handle(game.ada), online.handle(game.ceo)
    game.control.do("seat.recast", seat=game.ceo, discord=discord.user(ada) if by_id else ada)
    whys = {each["name"]: each["why"] for each in online.connect()["unreached"]}
    assert f"also down for {game.ceo.name}" in whys["Ada"]
    online.do("build")
    assert (discord.sent_to(ada), discord.roles_of(ada)) == ([], set())
    assert "runners" not in discord.seen_by(ada)
    game.control.do("seat.recast", seat=game.ceo, discord=ceo)
    online.settle()
    assert online.settle()["unreached"] == []
    assert (len(discord.sent_to(ada)), discord.roles_of(ada)) == (1, {game.ada.seat.team.name})


def test_the_preview_says_if_the_server_looks_built_already(discord, online):
    assert not any("already has" in each for each in online.build()["cautions"])
    online.do("disconnect")
    assert any("already has a role for Control" in each for each in online.connect()["cautions"])
