"""A query whose SQL is kept must answer as Django's own queryset does."""

from collections import Counter

import pytest
from django.core.exceptions import FieldError
from django.db.models import Model, Q, QuerySet

from facilities.models import Facility
from megagame.core.bots import rehearsal
from megagame.core.models import Balance, Entry, Game, Holder, Seat, Team, kept_sql
from megagame.parts.cards.models import Card, Copy

pytestmark = pytest.mark.both_databases


def whole(found, within=()):
    """Every value and its type, through the rows that were selected with it."""
    if isinstance(found, list | tuple):
        return [whole(each) for each in found]
    if not isinstance(found, Model):
        return type(found), found
    own = [whole(getattr(found, field.attname)) for field in found._meta.concrete_fields]
    links = {
        name: whole(other, (*within, found))
        for name, other in found._state.fields_cache.items()
        if not any(other is each for each in within)
    }
    return type(found), found._state.adding, found._state.db, own, links


def test_every_query_in_a_game_played_by_bots(new_game, monkeypatch):
    monkeypatch.undo()
    game, run, seen = new_game(), kept_sql.Noted._run, Counter()

    def compared(noted, *last):
        rows = run(noted, *last)
        shape = noted.model, *(kept_sql._shape_of(each, []) for each in (*noted._calls, *last))
        seen[shape] += 1
        if seen[shape] % 50 in (1, 2):
            real = kept_sql.Noted(noted._manager, noted._calls)._queryset()
            if last and last[0].method == "exists":
                assert bool(rows) == real.exists(), shape
            elif last and last[0].method == "count":
                assert rows == [real.count()], shape
            elif last:
                assert whole(rows[0] if rows else None) == whole(real.first()), shape
            elif real.ordered:
                assert whole(rows) == whole(list(real)), shape
            else:
                assert sorted(map(repr, whole(rows))) == sorted(map(repr, whole(list(real))))
        return rows

    monkeypatch.setattr(kept_sql.Noted, "_run", compared)
    game.defend("Guard", "Firewall", budget=6, directed=True)
    assert rehearsal.play(game.scene.game, 1).errors == 0
    assert len(seen) > 100


def asked(game):
    teams, seats = list(Team.objects.filter(game=game)), list(Seat.objects.filter(game=game))
    yield Game, lambda rows: rows.filter(pk=game.pk)
    yield Entry, lambda rows: rows.filter(game=game).values_list("flips", "undone", "seat__name")
    for team in [*teams, None]:
        yield Seat, lambda rows, team=team: rows.filter(game=game, team=team)
        yield Seat, lambda rows, team=team: rows.filter(game=game.pk).exclude(team=team)
    for place in (0, 1, 3):
        some = [each.pk for each in seats[:place]]
        yield Seat, lambda rows, some=some: rows.filter(pk__in=iter(some)).order_by("-name")
        yield Seat, lambda rows, some=some: rows.filter(game=game).exclude(pk__in=[*some, None])
    yield Copy, lambda rows: rows.filter(game=game).select_related("card", "installation__facility")
    yield Facility, lambda rows: rows.filter(game=game).select_related("budget", "owner__team")
    yield Holder, lambda rows: rows.filter(seats=seats[3]).values_list("team_id", flat=True)
    yield Seat, lambda rows: rows.filter(game=game).select_related("team")[:3]
    yield Seat, lambda rows: rows.filter(game=game)[:0]
    either = Q(seats__role="runner") | ~Q(kind__in=["gang", "world"], team=None)
    yield Holder, lambda rows: rows.filter(either, game=game).distinct()
    yield Holder, lambda rows: rows.filter(game=game).exclude(either, Q())
    yield Holder, lambda rows: rows.filter(either, game=game).values_list("kind").distinct()
    yield Card, lambda rows: rows.filter(game=game, facts__kind="cyber")
    yield Card, lambda rows: rows.filter(game=game, facts__cost=3)
    for lookup in ("exact", "iexact", "contains", "icontains", "startswith", "gt", "regex"):
        for text in ("Ada", "ada", "A_a", "%", "'; DROP TABLE core_seat; -- %s"):
            given = {f"name__{lookup}": text, "game": game}
            yield Seat, lambda rows, given=given: rows.filter(**given)
    for number in (3, "3", -1, 2.5, 10**30):
        yield Seat, lambda rows, number=number: rows.filter(game=game, order__lt=number)


def test_odd_values_and_lookups(new_game):
    for game in (new_game().scene.game, new_game(seed=2).scene.game):
        for model, ask in asked(game):
            assert whole(list(ask(model.objects))) == whole(list(ask(QuerySet(model))))
            assert whole(ask(model.objects).first()) == whole(ask(QuerySet(model)).first())
            assert ask(model.objects).exists() == ask(QuerySet(model)).exists()
            assert ask(model.objects).count() == ask(QuerySet(model)).count()


def test_it_goes_wherever_a_queryset_does(game):
    runners, ceos = Seat.objects.filter(role="runner"), Seat.objects.filter(role="ceo")
    assert isinstance(runners, QuerySet)
    assert (runners.count(), len(runners | ceos), len(runners & ceos)) == (4, 6, 0)
    assert [each.name for each in runners.filter(Q(name="Ada") | Q(name="Cy"))[1:]] == ["Cy"]
    assert Holder.objects.filter(seats__in=ceos).count() == 2
    assert not Seat.objects.filter(role="nobody")


def test_the_sql_is_written_once_and_no_answer_is_kept(game, monkeypatch):
    def credits():
        return Balance.objects.get(holder=game.ada.purse, tracker="credits").value

    assert credits() == 5
    own = QuerySet(Balance).filter(holder=game.ada.purse, tracker="credits")
    own.update(value=12345)
    with monkeypatch.context() as patched:
        patched.delattr("django.db.models.sql.Query.get_compiler")
        assert credits() == 12345
    own.update(value=5)


def test_mistakes_get_djangos_own_errors(game):
    with pytest.raises(Seat.DoesNotExist):
        Seat.objects.get(pk="nobody")
    with pytest.raises(Seat.MultipleObjectsReturned):
        Seat.objects.get(role="runner")
    with pytest.raises(FieldError):
        list(Seat.objects.filter(nmae="Ada"))
    with pytest.raises(ValueError, match='Must be "Team" instance'):
        list(Seat.objects.filter(team=game.ada.seat))


def test_a_row_is_written_as_djangos_own_save_would(game):
    def entry(number):
        odd = {"summary": "'; -- %s ’", "changes": [{"a": None}], "undone": True, "at": 2**40}
        return Entry(game_id=game.id, number=number, command="x", turn=1, phase="setup", **odd)

    ours, theirs = entry(901), entry(902)
    kept_sql.insert(ours)
    theirs.save(force_insert=True)
    ours.flips = theirs.flips = {"b": False}
    ours.summary = theirs.summary = "Not written"
    kept_sql.update(ours, "flips")
    theirs.save(update_fields=["flips"])
    written = [QuerySet(Entry).values().get(pk=each.pk) for each in (ours, theirs)]
    assert written[0] | {"id": theirs.pk, "number": 902} == written[1]

    kept_sql.update(before := game.scene.game)
    assert whole(QuerySet(Game).get(pk=game.id)) == whole(before)
