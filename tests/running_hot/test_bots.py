import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from megagame.core.access import passes
from megagame.core.bots import live, rehearsal
from megagame.core.kit.bots import Bot
from megagame.core.models import Pass, Seat
from megagame.core.packs import games
from tests import pack
from tests.cast import Play, Player, refused
from tests.screens import Sockets


def test_bots_play_the_demo_and_every_push_matches_a_fresh_page(db, time, monkeypatch):
    monkeypatch.undo()
    game = Play(games.create(seed=3), time)
    watchers = {each.seat.role: each for each in game.players}
    sockets, given = Sockets(game, [*watchers.values(), *game.players[20:24]]), []

    def give(*command):
        given.append(game.give(*command))
        sockets.push()
        if len(given) % 30 == 0:
            assert sockets.stale() == []

    played = rehearsal.play(game.scene.game, 2, give=give)
    assert (played.errors, played.faults) == (0, [])
    assert all(game.system.bots.totals([played.tallies]).values())


def test_a_bot_can_see_nothing_that_its_seat_cannot(game):
    bot = Bot(game.ada.seat, lambda: game.scene, "", 0)
    assert bot.see("briefing")["briefing"] == "Ada's secret aim"
    for name in ("defences", "board", "run_desk"):
        with pytest.raises(LookupError):
            bot.see(name)


def let_bots_play(game, seconds):
    for _ in range(seconds):
        game.wait(1)
        live.play()


def test_bots_fill_the_empty_seats_on_a_fast_clock_and_play_with_a_person(game):
    Pass.objects.filter(seat=game.ada.seat).update(connected_until=game.time.now + 10**9)
    game.control.do("bots.fill", speed=10, start=True)
    game.ada.do("run.form")
    run = game.ada.sees["id"]
    game.ada.do("run.invite", run=run, runner=game.ben)
    let_bots_play(game, 3)
    assert [each["state"] for each in game.ada.sees["crew"]] == ["in", "in"]

    let_bots_play(game, 88)
    assert game.clock.phase == "action"
    assert game.log.filter(seat=game.security.seat).exists()
    assert game.log.filter(seat=game.ada.seat).count() == 2

    game.control.do("bots.dismiss")
    players = game.log.exclude(seat=None).count()
    let_bots_play(game, 10)
    assert game.log.exclude(seat=None).count() == players


def test_a_reset_keeps_decks_badges_and_preparations_and_nothing_else(game):
    with refused("nothing to reset"):
        game.control.do("game.reset")
    game.set("action_minutes", 20)
    game.control.do("bots.fill", speed=20, start=True)
    let_bots_play(game, 50)
    game.undo(game.adjust(game.ada, "credits", 2))
    game.imports(protection="code,name,kind,cost,challenge\nP2,Eye,physical,3,Hack (4)")
    game.control.do("seat.add", name="Zed", role="runner", team=game.ada.seat.team)
    badges = {each.seat.name: each.token for each in passes.of_game(game.id)}
    seed = game.scene.game.seed

    game.control.do("game.reset")
    assert (game.clock.status, game.clock.turn, game.clock.speed) == ("waiting", 1, 1)
    assert [each.command for each in game.log] == ["game.reset", "setting.change", "game.create"]
    assert (game.ceo["credits"], game.security.cards) == (
        30,
        ["Door", "Eye", "Firewall", "Guard", "Guard"],
    )
    assert {each["reason"] for each in game.ceo.panel("statement")["lines"]} == {"At the start"}
    assert game.ada.panel("announcements") == {"announcements": []}
    assert game.card("P2").name == "Eye"
    assert {each.seat.name: each.token for each in passes.of_game(game.id)} == badges
    assert Player(game, Seat.objects.get(name="Zed"))["credits"] == 5
    assert game.scene.game.seed != seed
    assert not Seat.objects.filter(bot=True)


def test_queries_do_not_grow_with_the_seats(db, time, tmp_path):
    def queries(more):
        extras = "".join(f"\nX{n},Extra {n},runner,DOGS,5,1,1,1,3" for n in range(more))
        folder = pack.write(tmp_path / str(more), roster=pack.SHEETS["roster"] + extras)
        game = Play(games.create(pack=folder, seed=1), time)
        game.defend("Guard")
        game.raid(game.ada, game.ben)
        sockets, pages = Sockets(game, game.players), [game.ada.browser(), game.control.browser()]
        with CaptureQueriesContext(connection) as made:
            game.ada.move("roll")
            sockets.push()
            game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
            sockets.push()
            game.control.do("announcement.send", to="public", text="Hello")
            sockets.push()
            pages[0].get(game.ada.url)
            pages[1].get(game.control.url)
        return len(made)

    assert queries(0) == queries(100)
