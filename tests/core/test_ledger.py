import random
from contextlib import suppress

import pytest

from megagame.core.kit.errors import Refused
from megagame.core.models import Balance, Team
from tests.cast import refused


def test_a_corporations_three_seats_share_one_purse(game):
    game.research.do("credits.pay", to=game.ada.purse, amount=29, note="Expenses")
    with refused("Acme has 1 Credit"):
        game.ceo.do("credits.pay", to=game.ada.purse, amount=2)

    assert game.ceo.panel("statement")["lines"][0]["reason"] == "Paid to Ada by Research: Expenses"
    assert game.ada.panel("statement")["lines"][0]["reason"] == "From Acme: Expenses"


def test_control_can_push_credits_and_political_will_below_zero_but_nothing_else(game):
    for tracker in ("credits", "political_will", "income"):
        game.adjust("Acme", tracker, -40)
    assert [game.ceo[each] for each in ("credits", "political_will", "income")] == [-10, -34, 0]

    with refused("Acme has -10 Credits"):
        game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    with refused("Acme has no Wounds"):
        game.adjust("Acme", "wounds", 1)


def test_a_numbers_history_says_who_why_and_from_what_to_what(game):
    game.deputy.do(
        "tracker.adjust", holder=game.ada.purse, tracker="credits", delta=-2, reason="Bus"
    )
    lines = game.control.panel("history", holder=game.ada.purse, tracker="credits")["lines"]
    assert [(n["by"], n["reason"], n["before"], n["after"]) for n in lines] == [
        ("Deputy", "Bus", 5, 3),
        ("The game", "At the start", 0, 5),
    ]


def test_the_log_is_filtered_by_word_kind_team_and_turn(game):
    game.ada.do("credits.pay", to=game.ceo.purse, amount=1, note="Rent")
    game.next_turn()
    game.adjust(game.cy, "tags", 1)

    def found(**query):
        return [entry["command"] for entry in game.control.panel("log", **query)["entries"]]

    assert found(text="rent ADA") == found(kind="credits") == ["credits.pay"]
    assert found(turn="2") == found(team=Team.objects.get(name="Dogs"))[:1] == ["tracker.adjust"]


def test_nothing_writes_outside_a_command(game):
    with pytest.raises(RuntimeError, match="only inside a command"):
        Balance.objects.update(value=0)


@pytest.mark.parametrize("seed", range(3))
def test_the_books_balance_through_any_payments_adjustments_and_undos(game, seed):
    rng, payers, entries = random.Random(seed), [game.ceo, game.ada, game.fay, game.press], []
    for _ in range(60):
        payer, payee = rng.sample(payers, 2)
        with suppress(Refused):
            match rng.randrange(3 if entries else 2):
                case 0:
                    entries.append(
                        payer.do("credits.pay", to=payee.purse, amount=rng.randint(1, 9))
                    )
                case 1:
                    entries.append(game.adjust(payer, "credits", rng.choice([-7, 4])))
                case 2:
                    entries.append(game.undo(rng.choice(entries)))

    assert len(entries) > 30
    assert game.faults() == []


def test_a_long_statement_goes_on_over_older_pages(game):
    for _ in range(45):
        game.adjust(game.ada, "credits", 1)
    assert (len(game.ada.panel("statement")["lines"]), game.ada.panel("statement")["more"]) == (
        40,
        True,
    )
    older = game.ada.panel("old_statement", page="2")["lines"]
    assert [line["after"] for line in older if line["tracker"] == "credits"] == [10, 9, 8, 7, 6, 5]
