"""Everyone taps at random, and Control takes things back at random."""

from contextlib import suppress
from unittest.mock import patch

import pytest

from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError, Refused
from megagame.core.transactions import rolled_back
from tests.everything.shelf import every_system
from tests.monkey import Monkey


@every_system
@pytest.mark.parametrize("seed", range(2))
def test_any_play_can_be_taken_back_at_once_or_later_or_rewound(playbook, new_game, seed):
    game = new_game(seed)
    monkey = Monkey(game, seed)
    playbook.furnish(game)
    playbook.begin(game)
    start, at_the_start = game.log[0], game.snapshot()
    players = playbook.stir(game)
    given, later_undos = [], 0

    for step in range(1, 61):
        if step % 15 == 0:
            playbook.move_on(game)
        engine.catch_up(game.id)
        player, before = monkey.rng.choice(players), game.snapshot()
        if (chosen := monkey.choose(monkey.taps(player), {})) is None:
            continue
        name, fields = chosen
        try:
            given.append(player.do(name, **fields))
        except CommandError:
            continue
        with rolled_back(), patch.object(engine, "_catch_up"):
            game.undo(given[-1])
            assert game.snapshot() == before, name
        if step % 4 == 0:
            with suppress(Refused):
                game.undo(monkey.rng.choice(given), together=99)
                later_undos += 1
            assert game.faults() == []

    assert later_undos > 2
    game.control.do("journal.rewind", to=start)
    if game.clock.status == "paused":
        with patch.object(engine, "_catch_up"):
            game.control.do("clock.resume")
    assert game.snapshot() == at_the_start
    assert game.faults() == []
