import pytest

from tests.browser.hall import Hall, chromium


@pytest.fixture
def hall(server):
    # One browser for each test: Playwright's event loop would trip Django's checks in the next.
    with chromium() as browser:
        hall = Hall(browser, server)
        yield hall
        hall.close()
    assert hall.faults == []
