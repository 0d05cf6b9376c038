"""A `Pick` offers a player nothing until its offer says who may know of the rows."""

import pytest

from megagame.core.kit.audiences import CONTROL, EVERYONE
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed
from megagame.core.kit.fields import Pick, describe, public, scoped
from megagame.core.kit.scene import Act
from megagame.core.models import Seat
from tests.everything.checks.pickers import names_the_seat, picks
from tests.everything.shelf import every_system


def pointing(mark=lambda offer: offer):
    at = Pick(mark(lambda act: Seat.objects.all()))
    return command("test.point", who=EVERYONE, at=at)(lambda act, at: "")


def offered(point, act):
    return {each["value"] for each in describe(act, "at", point.fields["at"])["choices"]}


def a_players_act(game):
    return Act(game.scene.game, next(e.seat for e in game.players if not e.seat.is_control))


@every_system
def test_an_unmarked_offer_is_for_control_alone(game):
    point, player = pointing(), a_players_act(game)
    control = Act(game.scene.game, game.control.seat)
    assert offered(point, control) == {each.pk for each in game.players}
    assert point.clean(control, {"at": player.seat.pk}) == {"at": player.seat}
    assert offered(point, player) == set()
    with pytest.raises(Malformed, match="That isn't one of your choices"):
        point.clean(player, {"at": player.seat.pk})


@every_system
@pytest.mark.parametrize("mark", [scoped, public])
def test_a_marked_offer_is_a_players_too_but_only_in_their_own_game(game, new_game, mark):
    point, player, elsewhere = pointing(mark), a_players_act(game), new_game()
    assert offered(point, player) == {each.pk for each in game.players}
    assert point.clean(player, {"at": game.control.pk}) == {"at": game.control.seat}
    with pytest.raises(Malformed, match="That isn't one of your choices"):
        point.clean(player, {"at": elsewhere.control.pk})
    # So a story would show up a `scoped` that is only a word.
    assert not names_the_seat(point.fields["at"], player)


@every_system
def test_every_pick_that_a_player_meets_is_marked(playbook):
    unmarked = [
        (name, field)
        for name, roles in playbook.roles.items()
        if roles - {CONTROL}
        for field in picks(playbook.system.commands[name], None)
    ]
    assert unmarked == []
