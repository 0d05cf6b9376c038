"""What must hold for every command: who may not give it, its undo, and its pushes."""

import uuid
from contextlib import suppress
from unittest.mock import patch

import pytest
from django.db import transaction

from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError, Forbidden, Refused
from megagame.core.kit.fields import Ids, Wholes
from megagame.core.kit.system import system_named
from tests.everything import import_all, stories
from tests.screens import Sockets

import_all(stories)
STORIES = stories.STORIES
COMMANDS = system_named("running-hot").commands
every_story = pytest.mark.parametrize(
    ("play", "roles"), STORIES, ids=[play.__name__ for play, _ in STORIES]
)


def key():
    return uuid.uuid4().hex


def test_every_command_is_in_a_story():
    assert sorted(name for _, roles in STORIES for name in roles) == sorted(COMMANDS)


@every_story
def test_no_other_role_may_give_it(game, play, roles):
    for name, allowed in roles.items():
        forbidden = set()
        for player in game.players:
            try:
                player.do(name, no_such_field=1)
            except CommandError as error:
                forbidden |= {player.seat.role} if isinstance(error, Forbidden) else set()
        assert {player.seat.role for player in game.players} - forbidden == allowed, name


@every_story
def test_nobody_in_another_game_can_give_it_here(game, new_game, play, roles):
    elsewhere = new_game()
    elsewhere.until("setup")
    tried = set()

    def give(seat, name, data, tap):
        if name in roles:
            tried.add(name)
            twin = next(each for each in elsewhere.players if each.name == seat.name)
            before = game.snapshot()
            with transaction.atomic():
                with suppress(CommandError):
                    twin.do(name, **data)
                assert game.snapshot() == before, name
                transaction.set_rollback(True)
        return engine.give(seat, name, data, tap)

    game.give = give
    play(game)
    assert set(roles) <= tried | {entry.command for entry in game.log}


@every_story
def test_undoing_it_leaves_the_game_as_it_was_and_redoing_it_as_it_became(game, play, roles):
    def undo(entry):
        # Whatever the command made due must wait, or it would be a later entry.
        with patch.object(engine, "_catch_up"):
            return engine.give(game.control.seat, "journal.undo", {"entry": entry}, key())

    def give(seat, name, data, tap):
        if name not in roles:
            return engine.give(seat, name, data, tap)  # Its own story tries it.
        engine.catch_up(game.id)
        before = game.snapshot()
        entry = engine.give(seat, name, data, tap)
        after = game.snapshot()
        if COMMANDS[name].final:
            with pytest.raises(Refused, match=COMMANDS[name].final):
                undo(entry)
            return entry
        with transaction.atomic():
            undoing = undo(entry)
            assert game.snapshot() == before, name
            undo(undoing)
            assert game.snapshot() == after, name
            assert game.faults() == []
            transaction.set_rollback(True)
        return entry

    game.give = give
    play(game)


@every_story
def test_control_could_give_a_players_command_from_pickers(game, play, roles):
    def give(seat, name, data, tap):
        fields = COMMANDS[name].fields
        lists = {n: data[n] for n in data if isinstance(fields.get(n), Ids | Wholes)}
        if lists and not seat.is_control:
            about = next((data[fields[n].of] for n in lists if fields[n].of), "")
            form = game.control.panel("seat", seat=seat, command=name, about=about)["command"]
            rows = {each["name"]: each.get("rows") for each in form["inputs"]}
            for field, values in lists.items():
                if isinstance(fields[field], Ids):
                    assert set(values) <= {row["id"] for row in rows[field]}, name
                else:
                    assert len(values) <= len(rows[field]), name
        return engine.give(seat, name, data, tap)

    game.give = give
    play(game)


@every_story
def test_pushes_match_a_fresh_page_and_players_text_stays_text(game, play, roles, caplog):
    twins = (game.deputy, game.rival_security, game.dot, game.fay, game.minister)
    sockets = Sockets(game, [each for each in game.players if each not in twins])

    def give(seat, name, data, tap):
        entry = engine.give(seat, name, data, tap)
        sockets.push()
        if name in roles:
            assert sockets.stale() == [], name
        return entry

    game.give = give
    play(game)
    sent = "".join(html for panels in sockets.traffic.values() for _, html in panels)
    assert "<xmp>" not in sent
    assert "&lt;xmp&gt;" in sent
    assert caplog.messages == []
