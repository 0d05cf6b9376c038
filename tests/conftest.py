import gc
from types import SimpleNamespace

import pytest
from hypothesis import settings

from megagame.core import realtime
from megagame.core.vitals import Vitals, vitals
from tests import copying, pack
from tests.cast import Play
from tests.servers import Shared, find_program

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("quick")


def pytest_addoption(parser):
    parser.addoption("--everything", action="store_true", help="fail where a program is missing")


def pytest_collection_modifyitems(config, items):
    # As the server does, so that no time goes on walking what has been imported.
    gc.freeze()
    gc.set_threshold(20_000)
    for item in items:
        needed = (program for mark in item.iter_markers("needs") for program in mark.args)
        if missing := [program for program in needed if not find_program(program)]:
            if config.option.everything:
                raise pytest.UsageError(f"{item.nodeid} needs {', '.join(missing)}.")
            item.add_marker(pytest.mark.skip(f"left out {item.name}: needs {', '.join(missing)}"))


@pytest.fixture(scope="session")
def small_pack(tmp_path_factory):
    return pack.write(tmp_path_factory.mktemp("pack"))


@pytest.fixture
def time(monkeypatch):
    """Real time, standing still until a test moves it."""
    frozen = SimpleNamespace(now=1_800_000_000_000)
    monkeypatch.setattr(realtime, "now", lambda: frozen.now)
    return frozen


@pytest.fixture(autouse=True)
def fresh_vitals():
    """What one test's process learned of its health is nothing to the next."""
    vars(vitals).update(vars(Vitals()))


@pytest.fixture
def new_game(db, small_pack, time):
    return lambda seed=1, **options: Play(
        copying.create("running-hot", small_pack, seed=seed, **options), time
    )


@pytest.fixture
def game(new_game):
    """A game whose clock hasn't been started. Whatever a test does, the books must balance."""
    play = new_game()
    yield play
    assert play.faults() == []


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    """A real server, shared: each test makes its own game on it."""
    with Shared(tmp_path_factory.mktemp("server")).migrated() as running:
        yield running
        assert "Traceback" not in running.log.read_text()


@pytest.fixture
def seats(server, small_pack):
    return server.new_game("--pack", small_pack, "--seed", 1)
