import pytest
from playwright.sync_api import expect

from tests.browser.hall import button, fits

pytestmark = pytest.mark.needs("chromium")


def test_a_banner_moves_nothing_and_what_is_unread_is_marked_until_it_is_read(hall, seats):
    ada = hall.join(seats["Ada"])
    plan, bell = button(ada, "Ask Control"), button(ada, "Inbox")
    before = plan.bounding_box()
    for text in ("Doors open", "The bar is shut. " * 20):
        seats["Control"].do("announcement.send", to="public", text=text)
    expect(bell).to_have_attribute("data-ui-unread", "2")
    expect(ada.locator("#banners .notice:visible")).to_contain_text("The bar is shut")
    assert (plan.bounding_box(), fits(ada)) == (before, [])

    button(ada, "Dismiss").click()
    expect(ada.locator("#banners .notice:visible")).to_contain_text("Doors open")
    ada.reload()
    expect(bell).to_have_attribute("data-ui-unread", "1")
    bell.click()
    expect(ada.locator("#lookup [data-ui-unread]")).to_contain_text("Doors open")
    button(ada.locator("#lookup"), "Close").click()
    expect(ada.locator("#bell[data-ui-unread], #banners .notice:visible")).to_have_count(0)
