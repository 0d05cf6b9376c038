"""The demo's server, from its preview to its taking down, with every seat checked at each step."""

import json
import re

from django.test import Client

from facilities.models import Facility
from megagame.core.packs import games
from tests.cast import Play
from tests.online.conftest import Online

EVERYONES = {"clock, read-only", "news, read-only", "facilities, read-only"}
EVERYONES |= {"chat", "general", "General, voice"}


def spelt(name):
    return "-".join(re.findall(r"[a-z0-9]+", name.lower().replace("'", "").replace("’", "")))


def usually_seen_by(player):
    seat, seen = player.seat, set(EVERYONES)
    if seat.side:
        seen |= {spelt(f"team {seat.side.name}"), f"{seat.side.name}, voice"}
    if seat.role in ("runner", "freelancer"):
        seen |= {"job-board, read-only", "runners"}
    if seat.role == "security":
        seen |= {
            spelt(each.name)
            for each in Facility.objects.filter(owner__team=seat.team, opens_turn=1)
        }
    if player.pk in {each["id"] for each in player.play.control.panel("members")["members"]}:
        seen |= {"council-chamber", "Council chamber, voice"}
    return seen


def test_the_demos_server_is_built_follows_a_run_and_a_recast_and_is_taken_down(db, time, discord):
    game = Play(games.create(seed=3), time)
    game.control = game.game_control
    before = json.dumps([discord.roles.keys() ^ set(), discord.channels], default=sorted)
    online = Online(game, discord).cast()
    players = {online.handle(it): it for it in game.players if not it.seat.is_control}
    usual = {name: usually_seen_by(each) for name, each in players.items()}

    def check(**besides):
        for name, player in players.items():
            assert discord.seen_by(name) == usual[name] | besides.get(name, set()), player.name
            assert discord.roles_of(name) == {it.name for it in [player.seat.side] if it}

    preview = online.connect()
    assert (discord.changes, preview["stops"], preview["unreached"]) == ([], [], [])
    assert f"send {len(players)} players their link" in preview["preview"]["summary"]
    assert all(discord.seen_by(each) == {"chat"} for each in players)

    assert online.do("build")["troubles"] == []
    check()
    assert f"{len(discord.channels) - 1} channels" in preview["preview"]["summary"]
    for name, player in players.items():
        (letter,) = discord.sent_to(name)
        assert f"<https://game.example.org{player.pass_.path}>" in letter
    control = online.handle(game.control)
    everything = {each.partition(", ")[0] for each in discord.seen_by("the_owner")}
    assert {each.partition(", ")[0] for each in discord.seen_by(control)} == everything
    assert discord.sent_to(control) == []
    discord.calls.clear()
    online.do("check")
    assert discord.changes == []

    # A declared target is secret, so nothing at all changes.
    runners = [name for name, each in players.items() if each.seat.role == "runner"][:2]
    target = Facility.objects.filter(game=game.id, owner__kind="corporation", opens_turn=1)[0]
    game.until("setup")
    online.settle()
    discord.calls.clear()
    game._run = game.group(*map(players.get, runners), at=target.name)
    online.settle(seconds=60)
    assert discord.changes == []

    game.begin_runs()
    online.settle()
    check(**{each: {f"{spelt(target.name)}, no history"} for each in runners})
    assert [each.split("\n")[0] for each in discord.said_in("clock")] == [r"**Turn 1\: Action**"]

    old, seat = runners[0], players[runners[0]]
    old_link = seat.pass_.path
    discord.join("newcomer")
    game.control.do("seat.recast", seat=seat, discord="newcomer")
    online.settle()
    runners[0], players["newcomer"], usual["newcomer"] = "newcomer", players.pop(old), usual[old]
    check(**{each: {f"{spelt(target.name)}, no history"} for each in runners})
    assert (discord.seen_by(old), discord.roles_of(old)) == (EVERYONES, set())
    assert seat.pass_.path in discord.sent_to("newcomer")[0]
    assert Client().get(old_link).status_code == 404

    game.until("team_time")
    online.settle()
    check()

    assert "aim" not in online.do("take_down")
    assert json.dumps([discord.roles.keys() ^ set(), discord.channels], default=sorted) == before
    assert {status for _, status in discord.calls} <= {200, 204}
