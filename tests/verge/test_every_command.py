"""Who may not give each command, its undo and its pushes; and random play from the pages."""

from collections import Counter
from contextlib import suppress

import pytest
from django.db import transaction

from megagame.core.journal import engine
from megagame.core.kit.errors import CommandError, Forbidden, Refused
from megagame.systems.verge.system import VERGE
from tests.monkey import Monkey
from tests.screens import Sockets
from tests.verge.test_scenes import allow

OWN = {name for name in VERGE.commands if name.startswith("verge.")}
GM_ONLY = {"add_player", "begin", "call_off", "clear", "close", "defend", "end_scene", "rename"}


def a_whole_game(game):
    ann, bob, gm = game.ann, game.bob, game.gm
    gm.do("verge.add_player", name="<xmp>Dee")
    game.undo(gm.do("verge.clear"))
    ann.do("verge.draw_node", name="<xmp>Bar")
    ann.do("verge.draw_edge", source=game["<xmp>Bar"], name="<xmp>bans", target=game["Mara"])
    ann.do("verge.redraw", element=game["Dojo"], name="Dojo", marks="!!")
    ann.do("verge.erase", element=game["Brainframes"])
    game.cat.do("verge.take", node=game["<xmp>Bar"])
    game.begin(ann=40)
    ann.do("verge.frame", stage="<xmp>Here", goal="<xmp>That")
    ann.do("verge.give", to=bob, tokens=1)
    bob.do("verge.narrate")
    ann.do("verge.create", name="<xmp>Cat", edge="<xmp>bites", node=game["Mara"])
    ann.do("verge.link", source=game["Mara"], name="<xmp>hires", target=game["Knight"])
    allow(bob)
    ann.do("verge.strengthen", element=game["Mara"], by=1)
    ann.do("verge.weaken", element=game["Mara"], by=1)
    ann.do("verge.destroy", node=game["Cyberdeck"])
    ann.do("verge.conflict")
    gm.do("verge.call_off")
    game.call("Goons", bob)
    ann.do("verge.activate", node=game["Ex-wife"])
    bob.do("verge.pass")
    game.roll("4441", "55", "1")
    ann.do("verge.amplify", burn=game["loves"])
    gm.do("verge.close")
    ann.do("verge.bargain", loser=gm, terms="<xmp>Truce", bribe=1)
    allow(gm)
    bob.do("verge.drain", node=game["Goons"])
    gm.do("verge.end_scene", turn=1)
    gm.do("verge.rename", player=bob, name="<xmp>Rob")


def test_only_the_gm_gives_the_gms_commands(game):
    def forbidden_to(player):
        for name in OWN:
            try:
                player.do(name, no_such_field=1)
            except Forbidden:
                yield name.removeprefix("verge.")
            except CommandError:
                continue

    assert (set(forbidden_to(game.ann)), set(forbidden_to(game.gm))) == (GM_ONLY, {"join"})


def test_each_is_narrated_pushed_undone_and_out_of_another_games_reach(game, new_game):
    sockets, elsewhere = Sockets(game, game.players), new_game()

    def give(seat, name, data, key):
        before = game.snapshot()
        if name in OWN:
            data = data | {"say": f"<xmp>{name}"}
            with transaction.atomic(), suppress(CommandError):
                getattr(elsewhere, seat.name.lower()).do(name, **data)
            assert game.snapshot() == before
        entry, after = engine.give(seat, name, data, key), game.snapshot()
        sockets.push()
        assert sockets.stale() == [], name
        with transaction.atomic():
            undoing = engine.give(game.gm.seat, "journal.undo", {"entry": entry}, f"undo {key}")
            assert game.snapshot() == before, name
            engine.give(game.gm.seat, "journal.undo", {"entry": undoing}, f"redo {key}")
            assert game.snapshot() == after, name
            transaction.set_rollback(True)
        return entry

    game.give = give
    a_whole_game(game)
    sent = "".join(html for _, html in sockets.traffic["The projector"])
    assert [name for name in OWN if f"&lt;xmp&gt;{name}" not in sent] == []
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
