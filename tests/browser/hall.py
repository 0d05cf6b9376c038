"""Phones and laptops in a hall: plain HTTP, on a name that isn't localhost."""

import json
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

from tests.servers import find_program

HOST = "hall.test"
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
FLAGS = [
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    # With no graphics card, it would spend a core on pretending to have one.
    "--disable-gpu",
    "--disable-software-rasterizer",
]
# Mapped to 127.0.0.1, a browser is the laptop itself. This makes it a device on the Wi-Fi.
ON_THE_WIFI = {"X-Forwarded-For": "192.168.1.50"}
# Its process has a low priority, so it gets only the time that other tests leave.
LARGE_PREVIEW = 180_000

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    # The same engine without the window, whose address bar costs a second for each device.
    program = find_program("chromium-headless-shell") or find_program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        yield browser
        browser.close()


class Hall:
    def __init__(self, browser, server):
        self.browser, self.server = browser, server
        self.url = f"http://{HOST}:{server.port}"
        self.secure_url = f"https://{HOST}:{server.https_port}"
        self.devices, self.faults = [], []

    def device(self, size=PHONE, **options):
        return self._watch(self.browser.new_context(base_url=self.url, **size, **options))

    def device_with_a_disk(self, folder):
        """A page on the Wi-Fi, whose downloads go to `folder` only if Chrome itself lets them.

        Playwright's own handling of downloads skips Chrome's blocking of insecure ones.
        """
        folder.mkdir()
        (profile := folder.with_suffix(".profile") / "Default").mkdir(parents=True)
        wishes = {"download": {"default_directory": str(folder)}}
        (profile / "Preferences").write_text(json.dumps(wishes))
        context = self.browser.browser_type.launch_persistent_context(
            profile.parent,
            executable_path=find_program("chromium"),
            args=FLAGS,
            base_url=self.url,
            extra_http_headers=ON_THE_WIFI,
            **LAPTOP,
        )
        page = self._watch(context)
        context.new_cdp_session(page).send("Browser.setDownloadBehavior", {"behavior": "default"})
        return page

    def _watch(self, context):
        context.on("weberror", lambda error: self.faults.append(str(error.error)))
        context.on("console", self._check_message)
        context.on("request", self._check_request)
        self.devices.append(context)
        return context.new_page()

    def _check_message(self, message):
        if "Content Security Policy" in message.text:
            self.faults.append(message.text)

    def _check_request(self, request):
        if not request.url.startswith((self.url, self.secure_url, "data:", "blob:")):
            self.faults.append(f"Loaded from outside: {request.url}")

    def join(self, seat, size=PHONE, **options):
        page = self.device(size, **options)
        page.goto(seat.path)
        return page

    def close(self):
        for context in self.devices:
            context.close()


def accept_the_warning(page):
    button(page, "Advanced").click()
    page.locator("#proceed-link").click()


def button(scope, name, **options):
    return scope.get_by_role("button", name=name, **options)


def tap(scope, name, confirm=False, **options):
    """Tap a button that gives a command, and wait for it to be accepted."""
    target = button(scope, name, **options)
    # A page shows its buttons before its scripts have arrived.
    target.wait_for()
    target.page.wait_for_load_state()
    with target.page.expect_response(lambda response: "/commands/" in response.url) as answer:
        target.click()
        if confirm:
            button(target.page, "Yes, do it").click()
    assert answer.value.status == 200, answer.value.text()


def stop_the_clock(page):
    """From now on the page's time passes only by `page.clock.run_for`."""
    page.clock.install(time=0)
    page.clock.pause_at(3600)


class Thumb:
    """Taps at once, whatever is there. Playwright's `click` waits until a tap would be taken."""

    def __init__(self, page):
        self.page = page

    def spot(self, target):
        box = target.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def tap(self, target):
        return self.tap_at(self.spot(target))

    def tap_at(self, spot):
        self.page.evaluate(
            "window.tapped = new Promise((r) => addEventListener('click', r, true)), 0"
        )
        self.page.touchscreen.tap(*spot)
        self.page.evaluate("tapped.then(() => 0)")
        return spot


def tab(page, name):
    page.get_by_role("navigation").get_by_role("link", name=name).click()
    return page.locator(f"#tab-{name.lower()}")


def fits(page):
    """Nothing sticks out sideways, and everything that can be tapped is big enough."""
    return page.evaluate(
        """() => {
          const small = [...document.querySelectorAll("button, a, select, input, summary")]
            .filter((each) => each.checkVisibility())
            .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 44)
            .map((each) => each.outerHTML.slice(0, 100));
          return document.documentElement.scrollWidth > 360 ? ["too wide", ...small] : small;
        }"""
    )
