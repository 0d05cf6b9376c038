import pytest

from tests import copying
from tests.organiser import signed_in
from tests.verge import cast


@pytest.fixture
def new_game(db, tmp_path, time):
    def make(seed=1, **sheets):
        pack = cast.write(tmp_path / "pack", **sheets)
        return cast.VergePlay(copying.create("verge", pack, seed=seed), time)

    return make


@pytest.fixture
def host(db):
    return signed_in()
