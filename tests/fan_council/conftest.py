import pytest

from tests.fan_council.cast import start


@pytest.fixture
def game(db, tmp_path, time):
    """It has begun, on 15 January 2027. Whatever a test does, the books must balance."""
    play = start(tmp_path, time)
    yield play
    assert play.faults() == []
