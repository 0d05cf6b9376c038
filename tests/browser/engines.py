"""Firefox and WebKit, which is what every iPhone has, driven by Selenium."""

import os
import socket
import socketserver
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import WebDriverException

from tests.browser.hall import HOST
from tests.servers import eventually, find_program

# Selenium would otherwise fetch drivers of its own, and report that it had been used.
os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")

# The two answers of SOCKS 5.
NO_PASSWORD, CONNECTED = bytes([5, 0]), bytes([5, 0, 0, 1, 0, 0, 0, 0, 0, 0])


class Wifi(socketserver.ThreadingTCPServer):
    """The browser's proxy. It knows the server by the hall's name, and nothing else at all."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), None)
        self.port, self.address = server.port, f"127.0.0.1:{self.server_address[1]}"
        self.up = self.carries_sockets = True
        self.open = set()
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()

    def finish_request(self, browser, _):
        # At once, or one that a browser opens ahead of need would outlive a drop.
        self.open.add(browser)
        with suppress(OSError):
            browser.recv(257)
            browser.sendall(NO_PASSWORD)
            if not (browser.recv(262).endswith(HOST.encode() + self.port.to_bytes(2)) and self.up):
                return
            browser.sendall(CONNECTED)
            if browser.recv(8, socket.MSG_PEEK) == b"GET /ws/" and not self.carries_sockets:
                return
            with socket.create_connection(("127.0.0.1", self.port)) as server:
                threading.Thread(target=_relay, args=[server, browser], daemon=True).start()
                _relay(browser, server)

    def drop(self):
        self.up = False
        while self.open:
            _hang_up(self.open.pop())

    def __exit__(self, *error):
        self.drop()
        self.shutdown()
        self.server_close()


def _relay(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    _hang_up(sink)


def _hang_up(connection):
    with suppress(OSError):
        connection.shutdown(socket.SHUT_RDWR)


@contextmanager
def firefox(wifi):
    options = webdriver.FirefoxOptions()
    options.binary_location = find_program("firefox-esr")
    options.add_argument("-headless")
    proxy = {"proxyType": "manual", "socksProxy": wifi.address, "socksVersion": 5}
    options.set_capability("proxy", proxy)
    # Automation would let any sound play. This is what a player's Firefox has.
    options.set_preference("media.autoplay.default", 1)
    with webdriver.Firefox(
        options, webdriver.FirefoxService(find_program("geckodriver"))
    ) as driver:
        yield driver


@contextmanager
def webkit(wifi):
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")))
    options.add_argument("--automation")
    options.add_argument(f"--proxy=socks5://{wifi.address}")
    with _display() as display:
        env = os.environ | {"DISPLAY": display, "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
        service = webdriver.WebKitGTKService(find_program("WebKitWebDriver"), env=env)
        with webdriver.WebKitGTK(options, service) as driver:
            yield driver


@contextmanager
def _display():
    """WebKit has no headless mode. Xvfb picks a free display, and prints it when it is ready."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as xvfb:
        try:
            yield f":{xvfb.stdout.readline().strip()}"
        finally:
            xvfb.terminate()


WATCH = """
  window.faults = [];
  addEventListener("error", (event) => faults.push(event.message));
  addEventListener("unhandledrejection", (event) => faults.push(String(event.reason)));
  addEventListener("securitypolicyviolation", (event) => faults.push(event.violatedDirective));
"""
FIND = """
  const [selector, text, within] = arguments;
  const scope = [...document.querySelectorAll("dialog[open]")].pop() ?? document;
  const says = (each, words) => `${each.getAttribute("aria-label")} ${each.innerText}`
    .replace(/\\s+/g, " ").toLowerCase().includes(words.toLowerCase());
  return [...scope.querySelectorAll(selector)].find((each) =>
    each.getClientRects().length && !each.disabled && says(each, text) &&
    (!within || says(each.closest(within[0]) ?? each, within[1])));
"""
# The page may move between the driver's aim and its click.
NOTE_A_MISS = """
  window.missed = true;
  arguments[0].addEventListener("click", () => (window.missed = false), { once: true });
"""
AIM = """
  arguments[0].scrollIntoView({ block: "center" });
  window.ignored = true;
  addEventListener("click", () => (window.ignored = false), { once: true });
"""


class Phone:
    def __init__(self, driver, wifi):
        self.driver, self.wifi = driver, wifi
        self.run = driver.execute_script
        # WebKit's driver has no limit of its own, and now and then never answers.
        driver.command_executor.client_config.timeout = 30
        # Neither browser's window will go as narrow as a phone, but this has the phone's layout.
        driver.set_window_size(450, 800)

    def open(self, path):
        self.check()
        self.driver.get(f"http://{HOST}:{self.wifi.port}{path}")
        # WebKit's driver may return before the page's scripts have run.
        self.until("return document.readyState === 'complete'")
        self.run(WATCH)

    def check(self):
        assert self.run("return window.faults ?? []") == []
        assert self.run("const { scrollWidth } = document.body; return scrollWidth <= innerWidth")

    def until(self, script, *args):
        def holds():
            # The page may be between two loads.
            with suppress(WebDriverException):
                return self.run(script, *args)

        try:
            return eventually(holds)
        except AssertionError:
            page = self.run("return document.body.innerText")
            raise AssertionError(f"Never so: {args or script}\n{page}") from None

    def find(self, selector, text="", within=None):
        return self.until(FIND, selector, text, within)

    def sees(self, text, selector="body"):
        self.find(selector, text)

    def press(self, text, selector="button, a, summary", within=None):
        def pressed():
            target = self.find(selector, text, within)
            # A push may replace it, a banner lie over it, or the page ignore a tap so soon.
            with suppress(WebDriverException):
                self.run(AIM, target)
                self.run(NOTE_A_MISS, target)
                target.click()
                return not self.run("return window.ignored || window.missed")

        eventually(pressed)

    def tap(self, text, confirm=False, **where):
        """Press a button that gives a command, and wait for it to be accepted."""
        self.run("document.querySelector('.note.done')?.remove()")
        self.press(text, **where)
        if confirm:
            self.press("Yes, do it")
        self.until("return document.querySelector('.note.done')")

    def type(self, selector, text, within=None):
        field = self.find(selector, within=within)
        field.clear()
        field.send_keys(text)

    def tab(self, name):
        self.press(name, ".tabs a")
