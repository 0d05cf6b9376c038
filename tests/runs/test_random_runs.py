"""Random legal runs, played from the buttons on each seat's page."""

import pytest

from facilities.protection import PROTECTION
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT
from runs.models import Run, Status
from tests.monkey import Monkey

WEIGHTS = {"run.leave": 0.05, "run.get_out": 0.1, "run.accept_end": 0.3, "run.play": 0.5}
PANELS = ("my_run", "incursions")


def set_the_table(game, rng):
    runners = [game.ada, game.ben, game.cy, game.dot, game.fay]
    deck = {card.name: card.code for card in Card.objects.filter(game=game.id, kind=PROTECTION)}
    gear = [card.name for card in Card.objects.filter(game=game.id, kind=EQUIPMENT)]
    permanents = ["Crowbar", "Deck", "Vest", "Rig", "Thermite", "Coin", "Fence", "Ferret"]
    targets = rng.sample(["HQ", "Lab", "Fort"], 2)
    for at in targets:
        cards = [deck[name] for name in rng.sample(sorted(deck), 4)]
        game.defend(*cards, at=at, budget=rng.randint(0, 8), directed=rng.random() < 0.7)
    for runner in runners:
        runner.gets(*rng.sample(permanents, 2), equip=True)
        runner.gets(*rng.sample(gear, 4))
        game.adjust(runner, "body", 3)
    game.control.do(
        "run.give_location",
        runner=game.ada,
        technology=game.card("Laser"),
        facility=game.facility("Lab"),
    )
    rng.shuffle(runners)
    cut = rng.randint(1, 4)
    for group in (runners[:cut], runners[cut:]):
        game.group(*group, at=rng.choice(targets))
    game.begin_runs()
    return [*runners, game.security]


@pytest.mark.parametrize("seed", range(4))
def test_runs_never_stick_lose_a_card_or_unbalance_the_books(new_game, seed):
    game = new_game(seed)
    monkey = Monkey(game, seed)
    players = set_the_table(game, monkey.rng)
    cards_before = set(Copy.objects.filter(game=game.id).values_list("pk", flat=True))
    credits_before = game.number("Acme", "credits") + sum(
        game.number(name, "credits") for name in ("HQ", "Lab", "Fort")
    )

    for _ in range(400):
        if not Run.objects.filter(game=game.id).exclude(status=Status.OVER).exists():
            break
        # Control is not among the players: no run may need it.
        offered = [(player, taps) for player in players if (taps := monkey.taps(player, *PANELS))]
        assert offered, "Nobody has a move."
        player, taps = monkey.rng.choice(offered)
        name, fields = monkey.choose(taps, WEIGHTS)
        if monkey.rng.random() < 0.05:
            game.wait(21)
        elif name != "run.leave" or monkey.rng.random() < 0.15:
            # Whatever a page offers is accepted.
            player.do(name, **fields)
    else:
        pytest.fail("The runs never ended.")

    game.until("team_time")
    assert game.faults() == []
    assert cards_before <= set(Copy.objects.filter(game=game.id).values_list("pk", flat=True))
    assert [game.number(name, "credits") for name in ("HQ", "Lab", "Fort")] == [0, 0, 0]
    assert 0 <= game.number("Acme", "credits") <= credits_before
