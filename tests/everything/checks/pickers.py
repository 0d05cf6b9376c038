from contextlib import contextmanager

from django.db import connection

from megagame.core.kit.fields import Ids, Pick, Wholes
from megagame.core.kit.scene import Act


def picks(command, scope):
    """Its `Pick`s that have this mark: "seat", "game" or None."""
    return {
        name: field
        for name, field in command.fields.items()
        if isinstance(field, Pick) and getattr(field.offer, "scope", None) == scope
    }


def names_the_seat(pick, act):
    """Whether the database is told of the seat, its purse or its team to make this offer."""
    asked = []

    def note(execute, sql, params, *rest):
        asked.extend(params)
        return execute(sql, params, *rest)

    with connection.execute_wrapper(note):
        pick.options(act)
    return any(pk in asked for pk in (act.seat.pk, act.seat.purse_id, act.seat.team_id) if pk)


def scoped_offers_depend_on_the_seat(roles):
    """For every player who may give the command, whoever gives it in the story."""

    @contextmanager
    def check(game, tap):
        if tap.featured and (scoped := picks(tap.command, "seat")):
            row, giving = game.scene.game, roles[tap.name] - {"control"}
            for seat in (each.seat for each in game.players if each.seat.role in giving):
                for name, pick in scoped.items():
                    assert names_the_seat(pick, Act(row, seat)), f"{tap.name}: {name}, for {seat}"
        yield

    return check


@contextmanager
def control_could_give_it_from_pickers(game, tap):
    fields, data = tap.command.fields, tap.data
    lists = {name: data[name] for name in data if isinstance(fields.get(name), Ids | Wholes)}
    if lists and not tap.seat.is_control:
        about = next((data[fields[name].of] for name in lists if fields[name].of), "")
        form = game.control.panel("seat", seat=tap.seat, command=tap.name, about=about)["command"]
        rows = {each["name"]: each.get("rows") for each in form["inputs"]}
        for name, values in lists.items():
            if isinstance(fields[name], Ids):
                assert set(values) <= {row["id"] for row in rows[name]}, tap.name
            else:
                assert len(values) <= len(rows[name]), tap.name
    yield
