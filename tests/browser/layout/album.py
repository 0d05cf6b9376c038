"""Pages kept from the moments of a game, to be opened in a browser when it is over.

Bots play in simulated time, so no server can run beside them.
"""

import html
import json
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

from django.contrib.staticfiles import finders
from django.test import Client

from megagame.core import realtime
from megagame.core.journal import engine
from megagame.core.models import Pass
from tests.browser.layout import longest
from tests.screens import with_every_tab

ADDRESS = "http://hall.test"
LOOKUP = re.compile(r'(?:data-open|action)="(lookup/[^"]+)"')
PANELS = re.compile(r'id="panel-([^"]+)"')
PARTS = re.compile(r'(?:class|data-do)="([^"]+)"')


@dataclass
class Shot:
    caption: str
    role: str
    path: str
    html: str
    now: int
    lookups: dict[str, str] = field(default_factory=dict)


class Album:
    def __init__(self, game):
        self.game, self.shots = game, []
        self._control = next(each.seat for each in game.players if each.seat.is_control)
        self._browsers, self._given, self._parts, self._opened = {}, set(), set(), set()

    def give(self, seat, command, fields, key):
        """Before a command is first given, keep the pages that show anything new."""
        if command not in self._given:
            self._given.add(command)
            for each in (seat, self._control, None):
                self.keep(each, f"before {command}", if_new=True)
        fields = longest.typed(self.game.system.commands[command], fields)
        return engine.give(seat, command, fields, key)

    def keep_every_role(self, moment):
        seats = {each.seat.role: each.seat for each in reversed(self.game.players)}
        for seat in (*seats.values(), None):
            self.keep(seat, moment)

    def keep(self, seat, moment, if_new=False):
        """With no seat, the projector's page."""
        if seat not in self._browsers:
            self._browsers[seat] = Client()
            if seat:
                self._browsers[seat].get(Pass.objects.get(seat=seat).path)
        browser, role = self._browsers[seat], seat.role if seat else "projector"
        path = f"/seat/{seat.pk}/" if seat else f"/projector/{self.game.id}/"
        shot = Shot(moment, role, path, _get(browser, path), realtime.now())
        parts = {(role, part) for parts in PARTS.findall(shot.html) for part in parts.split()}
        if if_new and parts <= self._parts:
            return
        self._parts |= parts
        self.shots.append(shot)
        # One dialog of each kind in each phase, and those that it leads to.
        pages, phase = [shot.html], self.game.clock.phase
        for page in pages if seat else ():
            for link in map(html.unescape, LOOKUP.findall(page)):
                address = urlsplit(link)
                kind = role == "control", phase, address.path, *parse_qs(address.query)
                if kind not in self._opened:
                    self._opened.add(kind)
                    shot.lookups[link] = _get(browser, path + link)
                    pages.append(shot.lookups[link])


def _get(browser, path):
    with with_every_tab():
        answer = browser.get(path)
    assert answer.status_code == 200, path
    return answer.text


class Screen:
    """A browser's page that shows shots, with the app's own styles and scripts."""

    def __init__(self, browser, width, height):
        phone = width < 600
        context = browser.new_context(
            viewport={"width": width, "height": height},
            is_mobile=phone,
            has_touch=phone,
            reduced_motion="reduce",
        )
        context.add_init_script(path=Path(__file__).with_name("faults.js"))
        context.route("**/*", self._serve)
        context.route_web_socket("**/*", self._tell_the_time)
        self.page, self.size, self.shot = context.new_page(), f"{width} x {height}", None

    def show(self, shot):
        """Loading is slow, so each role's page is loaded once, and later shots are pushed to it."""
        last, self.shot = self.shot, shot
        if last and PANELS.findall(last.html) == PANELS.findall(shot.html):
            self.page.evaluate("(html) => faults.push(html)", shot.html)
        else:
            self.page.goto(ADDRESS + shot.path)
            self.page.evaluate("document.fonts.ready.then(() => null)")

    def _serve(self, route):
        path = route.request.url.removeprefix(ADDRESS)
        if path.startswith("/static/"):
            return route.fulfill(path=finders.find(path.removeprefix("/static/").split("#")[0]))
        pages = {link.rstrip("?"): page for link, page in self.shot.lookups.items()}
        pages[""] = self.shot.html
        link = "".join(path.split("/", 3)[3:]).rstrip("?")
        page = pages.get(link) or pages.get(link.split("?")[0], "")
        return route.fulfill(body=page, content_type="text/html; charset=utf-8")

    def _tell_the_time(self, socket):
        socket.on_message(lambda _: socket.send(json.dumps({"now": self.shot.now})))
