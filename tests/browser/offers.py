"""Each command that a game's pages offer for one tap, with the page before and after it."""

import json
from collections import Counter
from dataclasses import dataclass, replace
from html.parser import HTMLParser
from unittest.mock import patch
from urllib.parse import parse_qsl, urlsplit
from uuid import uuid4

from megagame.core.journal import engine
from megagame.core.kit import dice
from megagame.core.kit.audiences import Viewer
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.live import wire
from megagame.core.transactions import rolled_back
from tests.cast import Player
from tests.screens import with_every_tab

# For a command that a page offers and the rules refuse.
MOST_TRIES = 3
FAIR_ROLL = dice.roll


class OneTaps(HTMLParser):
    """The commands that need nothing filled in, and the addresses of the lookups, by name."""

    def __init__(self, html):
        super().__init__()
        self.taps, self.lookups = [], {}
        self.form, self.in_form, self.blanks, self.disabled = None, [], False, False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "fieldset":
            self.disabled = "disabled" in attrs
        elif tag == "form":
            self.form, self.in_form, self.blanks = attrs, [], False
        elif "required" in attrs:
            self.blanks |= not attrs.get("value") or attrs.get("type") == "radio"
        elif tag == "button" and not (self.disabled or "disabled" in attrs):
            if url := attrs.get("data-open"):
                self.lookups.setdefault(url.split("/")[1], []).append(url)
            submits = self.form is not None and attrs.get("type") != "button"
            if "data-do" in (given := self.form | attrs if submits else attrs):
                (self.in_form if submits else self.taps).append(given)

    def handle_endtag(self, tag):
        if tag == "fieldset":
            self.disabled = False
        elif tag == "form":
            self.taps += [] if self.blanks else self.in_form
            self.form = None


@dataclass
class Offer:
    command: str
    fixed: str
    page: str
    push: str
    # If it is in a dialog: the address, and what is there before and after.
    lookup: str | None
    dialogs: tuple[str, str]
    accepted: bool
    # Cards to tap first. `dialogs` then has what the page says that they make.
    cards: tuple[str, ...] = ()

    @property
    def fields(self):
        return fields_of(self.fixed)


def fields_of(fixed):
    return {name: value for name, value in json.loads(fixed).items() if value != ""}


def panels_of(player):
    scene, viewer = player.play.scene, Viewer.at(player.seat)
    page = scene.system.page_for(player.seat.role)
    return {each.name: each.render(scene, viewer) for each in page.panels(viewer)}


def looked_up(player, url):
    if url is None:
        return ""
    scene, viewer, url = player.play.scene, Viewer.at(player.seat), urlsplit(url)
    panel = scene.system.page_for(player.seat.role).lookup(viewer, url.path.split("/")[1])
    return panel.render(scene, viewer, dict(parse_qsl(url.query)))


def try_out(player, tap, url):
    name, fixed = tap["data-do"], tap["data-with"]
    # With fair dice, or it would use up those that a script has loaded.
    with rolled_back(), with_every_tab(), patch.object(dice, "roll", FAIR_ROLL):
        page, dialog = player.browser().get(player.url).text, looked_up(player, url)
        try:
            accepted = bool(engine.give(player.seat, name, fields_of(fixed), uuid4().hex))
        except (Malformed, Refused):
            accepted = False
        dialogs = dialog, looked_up(player, url)
        push = wire.patches({}, panels_of(player))
    return Offer(name, fixed, page, push, url, dialogs, accepted)


def offer_of(player, name, url=None):
    """A command that is on this player's page now, or in this lookup."""
    html = looked_up(player, url) or "".join(panels_of(player).values())
    return try_out(player, next(t for t in OneTaps(html).taps if t["data-do"] == name), url)


def an_equation(player):
    table = player.panel("research_table")
    a, b = table["hand"][0]["id"], table["pool"][0]["id"]
    offer = offer_of(player, "research.play", f"lookup/equation/?a={a}&b={b}")
    return replace(offer, lookup=None, cards=(a, b, b))


def is_a_power_of_two(count):
    return count.bit_count() == 1


def offered_in(game, play):
    """`play` gives its commands to the function that it is handed.

    Reading every page at every move would take minutes, so reading grows rarer.
    """
    offers, tries, given, opened, phases = {}, Counter(), Counter(), Counter(), set()
    one_of_each_role = {each.seat.role: each for each in reversed(game.players)}

    def look_at(player):
        page = OneTaps("".join(panels_of(player).values()))
        found = {None: page}
        for name, urls in page.lookups.items():
            opened[name] += 1
            if is_a_power_of_two(opened[name]):
                found |= {url: OneTaps(looked_up(player, url)) for url in urls[:3]}
        for url, each in found.items():
            for name, tap in {tap["data-do"]: tap for tap in reversed(each.taps)}.items():
                if tries[name] < MOST_TRIES and not (name in offers and offers[name].accepted):
                    tries[name] += 1
                    offers[name] = try_out(player, tap, url)

    def give(seat, name, fields, key):
        if (phase := (game.clock.turn, game.clock.phase)) not in phases:
            phases.add(phase)
            for player in one_of_each_role.values():
                look_at(player)
        given[name] += 1
        if is_a_power_of_two(given[name]):
            look_at(Player(game, seat))
        if given[name] == 1:
            look_at(game.control)
        return engine.give(seat, name, fields, key)

    look_at(game.control)
    play(give)
    return list(offers.values())
