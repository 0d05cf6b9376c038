"""Compiled queries must answer as the ORM does."""

import pytest
from django.forms import model_to_dict

from megagame.core import quick
from megagame.core.models import Balance, Holder, Seat, Team
from megagame.core.models.base import unrecorded
from megagame.world.models import Card, Copy


def asked(game):
    teams, seats = list(Team.objects.filter(game=game)), list(Seat.objects.filter(game=game))
    yield Card, {"game": game}
    for team in [*teams, None]:
        yield Seat, {"game": game, "team": team}
        yield Holder, {"game": game.pk, "team": team, "may_owe": team is None}
    for place, seat in enumerate(seats):
        yield Seat, {"order__gt": place, "game": game}
        yield Seat, {"pk__in": [each.pk for each in seats[:place]]}
        yield Holder, {"seats": seat, "team__isnull": False}
    yield Copy, {"pk__in": [f"none-{n}" for n in range(quick.LONGEST)] + [Copy.objects.first().pk]}
    yield Seat, {"name": "'; DROP TABLE core_seat; -- %s"}


def test_rows_are_those_of_the_same_filter_in_the_same_order(new_game):
    for game in (new_game().scene.game, new_game(seed=2).scene.game):
        for model, lookups in asked(game):
            expected = [
                model_to_dict(each) | {"id": each.pk} for each in model.objects.filter(**lookups)
            ]
            assert [
                model_to_dict(each) | {"id": each.pk} for each in quick.every(model, **lookups)
            ] == expected


def test_related_rows_come_in_the_one_query(game, django_assert_num_queries):
    def told(seats):
        return [
            (s.name, s.team and s.team.name, s.purse and s.purse.colour, s.game.name) for s in seats
        ]

    expected = told(Seat.objects.filter(game=game.scene.game))
    played = game.scene.game
    with django_assert_num_queries(1):
        assert told(quick.every(Seat, "team", "purse__team", game=played)) == expected


def test_no_answer_is_kept(game):
    def credits():
        return sorted(
            quick.values(Balance, "holder", "value", game=game.scene.game, tracker="credits")
        )

    before = credits()
    unrecorded(Balance).filter(holder=before[0][0], tracker="credits").update(value=12345)
    assert credits() == [(before[0][0], 12345), *before[1:]]
    unrecorded(Balance).filter(holder=before[0][0], tracker="credits").update(value=before[0][1])


def test_a_missing_row_is_none_or_an_error(game):
    assert quick.first(Seat, pk="nobody") is None
    with pytest.raises(Seat.DoesNotExist):
        quick.one(Seat, pk="nobody")


def test_a_lookup_that_alters_its_value_is_refused(game):
    with pytest.raises(ValueError, match="%"):
        quick.every(Seat, name__contains="a")
