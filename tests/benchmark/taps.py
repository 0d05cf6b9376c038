"""Times the taps of a data folder's one game: `python -m tests.benchmark.taps TURNS`.

It prints JSON: by what was timed, each time in milliseconds. The game is left paused.
"""

import json
import os
import sys
from collections import defaultdict
from contextlib import suppress
from functools import partial

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "megagame.settings"
django.setup()

from megagame.core.bots import rehearsal  # noqa: E402
from megagame.core.ids import new_id  # noqa: E402
from megagame.core.journal import engine  # noqa: E402
from megagame.core.kit import fields  # noqa: E402
from megagame.core.kit.audiences import Viewer  # noqa: E402
from megagame.core.kit.errors import CommandError  # noqa: E402
from megagame.core.kit.registry import system_for  # noqa: E402
from megagame.core.kit.scene import Act  # noqa: E402
from megagame.core.live.rota import Rota  # noqa: E402
from megagame.core.live.screens import Screen, Sight  # noqa: E402
from megagame.core.models import Entry, Game, Seat  # noqa: E402
from megagame.core.server import warming  # noqa: E402
from megagame.core.transactions import rolled_back  # noqa: E402
from tests.benchmark.timing import timed  # noqa: E402
from tests.monkey import Monkey  # noqa: E402
from tests.playing import AnyPlay  # noqa: E402

SEED, RANDOM_TAPS = 2027, 300
VERGES_PANELS = ("asks", "conflict", "scene", "network")
times = defaultdict(list)


def note(what, tap):
    took = timed(tap)  # A refusal raises, and leaves nothing noted.
    times[what].append(took)


def drawn(game):
    """Wraps a way to give commands, timing each until every seat's first tab has been drawn."""
    rota, system = Rota(game.pk), system_for(game)
    seats = Seat.objects.filter(game=game)
    screens = [Screen(system.page_for(it.role), Viewer.at(it), None, Sight()) for it in seats]

    def draw():
        rota.spell(screens, (), False)
        while rota.behind:
            rota.spell(screens, (), False)

    def timing(give):
        def given(giver, name, *rest):
            draw()
            note(f"tap {name}", lambda: (give(giver, name, *rest), draw()))

        return given

    return timing


def played(game, turns):
    """Bots' taps, and the bell."""
    timing = drawn(game)
    engine.run = timing(run := engine.run)
    rehearsal.play(game, turns, give=timing(engine.give))
    if (last := Entry.objects.filter(game=game)[0]).command == "clock.finish":
        run(game.pk, "journal.undo", {"entry": last.pk})
        run(game.pk, "clock.pause", {})


def at_random(game):
    """Verge has no bots, so its pages are tapped at random."""
    play = AnyPlay(game, None)
    monkey, play.give = Monkey(play, SEED), drawn(game)(engine.give)
    next(each for each in play.players if each.seat.is_control).do("verge.begin")
    for _ in range(RANDOM_TAPS):
        player = monkey.rng.choice(play.players)
        name, data = monkey.choose(monkey.taps(player, *VERGES_PANELS), {})
        with suppress(CommandError):
            player.do(name, **data)


def plausible(act, field):
    if isinstance(field, fields.Choice):
        return next((value for value, _ in field.options(act)), "")
    if isinstance(field, fields.Ids) and not field.of:
        return [*field.among(act)][:1]
    if isinstance(field, fields.Whole):
        return max(field.min_value, 1)
    return {"array": [], "boolean": True}.get(field.kind, "Tap")


def offered(moment):
    """Whatever each role is offered and the rules accept, with its first choices. None is kept."""
    for seat in {each.role: each for each in Seat.objects.reverse()}.values():
        act = Act(Game.objects.get(), seat)
        for name, command in act.system.commands.items():
            if command.is_open(act):
                needed = {key: it for key, it in command.fields.items() if it.required}
                data = {key: plausible(act, it) for key, it in needed.items()}
                with suppress(CommandError), rolled_back():
                    note(f"{moment}: tap {name}", partial(engine.give, seat, name, data, new_id()))


if __name__ == "__main__":
    warming.settle()
    offered("start")
    if turns := int(sys.argv[1]):
        played(Game.objects.get(), turns)
    else:
        at_random(Game.objects.get())
    offered("end")
    print(json.dumps(times))
