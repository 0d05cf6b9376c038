import pytest

from tests import copying

pytest.register_assert_rewrite("tests.everything.checks")


@pytest.fixture
def new_game(db, playbook, tmp_path, time):
    for name, text in playbook.sheets.items():
        (tmp_path / f"{name}.csv").write_text(text, encoding="utf-8")
    return lambda seed=1: playbook.cast(copying.create(playbook.name, tmp_path, seed=seed), time)
