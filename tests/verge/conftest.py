import pytest

from megagame.core.packs import games
from tests.organiser import signed_in
from tests.verge import cast


@pytest.fixture
def new_game(db, tmp_path, time):
    def make(seed=1, **sheets):
        pack = cast.write(tmp_path / "pack", **sheets)
        return cast.VergePlay(games.create("verge", pack=pack, seed=seed), time)

    return make


@pytest.fixture
def host(db):
    return signed_in()
