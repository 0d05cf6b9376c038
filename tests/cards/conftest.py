from contextlib import contextmanager

import pytest

from tests import copying, pack
from tests.cards import samples
from tests.cast import Play
from tests.everything.checks import watch
from tests.everything.checks.pushes import pushes_match_a_fresh_page
from tests.everything.checks.undoing import undo_and_redo_are_exact
from tests.screens import Sockets

PLAYS_A_CARD = {
    *("run.take", "run.play", "run.ignore_end", "run.accept_end", "run.leave", "run.add"),
    *("run.access", "run.plant", "run.get_out", "card.answer", "ability.use", "facility.hire"),
}


@pytest.fixture(scope="session")
def sample_pack(tmp_path_factory):
    return pack.write(tmp_path_factory.mktemp("samples"), **samples.SHEETS)


@pytest.fixture
def game(db, sample_pack, time):
    """Each tap that plays a card is undone and redone, pushed rightly, and unseen by outsiders."""
    play = Play(copying.create("running-hot", sample_pack, seed=1), time)
    sockets = Sockets(play, [play.ada, play.ben, play.security, play.press])

    @contextmanager
    def the_press_sees_nothing(game, tap):
        before = sockets.traffic[play.press.name][:] if tap.featured else None
        yield
        assert before is None or sockets.traffic[play.press.name] == before, tap.name

    checks = [undo_and_redo_are_exact, the_press_sees_nothing, pushes_match_a_fresh_page(sockets)]
    watch(play, PLAYS_A_CARD, checks)
    yield play
    assert play.faults() == []
