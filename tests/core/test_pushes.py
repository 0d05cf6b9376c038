from unittest.mock import patch

from megagame.core.panels import numbers
from tests.screens import Sockets


def test_a_broken_panel_holds_up_no_other_and_is_tried_again(game, caplog):
    sockets = Sockets(game, [game.ada, game.ben])
    game.ceo.do("credits.pay", to=game.ada.purse, amount=7)
    with patch.object(numbers, "_shown", side_effect=RuntimeError):
        sockets.push()
    assert caplog.messages == ["The statement panel failed"]
    assert "12" in sockets.showing["Ada"]["my_numbers"].split()

    sockets.push()
    assert "From Acme" in sockets.showing["Ada"]["statement"]
    assert sockets.stale() == []
