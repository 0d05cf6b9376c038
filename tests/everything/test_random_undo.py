"""Everyone taps at random, and Control takes things back at random."""

from contextlib import suppress
from unittest.mock import patch

import pytest
from django.db import transaction

from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError, Refused
from tests.monkey import Monkey


@pytest.mark.parametrize("seed", range(3))
def test_any_play_can_be_taken_back_at_once_or_later_or_rewound(new_game, seed):
    game = new_game(seed)
    monkey = Monkey(game, seed)
    game.defend("Guard", "Camera", "Firewall", budget=4, directed=True)
    game.until("setup")
    start, at_the_start = game.log[0], game.snapshot()
    game.group(game.ada, game.ben)
    players = [game.ada, game.ada, game.cy, game.ceo, game.security, game.research, game.press]
    given, later_undos = [], 0

    for step in range(1, 61):
        if step % 15 == 0:
            game.advance()
            if game.clock.phase == "action":
                game.begin_runs()
        engine.catch_up(game.id)
        player, before = monkey.rng.choice(players), game.snapshot()
        name, fields = monkey.choose(monkey.taps(player), {})
        try:
            given.append(player.do(name, **fields))
        except CommandError:
            continue
        with transaction.atomic(), patch.object(engine, "_catch_up"):
            game.undo(given[-1])
            assert game.snapshot() == before, name
            transaction.set_rollback(True)
        if step % 4 == 0:
            with suppress(Refused):
                game.undo(monkey.rng.choice(given), together=99)
                later_undos += 1
            assert game.faults() == []

    assert later_undos > 2
    game.control.do("journal.rewind", to=start)
    with patch.object(engine, "_catch_up"):
        game.control.do("clock.resume")
    assert game.snapshot() == at_the_start
    assert game.faults() == []
