from unittest.mock import patch

from megagame.core.api.throttle import SeatRate
from tests.core.test_api import post


def test_a_seat_that_floods_is_slowed_and_nobody_else_is(game):
    def pay(player):
        return post(player.api(), "credits.pay", {"to": game.ben.purse.pk, "amount": 1})

    with patch.object(SeatRate, "timer", return_value=1000) as timer:
        assert {pay(game.ada).status_code for _ in range(100)} == {200, 409}
        slowed = pay(game.ada)
        assert (slowed.status_code, slowed["Retry-After"]) == (429, "10")
        assert "100 commands in 10 seconds" in slowed.json()["detail"]
        assert pay(game.cy).status_code == 200
        timer.return_value += 10
        assert pay(game.ada).status_code == 409
