import pytest

from tests.custom import cast


@pytest.fixture
def play(db, tmp_path, time):
    """Starts the small pack, with any sheets replaced. Its books must then balance."""
    started = []

    def start(**sheets):
        (folder := tmp_path / str(len(started))).mkdir()
        started.append(cast.start(folder, time, **sheets))
        return started[-1]

    yield start
    assert [each.faults() for each in started] == [[]] * len(started)


@pytest.fixture
def game(play):
    return play()
