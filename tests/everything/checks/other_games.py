"""A command is tried in a twin of the game, which differs in nothing but its ids.

The twin is copied just before the command, so it is in step however the story got there.
"""

import json
from contextlib import contextmanager

from django.apps import apps
from django.db import connection

from megagame.core.ids import ALPHABET
from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError
from megagame.core.models import Entry, Game, Holder, Line, Pass, Seat, recording
from megagame.core.transactions import rolled_back
from tests.everything.checks import key
from tests.screens import ID

quoted = connection.ops.quote_name


def _shifted(text, by):
    """Every id in it has another last letter, so ids keep their order."""

    def shift(found):
        return found[0][:-1] + ALPHABET[(ALPHABET.index(found[0][-1]) + by) % len(ALPHABET)]

    return ID.sub(shift, text)


def twinned(value):
    return _shifted(value, 1) if isinstance(value, str) else value


def unknown(pk):
    return _shifted(pk, 2)


def _tables():
    """Each table that has a game's rows, and how to find them."""
    yield Game, "id = %s"
    yield Line, f"holder_id IN (SELECT id FROM {quoted(Holder._meta.db_table)} WHERE game_id = %s)"
    for model in apps.get_models():
        if any(field.name == "game" for field in model._meta.fields):
            yield model, "game_id = %s"


def stored(game_id):
    """All that the database holds of a game, its journal and its passes too."""
    found = {}
    with connection.cursor() as cursor:
        for model, theirs in _tables():
            fields = (each for each in model._meta.fields if each is not model._meta.auto_field)
            columns = ", ".join(quoted(each.column) for each in fields)
            table = quoted(model._meta.db_table)
            cursor.execute(f"SELECT {columns} FROM {table} WHERE {theirs} ORDER BY id", [game_id])
            found[model, f"{table} ({columns})"] = cursor.fetchall()
    return found


def make_twin(game_id, tables):
    with connection.cursor() as cursor:
        for (model, into), rows in tables.items():
            if rows and model is not Pass:
                blanks = ", ".join(["%s"] * len(rows[0]))
                copies = [[twinned(value) for value in row] for row in rows]
                cursor.executemany(f"INSERT INTO {into} VALUES ({blanks})", copies)
    free = Pass.objects.filter(game=game_id, taken_by="").values_list("seat", flat=True)
    with recording.record():
        for seat in Seat.objects.filter(game=twinned(game_id)):
            Pass.issue(seat, free=seat.pk in map(twinned, free))


def _swapped(data, name, old, new):
    return data | {name: json.loads(json.dumps(data[name]).replace(old, new))}


def _answer(seat, name, data):
    """What the giver is told, or None if it works."""
    with rolled_back():
        try:
            engine.give(seat, name, data, key())
        except CommandError as error:
            return type(error), ID.sub("an id", str(error))
    return None


@contextmanager
def other_games_cannot_reach_it(game, tap):
    if not tap.featured:
        yield
        return
    here, theirs = stored(game.id), json.loads(twinned(json.dumps(tap.data)))
    with rolled_back():
        make_twin(game.id, here)
        twin = Seat.objects.get(pk=twinned(tap.seat.pk))
        # One id at a time, so that a field which is guarded can't cover for one that isn't.
        for name, value in tap.data.items():
            for pk in ID.findall(json.dumps(value)):
                ours, nobodys = (
                    _answer(twin, tap.name, _swapped(theirs, name, twinned(pk), each))
                    for each in (pk, unknown(pk))
                )
                assert ours is not None, f"{tap.name} takes another game's {name}."
                assert ours == nobodys, f"{tap.name} knows of another game's {name}."
        # With its own ids it works, so those refusals had no other cause.
        said = Entry.objects.get(pk=engine.give(twin, tap.name, theirs, key())).summary
        assert stored(game.id) == here, f"{tap.name} in another game changes this one."
    yield
    assert said == twinned(Entry.objects.get(pk=tap.entry).summary)
