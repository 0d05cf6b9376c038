"""A crowded network on a small screen, and questions that arrive while it is being read."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tap

pytestmark = pytest.mark.needs("chromium")

NAMES = "Night Market,Dr Okonkwo-Reyes,Pump 9,The Salt Wardens,Ferry,Old debts,Customs,Rook,Tide"
GRAPH = "document.querySelector('#graph .canvas')._cyreg.cy"


@pytest.fixture
def table(server):
    """The demo network, grown to 20 nodes."""
    table = server.new_game("--system", "verge", "--seed", 1)
    gm = table["GM"]
    for index, name in enumerate([*NAMES.split(","), "A very long name indeed, " * 3]):
        gm.do("verge.draw_node", name=name)
        nodes = [each["value"] for each in gm.choices("verge.draw_edge", "source")]
        gm.do("verge.draw_edge", source=nodes[-1], name="depends on", target=nodes[index])
    gm.do("verge.begin")
    return table


def drawn(page):
    """Each node as it is on the screen."""
    page.wait_for_function(
        f"() => document.querySelector('#graph canvas') && {GRAPH}.nodes().length"
    )
    return page.evaluate(
        f"""{GRAPH}.nodes().map((node) => ({{
          ...node.renderedPosition(),
          text: parseFloat(node.renderedStyle("font-size")),
          whole: (({{ x1, y1, x2, y2 }}) =>
            x1 >= 0 && y1 >= 0 && x2 <= node.cy().width() && y2 <= node.cy().height()
          )(node.renderedBoundingBox()),
          labelled: node.style("text-opacity") === "1",
        }}))"""
    )


def drag(page, path):
    """Each step of the path has a place for every finger."""
    touch = page.context.new_cdp_session(page)
    for index, fingers in enumerate([*path, []]):
        kind = "touchStart" if index == 0 else "touchMove" if fingers else "touchEnd"
        points = [{"x": x, "y": y} for x, y in fingers]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_twenty_nodes_can_be_read_scrolled_past_and_found_again(hall, table):
    otto = hall.join(table["Player 2"])
    whole = drawn(otto)
    assert len(whole) == 20
    assert all(each["text"] >= 14 and each["whole"] and each["labelled"] for each in whole)
    assert fits(otto) == []

    frame, node = otto.locator("#graph").bounding_box(), min(whole, key=lambda each: each["y"])
    x, y = (frame[axis] + node[axis] for axis in "xy")
    drag(otto, [[(x, y - up)] for up in range(0, 200, 20)])
    # A pinch that begins while the page is still gliding is the browser's, not the graph's.
    at_rest = "() => scrollY > 100 && window.lastY === (window.lastY = scrollY)"
    otto.wait_for_function(at_rest, polling=400)
    assert drawn(otto) == whole

    otto.locator("#graph").evaluate("(frame) => frame.scrollIntoView({ block: 'center' })")
    drag(otto, [[(150 - apart, 300), (200 + apart, 300)] for apart in range(0, 100, 20)])
    expect(button(otto, "Zoom out")).to_be_enabled()
    button(otto, "Zoom in").click()
    otto.locator("#graph").evaluate("(frame) => frame.scrollBy(9999, 9999)")
    assert not all(each["whole"] for each in drawn(otto))
    button(otto, "Show it all").click()
    assert drawn(otto) == whole

    otto.locator("#graph").tap(position={axis: node[axis] for axis in "xy"})
    expect(otto.locator("#lookup")).to_contain_text("Power")


def test_the_wheel_scrolls_the_page_and_the_projector_shows_every_node(hall, table):
    gm, wall = hall.join(table["GM"], LAPTOP), hall.device(LAPTOP)
    gm.get_by_text("Every node and edge").click()
    gm.evaluate("scrollTo(0, 0)")
    whole = drawn(gm)
    gm.locator("#graph").hover()
    gm.mouse.wheel(0, 200)
    gm.wait_for_function("() => scrollY > 100")
    assert drawn(gm) == whole

    wall.goto(f"/projector/{table['GM'].game}/")
    assert all(each["text"] >= 19 and each["whole"] and each["labelled"] for each in drawn(wall))


def test_a_request_finds_a_player_who_is_looking_elsewhere(hall, table):
    iska, otto = table["Player 1"], hall.join(table["Player 2"])
    otto.get_by_text("Every node and edge").click()
    his = next(
        node["id"]
        for node in iska.state["panels"]["network"]["nodes"]
        if node["owner"]["name"] == "Player 2"
    )
    table["GM"].do("verge.give", to=iska.id, tokens=3)
    iska.do("verge.strengthen", element=his, by=1)

    expect(otto.locator("#banners .notice:visible")).to_contain_text("Player 1 wants to strengthen")
    button(otto, "Go", exact=True).click()
    expect(button(otto, "Allow it")).to_be_in_viewport(ratio=1)
    tap(otto, "Allow it")
    expect(otto.locator("#banners [data-wait]")).to_have_count(0)
