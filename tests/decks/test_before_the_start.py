"""What is removed before the clock starts is really gone."""

import random
from contextlib import suppress

import pytest
from django.test import Client

from facilities.models import Facility
from megagame.core.bots import rehearsal
from megagame.core.kit.errors import CommandError
from megagame.core.models import Holder, Seat, Team
from megagame.parts.cards.models import Card
from research.models import Storage
from tests import pack
from tests.cast import Play
from tests.monkey import Monkey
from tests.organiser import edit
from tests.screens import Sockets, fetched_by


def without(*words):
    """The pack's sheets, less every row that has one of these words."""
    return {
        name: "\n".join(row for row in text.splitlines() if not any(it in row for it in words))
        for name, text in pack.SHEETS.items()
    }


def test_a_seat_goes_with_its_badge_and_comes_back_with_an_undo(host, game):
    link, before = game.ada.pass_.path, game.snapshot()
    edit(host, game, "roster/Ada", remove="")
    assert Client().get(link).status_code == 404
    assert "Ada" not in game.control.browser().get(f"{game.control.url}badges/").text
    assert "Ada" not in game.ben.browser().get(game.ben.url).text

    game.undo(game.log[0])
    assert (game.snapshot(), Client().get(link).status_code) == (before, 302)


def test_a_corporation_goes_with_all_that_it_has(game):
    before = game.snapshot()
    gone = game.imports(replace=True, **without("RIVAL"))
    for model in (Seat, Team, Holder, Card):
        assert not model.objects.filter(game=game.id, name__contains="Rival").exists()
    assert (Facility.objects.count(), game.faults()) == (3, [])
    game.undo(gone)
    assert game.snapshot() == before


def test_a_facility_gives_back_its_budget_and_a_starting_technology_moves(host, game):
    game.imports(technologies="name,tree,starting\nWheel,ACME,yes")
    home = Storage.objects.get(copy__card__name="Wheel").facility
    game.control.do("facility.budget", facility=home, amount=4)
    game.imports(facilities="name,owner,type\nAnnexe,ACME,Corporate")
    assert edit(host, game, f"facilities/{home.name}", remove="").status_code == 302
    assert Storage.objects.get(copy__card__name="Wheel").facility != home
    assert game.ceo["credits"] == 30


def test_someone_is_always_left_in_control(game):
    game.imports(replace=True, roster=without("control")["roster"])
    assert [each.name for each in Seat.objects.filter(role="control")] == ["Control"]


def test_once_it_has_started_a_seat_stays_until_a_reset(host, game):
    game.until("setup")
    edit(host, game, "roster/Fay", remove="")
    assert Seat.objects.filter(name="Fay").exists()
    game.control.do("game.reset")
    assert not Seat.objects.filter(name="Fay").exists()


@pytest.mark.parametrize("seed", [1, 2])
def test_whatever_was_done_while_waiting_the_game_plays_on_without_them(
    new_game, monkeypatch, seed, caplog
):
    monkeypatch.undo()
    game, chance = new_game(), random.Random(seed)
    monkey, players = Monkey(game, seed), [it for it in game.players if not it.seat.is_control]
    for player in players * 5:
        with suppress(CommandError):
            name, fields = monkey.choose(monkey.taps(player), {})
            player.do(name, **fields)
    before = game.snapshot()
    words = ["RIVAL", chance.choice(["CATS", "DOGS"]), "NEWS", "FORT", "Fay"]
    gone = game.imports(replace=True, **without(*words))
    game.undo(gone)
    assert game.snapshot() == before

    game.imports(replace=True, **without(*words))
    game = Play(game.scene.game, None)
    Sockets(game, game.players)
    fetched_by(game.control)
    assert rehearsal.play(game.scene.game, 1).errors == 0
    assert (game.faults(), caplog.messages) == ([], [])
