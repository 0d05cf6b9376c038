"""A game played online: a deal made in messages, and a Discord server built from Control's page."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, Hall, button, chromium, fits, tab, tap
from tests.online import stand_in
from tests.servers import Server, eventually

pytestmark = pytest.mark.needs("chromium")


def test_two_teams_negotiate_in_messages_and_close_the_deal_with_a_trade(hall, seats):
    seats["Control"].do("setting.change", setting="messages", value=1)
    seats["Control"].do("clock.start")
    ceo, ada, ben = (hall.join(seats[each]) for each in ("Ceo", "Ada", "Ben"))

    button(tab(ceo, "Messages"), "Write").click()
    ceo.get_by_label("Cats", exact=True).check()
    ceo.get_by_label("Title").fill("Leave the Lab alone")
    ceo.get_by_label("Message", exact=True).fill("What would that cost?")
    tap(ceo, "Send")

    expect(ben.locator("#banners")).to_contain_text("Ceo wrote: “Leave the Lab alone”")
    button(tab(ben, "Messages"), "Cats").first.click()
    ben.get_by_label("Your message").fill("Ask for six.")
    tap(ben, "Send")
    expect(ben.locator("#lookup .post")).to_contain_text("Ask for six.")
    assert fits(ben) == []

    page = tab(ada, "Messages")
    expect(page.locator(".topic[data-ui-unread]")).to_have_count(2)
    assert fits(ada) == []
    button(page, "Leave the Lab alone").click()
    ada.get_by_label("Your reply").fill("Six Credits.")
    tap(ada, "Send")
    button(ceo.locator("#tab-messages"), "Leave the Lab alone").click()
    expect(ceo.locator("#lookup")).to_contain_text("Six Credits.")
    expect(ceo.locator("body")).not_to_contain_text("Ask for six")
    ceo.get_by_label("Your reply").fill("Done.")
    tap(ceo, "Send")
    assert fits(ceo) == []

    for each in (ceo, ada):
        button(each, "Close").click()
    button(tab(ceo, "Deals"), "Offer a trade").click()
    ceo.get_by_role("dialog").get_by_label("With").select_option(label="Ada (Cats)")
    ceo.get_by_role("group", name="You give").get_by_role("spinbutton", name="Credits").fill("6")
    tap(ceo, "Make the offer")
    tap(tab(ada, "Deals"), "Accept", confirm=True)
    assert (seats["Ada"].number("credits"), seats["Ceo"].number("credits")) == (11, 24)


def test_control_previews_and_builds_a_server_and_play_never_waits_for_it(tmp_path, small_pack):
    with stand_in.serving() as discord, chromium() as browser:
        settings = {"MEGAGAME_DISCORD_API": discord.url}
        with Server(tmp_path, **settings).migrated() as server:
            seats = server.new_game("--pack", small_pack)
            discord.join("ada")
            seats["Control"].do("seat.recast", seat=seats["Ada"].id, discord="ada")
            discord.roles[discord.bot_role]["permissions"] = str(stand_in.MANAGE_ROLES)
            control = Hall(browser, server).join(seats["Control"], LAPTOP)
            panel = tab(control, "Game").locator("#panel-discord")
            panel.get_by_text("Have a bot build a server").click()
            panel.get_by_label("The bot’s token").fill(stand_in.TOKEN)
            panel.get_by_label("The server’s ID").fill(discord.id)
            tap(panel, "See a preview")
            expect(panel).to_contain_text("The bot lacks Manage Channels.")
            expect(panel.get_by_label("The bot’s token")).to_have_value("")

            discord.roles[discord.bot_role]["permissions"] = str(stand_in.ADMINISTRATOR)
            tap(panel, "Check again")
            expect(panel).to_contain_text("is ready to be built")
            panel.get_by_text("Teams: ").click()
            expect(panel.locator("li", has_text="job-board")).to_contain_text("Control, Ada, Ben")

            discord.mishaps = {"create_channel": [8]}
            tap(panel, "Build the server", confirm=True)
            eventually(lambda: "create_channel" in discord.changes)
            seats["Control"].do("clock.start")
            seats["Ceo"].do("credits.pay", to=seats["Ben"].purse, amount=1)
            assert discord.changes.count("create_channel") == 1

            expect(panel).to_contain_text("is in step with the game", timeout=60_000)
            assert ("Setup" in discord.said_in("clock")[0], discord.roles_of("ada")) == (
                True,
                {"Cats"},
            )
            tap(panel, "Take it down", confirm=True)
            expect(panel).to_contain_text("Have a bot build a server")
            assert (len(discord.roles), len(discord.channels)) == (2, 1)
            assert "s3cret" not in server.log.read_text()
