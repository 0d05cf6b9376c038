"""Random legal runs among the unusual cards, played from the buttons on each seat's page."""

import pytest

from runs.models import Pending, Run, Status
from tests import copying
from tests.cards import samples
from tests.cast import Play
from tests.monkey import Monkey
from tests.runs.test_random_runs import WEIGHTS

PANELS = ("my_run", "incursions", "questions")


def set_the_table(game, rng):
    runners = rng.sample([game.ada, game.ben, game.cy, game.dot, game.fay], rng.randint(1, 4))
    cards = [
        row["code"]
        for kind in ("physical", "cyber")
        for row in rng.sample([each for each in samples.PROTECTION if each["kind"] == kind], 3)
    ]
    game.defend(*cards, budget=rng.randint(0, 12), directed=rng.random() < 0.7)
    game.set("later_edition", int(rng.random() < 0.4))
    for runner in runners:
        for row in rng.sample(samples.EQUIPMENT, 5):
            runner.gets(row["code"])
            worn = runner.purse.copies.filter(form="equipped").count()
            if row["category"] == "permanent" and worn < 3:
                runner.do("run.equip", card=runner.copy(row["name"]))
        game.adjust(runner, "body", 5)
    game.raid(*runners)
    return [*runners, game.security]


@pytest.mark.parametrize("seed", range(4))
def test_no_mix_of_cards_sticks_a_run_or_unbalances_the_books(db, sample_pack, time, seed):
    game = Play(copying.create("running-hot", sample_pack, seed=1), time)
    monkey = Monkey(game, seed)
    players = set_the_table(game, monkey.rng)
    for _ in range(300):
        if not (Run.objects.exclude(status=Status.OVER) or Pending.objects.all()):
            break
        offered = [(player, taps) for player in players if (taps := monkey.taps(player, *PANELS))]
        assert offered, "Nobody has a move."
        player, taps = monkey.rng.choice(offered)
        name, fields = monkey.choose(taps, WEIGHTS)
        if name != "run.leave" or monkey.rng.random() < 0.1:
            # Whatever a page offers is accepted.
            player.do(name, **fields)
    else:
        pytest.fail("The run never ended.")
    game.next_turn()
    assert game.faults() == []
