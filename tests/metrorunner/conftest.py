import pytest

from tests import copying
from tests.metrorunner.cast import SHEETS, MetroPlay


@pytest.fixture
def game(db, tmp_path, time):
    """In its lobby. Whatever a test does, no piece may be made or lost."""
    for name, text in SHEETS.items():
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    play = MetroPlay(copying.create("metrorunner", tmp_path, seed=1), time)
    yield play
    assert play.faults() == []
