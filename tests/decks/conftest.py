import pytest

from tests.organiser import signed_in


@pytest.fixture
def host(db):
    return signed_in()
