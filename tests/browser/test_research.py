import pytest
from playwright.sync_api import expect

from tests.browser.hall import button, fits, tab, tap

pytestmark = pytest.mark.needs("chromium")


def pick(page, *, hand, pool):
    """The hand's cards go in set A, and with a second tap the pool's go in B."""
    in_pool, in_hand = (page.locator(".hand").nth(row).get_by_role("button") for row in (0, 1))
    for place in hand:
        in_hand.nth(place).click()
    for place in pool:
        in_pool.nth(place).click(click_count=2)


def test_from_equations_to_an_unlock_that_security_installs(hall, seats):
    control = seats["Control"]
    control.do("clock.start")
    control.do("setting.change", setting="go_seconds", value=600)
    control.advance()
    if seats["Research"].state["panels"]["research_table"]["my_go"]:
        seats["Research"].do("research.pass")
    ours, theirs, security = (
        hall.join(seats[n]) for n in ("Research", "Rival Research", "Security")
    )

    pick(ours, hand=[0, 1], pool=[0, 1])
    expect(button(ours, "Ready for your go")).to_contain_text("6 Cog or 6 Leaf, and 3 for balance")
    pick(theirs, hand=[0], pool=[0])
    tap(theirs, "Play it")

    # Only the card that was taken has left the selection.
    expect(ours.get_by_text("A has 2 and B has 1")).to_be_visible()
    expect(ours.locator("[data-ui-set]")).to_have_count(3)
    pick(ours, hand=[], pool=[2])
    assert fits(ours) == []
    tap(ours, "Play it")
    tap(ours, "Take 9 Cog")
    expect(ours.locator(".mine-cog dd")).to_have_text("9")

    control.advance()
    control.advance()
    lab = tab(ours, "Lab")
    expect(lab.locator(".is-owned .is-ready")).to_contain_text("Prophecy")
    assert fits(ours) == []
    button(lab, "Prophecy").click()
    tap(ours, "Keep it in HQ")

    sites = tab(security, "Sites")
    button(sites, "Install a cyber card in Lab").click()
    tap(security, "Install Oracle")
    expect(sites.locator(".facility", has_text="Lab")).to_contain_text("Oracle")
