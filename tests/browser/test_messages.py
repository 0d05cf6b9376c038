"""Writing, reading and answering, from phones and a laptop."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")

WIDE = f"""{"W" * 300}

{"| Heading " * 12}
{"|---" * 12}

{"> " * 15}Deep"""


def test_a_thread_is_written_marked_unread_found_and_answered(hall, server):
    seats = server.new_game("--system", "custom", "--seed", 1)
    desk = seats["Game Control"]
    premier = hall.join(seats["Premier of Corvane"])
    desk.do("setting.change", setting="messages", value=1)
    marshal, control = hall.join(seats["Marshal of Corvane"]), hall.join(desk, LAPTOP)

    button(tab(premier, "Messages"), "Write").click()
    form = premier.locator("#lookup")
    form.get_by_label("Control").check()
    form.get_by_label("Title").fill("The observatory")
    form.get_by_label("Message").fill(WIDE)
    desk.do("message.start", board="general", title="Welcome", text="Be **kind**.")
    expect(premier.locator(".topic[data-ui-unread]")).to_contain_text("Welcome")
    tap(form, "Send")

    mark = marshal.locator(".tabs [href='#messages'][data-ui-urgent]")
    expect(mark).to_be_attached()
    page = tab(marshal, "Messages")
    expect(page.locator(".topic[data-ui-unread]")).to_have_count(2)
    page.get_by_role("searchbox").fill("deep")
    button(page.locator("#threads-found"), "The observatory").click()
    thread = marshal.locator("#lookup-body")
    thread.get_by_label("Your reply").fill("Half a thought")
    assert fits(marshal) == []
    assert thread.evaluate("(it) => it.scrollWidth <= it.clientWidth")

    tab(control, "Messages")
    button(control.locator("#panel-message_queue"), "The observatory").click()
    control.get_by_label("Reply as Control").fill("It is yours.")
    tap(control, "Send")
    expect(control.locator("#panel-message_queue")).to_contain_text("No message awaits")
    expect(thread.locator(".by-control")).to_contain_text(re.compile(r"\d:\d\d.*It is yours", re.S))
    expect(thread.get_by_label("Your reply")).to_have_value("Half a thought")

    marshal.keyboard.press("Escape")
    expect(page.get_by_role("searchbox")).to_have_value("deep")
    expect(page.locator(".topic[data-ui-unread]")).to_have_count(1)
    button(page, "Mark all as read").click()
    expect(mark).not_to_be_attached()
    assert fits(marshal) == []
