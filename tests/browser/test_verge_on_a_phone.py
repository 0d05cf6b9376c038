"""A crowded network on a small screen, and questions that arrive while it is being read."""

import pytest
from playwright.sync_api import expect

from tests.browser.hall import LAPTOP, button, fits, tap

pytestmark = pytest.mark.needs("chromium")

NAMES = "Night Market,Dr Okonkwo-Reyes,Pump 9,The Salt Wardens,Ferry,Old debts,Customs,Rook,Tide"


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
    page.locator("#graph [data-node][transform]").first.wait_for()
    return page.locator("#graph").evaluate(
        """(graph) => [...graph.querySelectorAll("[data-node]")].map((node) => {
          const label = graph.querySelector(`text[data-id="${node.dataset.id}"]`);
          const [frame, shape, text] = [graph, node, label].map((it) => it.getBoundingClientRect());
          const isInside = ({ left, top, right, bottom }) =>
            left >= frame.left && top >= frame.top &&
            right <= frame.right && bottom <= frame.bottom;
          return {
            x: Math.round(shape.x + shape.width / 2 - frame.x),
            y: Math.round(shape.y + shape.height / 2 - frame.y),
            text: parseFloat(getComputedStyle(label).fontSize) * node.getScreenCTM().a,
            whole: isInside(shape) && isInside(text),
            labelled: text.width > 0,
          };
        })"""
    )


def middle_of(target):
    box = target.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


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
    assert {each["text"] for each in drawn(otto)} == {each["text"] for each in whole}
    button(otto, "Show it all").click()
    assert drawn(otto) == whole

    otto.locator("#graph").tap(position={axis: node[axis] for axis in "xy"})
    expect(otto.locator("#lookup")).to_contain_text("Power")


def test_a_first_load_is_light(hall, table):
    otto = hall.join(table["Player 2"])
    drawn(otto)
    sizes = otto.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 50_000 < sum(sizes) < 150_000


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


def test_a_mouse_zooms_drags_and_opens_what_it_is_nearest(hall, server):
    gm = server.new_game("--system", "verge", "--seed", 1)["GM"]
    ids = {each["name"]: each["id"] for each in gm.state["panels"]["network"]["nodes"]}
    ends = ids["Sister Wren"], ids["The Drowned Choir"]
    gm.do("verge.draw_edge", source=ends[0], name="<b>doubts</b>", target=ends[1])
    page = hall.join(gm, LAPTOP)
    whole, lookup = drawn(page), page.locator("#lookup")
    page.locator("#graph").scroll_into_view_if_needed()

    def opens(name, x, y):
        page.mouse.click(x, y)
        expect(lookup.get_by_role("heading").first).to_contain_text(name)
        page.keyboard.press("Escape")
        expect(lookup).to_be_hidden()

    # The first two join the same nodes.
    for name in ("<b>doubts</b>", "shelters", "Tidewall Holdings"):
        opens(name, *middle_of(page.locator("#graph text", has_text=name)))
    edge = page.locator("#graph text", has_text="whispers to").get_attribute("data-id")
    beside = """(line) => {
      const { x, y } = line.getPointAtLength(line.getTotalLength() * 0.8);
      const spot = new DOMPoint(x + 3, y + 3).matrixTransform(line.getScreenCTM());
      return [spot.x, spot.y];
    }"""
    opens("whispers to", *page.locator(f"#graph [data-id='{edge}'] path").evaluate(beside))

    moth = page.locator(f"#graph [data-node][data-id='{ids['Moth']}']")
    x, y = middle_of(moth)
    page.mouse.move(x, y)
    page.keyboard.down("Control")
    page.mouse.wheel(0, -100)
    page.keyboard.up("Control")
    expect(button(page, "Zoom out")).to_be_enabled()
    assert middle_of(moth) == pytest.approx((x, y), abs=2)
    with page.expect_request("**/lookup/element/*") as asked:
        page.mouse.down()
        page.mouse.move(x + 20, y + 20, steps=4)
        page.mouse.up()
        assert middle_of(moth) == pytest.approx((x + 20, y + 20), abs=3)
        button(page, "Show it all").click()
        opens("Otto Nine", *middle_of(page.locator("#graph text", has_text="Otto Nine")))
    assert asked.value.url.endswith(f"={ids['Otto Nine']}"), "The drag was taken for a click."
    assert drawn(page) == whole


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
