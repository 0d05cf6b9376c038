"""Every move can be narrated, and random play from the pages never breaks the game."""

from collections import Counter
from contextlib import suppress

import pytest

from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError, Refused
from megagame.systems.verge.system import OWN_RULES
from tests.everything.systems.verge import a_whole_game
from tests.monkey import Monkey
from tests.screens import PROJECTOR, Sockets


def test_what_is_said_with_any_move_reaches_the_projector_as_text(game):
    sockets = Sockets(game, game.players)

    def give(seat, name, data, key):
        said = {"say": f"<xmp>{name}"} if name in OWN_RULES.commands else {}
        entry = engine.give(seat, name, data | said, key)
        sockets.push()
        return entry

    game.give = give
    a_whole_game(game)
    sent = "".join(html for _, html in sockets.traffic[PROJECTOR])
    assert [name for name in OWN_RULES.commands if f"&lt;xmp&gt;{name}" not in sent] == []
    assert "<xmp>" not in "".join(html for each in sockets.traffic.values() for _, html in each)


@pytest.mark.parametrize("seed", range(2))
def test_random_taps_and_undos_never_break_the_game(new_game, seed):
    game = new_game(seed)
    monkey, given = Monkey(game, seed), Counter()
    game.begin(ann=30, bob=30, cat=30, gm=30)
    weights = {"verge.narrate": 0.05, "verge.give": 0.05, "verge.frame": 0.05, "verge.erase": 0.1}
    weights |= {"verge.end_scene": 0.15, "verge.call_off": 0.05, "verge.conflict": 3}
    for step in range(160):
        player = monkey.rng.choice([game.gm, *game.players])
        name, fields = monkey.choose(
            monkey.taps(player, "asks", "conflict", "scene", "network"), weights
        )
        with suppress(CommandError):
            player.do(name, **fields)
            given[name] += 1
        if step % 20 == 19:
            with suppress(Refused):
                game.undo(game.log[monkey.rng.randrange(8)], together=99)
        assert game.faults() == []
    assert given["verge.roll"]
