"""Changing a secret changes nothing in an outsider's pages, JSON or socket traffic."""

import pytest
from django.db import transaction

from megagame.core.journal import engine
from tests.everything import import_all, secrets
from tests.screens import PROJECTOR, Sockets, fetched_by, projected, without_ids

import_all(secrets)
SECRETS = secrets.SECRETS


def all_that_is_seen(game, play, other):
    """Play one way, note what reached each seat, and put the game back as it was."""
    twins = (game.deputy, game.dot, game.fay, game.minister)
    start, seats = game.time.now, [each for each in game.players if each not in twins]
    with transaction.atomic():
        sockets = Sockets(game, seats)

        def give(*command):
            entry = engine.give(*command)
            sockets.push()
            return entry

        game.give = give
        play(other)
        sockets.push()
        seen = {each.name: fetched_by(each) for each in seats} | {PROJECTOR: projected(game)}
        transaction.set_rollback(True)
    game.time.now = start
    return {name: without_ids([seen[name], sockets.traffic[name]]) for name in seen}


@pytest.mark.parametrize(("scene", "insiders"), SECRETS, ids=[s.__name__ for s, _ in SECRETS])
def test_a_secret_reaches_no_outsider(game, scene, insiders):
    game.until("setup")
    play = scene(game)
    one_way, the_other = (all_that_is_seen(game, play, other) for other in (False, True))

    for name in one_way.keys() - {*insiders}:
        assert one_way[name] == the_other[name], f"{name} can tell."
    # So the comparison can tell, and nobody is excused who needn't be.
    assert [name for name in insiders if one_way[name] == the_other[name]] == []


@pytest.mark.parametrize(
    ("text", "readers"),
    [
        ("Ada's secret aim", {"Ada"}),
        ("The CEO's secret aim", {"Ceo"}),
        ("Acme's secret aim", {"Ceo", "Security", "Research"}),
    ],
)
def test_briefings_reach_only_their_readers(game, text, readers):
    found = {each.name for each in game.players if text in "".join(fetched_by(each))}
    assert found == readers


def test_no_page_or_call_holds_the_seed_or_any_seats_link(new_game):
    game = new_game(seed=987654321987)
    private = ["987654321987", *(each.pass_.token for each in game.players), game.ada.pass_.code]
    for player in game.players:
        seen = "".join(fetched_by(player)) + projected(game)
        assert [text for text in private if text in seen] == []
