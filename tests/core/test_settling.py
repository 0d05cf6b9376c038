import pytest

from tests.cast import refused


@pytest.fixture
def pay(game):
    return lambda key, amount: game.ada.do("credits.pay", key, to=game.ben.purse, amount=amount)


def settle(player, key):
    return player.api().post("/api/v1/settle/", headers={"Idempotency-Key": key})


def test_settling_a_key_repeats_what_became_of_its_command(game, pay):
    entry = pay("small", 2)
    with refused("can't pay 9"):
        pay("large", 9)
    assert settle(game.ada, "small").json() == {"outcome": "accepted", "entry": entry}
    answer = settle(game.ada, "large").json()
    assert answer["outcome"] == "refused"
    assert "can't pay 9" in answer["detail"]


def test_a_command_that_arrives_after_its_key_was_settled_does_nothing(game, pay):
    for _ in range(2):
        assert settle(game.ada, "late").json()["outcome"] == "withdrawn"
    with refused("already used"):
        pay("late", 2)
    assert game.ada["credits"] == 5


def test_a_seat_settles_only_its_own_keys(game, pay):
    pay("first", 1)
    assert settle(game.ben, "first").json()["outcome"] == "withdrawn"
    settle(game.ben, "second")
    pay("second", 1)
    assert game.ada["credits"] == 3
    assert settle(game.ada, "").status_code == 400
