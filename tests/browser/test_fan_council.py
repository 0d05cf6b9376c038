"""A campaign, from its pages."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tab, tap
from tests.fan_council import cast
from tests.servers import eventually

pytestmark = pytest.mark.needs("chromium")


@pytest.fixture
def seats(server, tmp_path):
    units = cast.SHEETS["units"].replace("Talons,Blue,0602", "Talons,Blue,0402")
    pack = cast.write(tmp_path, units=units)
    return server.new_game("--system", "fan-council", "--pack", pack, "--seed", 1)


def shut(page):
    page.keyboard.press("Escape")
    expect(page.locator("#lookup")).to_be_hidden()


def find(page, sought, result):
    """It is then in the middle of the map."""
    tab(page, "Map").get_by_role("searchbox").fill(sought)
    button(page.locator("#survey"), result).first.click()
    expect(page.locator("#survey h2")).to_be_visible()


def tap_the_hex(page, across, down):
    """So many hexes from the middle."""
    expect(page.locator(".leaflet-zoom-anim, .leaflet-pan-anim")).to_have_count(0)
    box = page.locator("#starmap").bounding_box()
    spot = {"x": box["width"] / 2 + 48 * across, "y": box["height"] / 2 + 55 * down}
    page.locator("#starmap").click(position=spot)


def add_an_order(page, group, kind):
    button(page, "Add an order").click()
    form = page.locator("#lookup")
    form.get_by_text(group, exact=True).click()
    button(form, kind).click()
    return form


def test_a_month_for_two_factions_and_a_gm(hall, seats):
    gm, ann, bob = (
        hall.join(seats["Control"], LAPTOP),
        hall.join(seats["Ann"]),
        hall.join(seats["Bob"]),
    )
    tap(gm, "Start the game")

    find(ann, "lanc", "Lancers, at 0302")
    button(ann, "Choose Lancers").click()
    expect(ann.locator("#trip")).to_contain_text("Tap where they are to go")
    tap_the_hex(ann, -1, 0.5)
    expect(ann.locator("#trip")).to_contain_text("10 MP. 0302 → 0202: 1 hex.")
    assert fits(ann) == []
    button(ann, "Move…").click()
    tap(ann, "Add it to the draft")

    tab(ann, "Orders")
    form = add_an_order(ann, "Worlds and works", "Build an improvement")
    form.get_by_label("What").select_option("mf")
    form.get_by_label("Where").fill("0301")
    expect(form).to_contain_text("0301 needs a control world first.")
    form.get_by_label("Where").fill("302")
    expect(form).to_contain_text("24 RP. Ready as turn 2 ends.")
    assert fits(ann) == []
    tap(form, "Add it to the draft")
    tap(ann, "Submit")
    expect(button(ann, "Submitted")).to_be_disabled()
    assert fits(ann) == []

    form = add_an_order(bob, "Units", "Build a unit")
    form.get_by_label("Its name").fill("Second Keshik")
    form.get_by_text("’Mechs, Clan").click()
    form.get_by_role("spinbutton", name="Medium Mech Binary (Clan), 1.5 FP", exact=True).fill("2")
    form.get_by_label("Movement class").select_option("transported")
    form.get_by_label("Where").select_option("0602")
    expect(form).to_contain_text("3 RP. 3 FP, for 3 RP in all.")
    assert fits(bob) == []
    tap(form, "Add it to the draft")
    form = add_an_order(bob, "Intelligence", "Investigation")
    form.get_by_label("What you want to know").fill("Who runs Red?")
    tap(form, "Add it to the draft")
    tap(bob, "Submit")

    expect(gm.locator("#panel-processing")).to_contain_text("On time: 2 orders")
    button(gm, "Preview the turn").click()
    expect(gm.locator("#lookup")).to_contain_text("Now at 0202 Rust: Lancers.")
    shut(gm)
    tap(gm, "End Orders", confirm=True)
    queue = tab(gm, "Queue")
    queue.get_by_label("Tell Blue").fill("A duke.")
    tap(queue, "Settle it")
    tab(gm, "Month")
    tap(gm, "Release 4 reports", confirm=True)

    button(bob.locator("#panel-reports"), "Turn 1").click()
    expect(bob.locator("#lookup")).to_contain_text("Finished: Second Keshik, at 0602.")
    expect(bob.locator("#lookup")).to_contain_text("A duke.")
    assert fits(bob) == []
    ann.get_by_role("link", name="Sheet").first.click()
    expect(ann.locator("#stack-0202")).to_contain_text("Lancers")
    assert fits(ann) == []


def declare(page, *liked):
    """The first of these that is offered, if it is this side's move."""
    dialog = page.locator("#lookup")
    for label in liked:
        if (
            move := dialog.locator(".move").filter(has=page.locator(f"summary:text-is('{label}')"))
        ).count():
            if move.get_attribute("open") is None:
                move.locator("summary").first.click()
            tap(move, label, exact=True, confirm=label == "Retreat")
            return True
    return False


def test_an_invasion_from_its_orders_to_a_changed_map(hall, seats):
    desk = seats["Control"]
    desk.do("clock.start")
    ann, bob = hall.join(seats["Ann"]), hall.join(seats["Bob"])
    find(ann, "0302", "0302 Ridge")
    for unit in ("Lancers", "Scouts", "Wing"):
        button(ann, f"Choose {unit}").click()
        expect(button(ann, f"Choose {unit}")).to_have_attribute("aria-pressed", "true")
    tap_the_hex(ann, 1, 0.5)
    expect(ann.locator("#trip")).to_contain_text("entering Blue (hostile: 0402)")
    attack, tabs = button(ann, "Attack…").bounding_box(), ann.locator(".tabs").bounding_box()
    assert attack["y"] + attack["height"] <= tabs["y"]
    button(ann, "Back a step").click()
    expect(ann.locator("#trip")).to_contain_text("Tap where they are to go")
    find(ann, "0402", "0402")
    expect(ann.locator("#trip")).to_contain_text("entering Blue (hostile: 0402)")
    button(ann, "Attack…").click()
    expect(ann.get_by_label("To destroy")).to_be_hidden()
    ann.get_by_label("Combat order").select_option("destruction_raid")
    ann.get_by_label("To destroy").select_option("rs")
    ann.get_by_label("Combat order").select_option("invasion")
    expect(ann.get_by_label("To destroy")).to_be_hidden()
    tap(ann, "Add it to the draft")
    tab(ann, "Orders")
    tap(ann, "Submit")
    desk.advance()
    eventually(lambda: desk.state["panels"]["processing"]["unsent"])
    desk.do("campaign.release")

    button(ann.locator("#banners"), "Go").first.click()
    tap(ann, "Open the operation")
    button(tab(bob, "War"), "Invasion at 0402").click()
    (op,) = (it["id"] for it in desk.state["panels"]["operations_board"]["operations"])
    orders = {"Red": (ann, "Naval engagement", "Attack"), "Blue": (bob, "Interdict", "Defense")}
    rolled = None
    while (now := desk.get(f"lookups/operation/?operation={op}"))["status"] != "Over":
        if now["round"] != rolled:
            # So that it takes three battles, with no critical event.
            for side, roll in (("attack", 6 if not now["round"] else 4), ("defence", 4)):
                desk.do("campaign.overrule", operation=op, side=side, roll=roll, reason="Fixed")
            rolled = now["round"]
            continue
        page, in_space, on_the_ground = orders[now["movers"][0]["name"]]
        expect(page.locator(f".move[id$='-{now['tick']}']").first).to_be_visible()
        assert fits(page) == []
        assert declare(page, on_the_ground if now["round"] else in_space, "Retreat", "Let them go")
    story = bob.locator("#lookup")
    for told in ("The interdiction is broken.", "After 3 battles, Blue", "[Complete]"):
        expect(story).to_contain_text(told)

    shut(bob)
    find(bob, "Brink", "0402 Brink")
    expect(bob.locator("#survey")).to_contain_text("Contested")
    before = bob.locator("#starmap").screenshot()
    desk.advance()
    desk.advance()
    expect(bob.locator("#survey h2")).to_contain_text("Red")
    eventually(lambda: bob.locator("#starmap").screenshot() != before)
    assert fits(bob) == []


def pacts_of(page):
    page.get_by_role("link", name="Sheet").first.click()
    return page.locator("#panel-pacts")


def test_a_trade_a_duel_and_the_map_as_it_was(hall, seats):
    gm, ann, bob = seats["Control"], hall.join(seats["Ann"]), hall.join(seats["Bob"])
    gm.do("clock.start")

    sheet = pacts_of(ann)
    sheet.get_by_text("Make an offer").click()
    button(sheet, "Trade").click()
    form = ann.locator("#lookup")
    form.get_by_label("With").select_option(label="Blue")
    form.get_by_label("Gives a hex").fill("0302")
    form.get_by_label("For RP").fill("12.5")
    assert fits(ann) == []
    tap(form, "Offer")
    expect(pacts_of(bob)).to_contain_text("Red gives Blue hex 0302, for 12.5 RP")
    assert fits(bob) == []
    tap(bob, "Accept", confirm=True)

    gm.advance()
    eventually(lambda: gm.state["panels"]["processing"]["unsent"])
    find(ann, "ridge", "0302 Ridge")
    expect(ann.locator("#survey")).to_contain_text("Red · as turn 1 began")
    assert fits(ann) == []
    gm.do("campaign.release")
    expect(ann.locator("#survey")).to_contain_text("Blue · yields")
    assert fits(ann) == []
    ann.get_by_label("The map as it was").select_option("1")
    expect(ann.locator("#survey")).to_contain_text("Red · as turn 1 began")
    assert fits(ann) == []

    gm.do("campaign.amend", thing="character", code="KHAN", cells=["hex=0101"])
    war = tab(ann, "War")
    war.get_by_text("Challenge somebody").click()
    war.get_by_label("Your character").select_option(index=1)
    war.get_by_label("a champion of").select_option(label="Blue")
    assert fits(ann) == []
    tap(war, "Challenge", exact=True)
    war = tab(bob, "War")
    war.get_by_label("Your champion").select_option(index=1)
    assert fits(bob) == []
    tap(war, "Fight")
    war.locator("#panel-duels .row").first.click()
    expect(bob.locator("#lookup")).to_contain_text("wins.")
    assert fits(bob) == []
