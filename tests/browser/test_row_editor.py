import pytest
from playwright.sync_api import expect

from megagame.core.access.organisers import HOST
from tests.browser.hall import button, fits

pytestmark = pytest.mark.needs("chromium")


def test_a_row_is_mended_on_a_phone_after_someone_else_has_removed_it(hall, server, seats):
    page = hall.device()
    link = server.run("organiser", HOST).stdout
    page.goto(link[link.index("/organiser/") :].strip())
    button(page, "Sign in").click()
    other = page.context.new_page()
    for each in (page, other):
        each.goto(f"/organiser/game/{seats['Ada'].game}/equipment/edit/?row=E3")
    expect(page.get_by_label("Code")).to_be_disabled()
    expect(page.get_by_label("Category")).to_have_value("permanent")
    expect(page.get_by_label("Effect")).to_have_value("Prevent 1 Wound")

    page.get_by_label("Name").fill("")
    page.get_by_label("Cost").fill("cheap")
    page.locator("[name=image]").press_sequentially("x" * 201)
    button(page, "Save").click()
    expect(page.get_by_label("Name")).to_be_focused()
    expect(page.get_by_label("Name")).to_have_accessible_description("This can't be blank.")
    expect(page.get_by_label("Cost")).to_have_value("cheap")
    expect(page.locator("[name=image]")).to_have_value("x" * 201)
    assert fits(page) == []

    button(other, "Remove").click()
    expect(other.get_by_text("removed Vest")).to_be_visible()
    for column, typed in {"Name": "Jacket", "Cost": "4", "Image": ""}.items():
        page.get_by_label(column).first.fill(typed)
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("Someone removed this")
    expect(page.get_by_label("Code")).to_have_value("E3")
    button(page, "Save").click()
    expect(page.get_by_text("added Jacket")).to_be_visible()
