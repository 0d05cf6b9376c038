"""Plays at random, from what each seat's pages offer: every button, and every form filled in."""

import json
import random
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

from megagame.core.kit.audiences import Viewer


class Taps(HTMLParser):
    """The commands that some HTML lets its reader give, as page.js would send them."""

    def __init__(self, html, rng):
        super().__init__()
        self.rng, self.taps, self.lookups = rng, [], []
        self.form = self.options = None
        self.disabled = False
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attrs = dict(attributes)
        if tag == "fieldset":
            self.disabled = "disabled" in attrs
        if "disabled" in attrs or self.disabled:
            if tag == "button" and self.form and not attrs.keys() & {"type", "data-do"}:
                self.taps.remove(self.form)
            return
        if "data-open" in attrs:
            url = urlsplit(attrs["data-open"])
            self.lookups.append((url.path.split("/")[1], dict(parse_qsl(url.query))))
        if "data-do" in attrs:
            self.taps.append((attrs["data-do"], json.loads(attrs["data-with"])))
            self.form = self.taps[-1] if tag == "form" else self.form
        if self.form and tag in ("input", "textarea"):
            self.fill(self.form[1], attrs)
        elif self.form and tag == "select":
            self.select, self.options = attrs, []
        elif tag == "option" and self.options is not None:
            self.options += (
                [attrs["value"]] if attrs["value"] or "required" not in self.select else []
            )

    def fill(self, fields, attrs):
        name, kind, rng = attrs["name"], attrs.get("type"), self.rng
        if name.endswith("[]"):
            one = {}
            self.fill(one, attrs | {"name": "item"})
            item = one["item"] and attrs["value"] if kind == "checkbox" else one["item"]
            fields.setdefault(name[:-2], []).extend([item] if item is not False else [])
        elif kind == "checkbox":
            fields[name] = rng.random() < 0.2
        elif kind == "radio":
            fields[name] = (
                attrs["value"] if name not in fields or rng.random() < 0.5 else fields[name]
            )
        elif kind == "number":
            fields[name] = int(attrs.get("value") or 1) + rng.choice([0, 0, 0, 1, 2])
        elif attrs.get("inputmode") == "numeric":
            fields[name] = "".join(rng.choices("123456", k=rng.randint(0, 8)))
        elif name == "wording":
            fields[name] = "Brawn (1), then Hack (1)" if "required" in attrs else ""
        else:
            fields[name] = f"<b>Words</b> & {rng.randrange(1000)}"

    def handle_endtag(self, tag):
        if tag == "select" and self.options is not None:
            if self.options and (value := self.rng.choice(self.options)):
                self.form[1][self.select["name"]] = value
            self.options = None
        elif tag == "form":
            self.form = None
        elif tag == "fieldset":
            self.disabled = False


class Monkey:
    def __init__(self, game, seed):
        self.game, self.rng = game, random.Random(seed)

    def taps(self, player, *panels):
        """What a seat could tap in these panels (or all), and in some of the dialogs they open."""
        scene, viewer = self.game.scene, Viewer.at(player.seat)
        page = scene.system.page_for(player.seat.role)
        shown = (each for each in page.panels(viewer) if each.name in panels or not panels)
        found = Taps("".join(each.render(scene, viewer) for each in shown), self.rng)
        taps, lookups = found.taps, found.lookups
        for _ in range(2):
            if lookups:
                name, query = self.rng.choice(lookups)
                inside = Taps(page.lookup(viewer, name).render(scene, viewer, query), self.rng)
                taps, lookups = taps + inside.taps, inside.lookups or lookups
        return taps

    def choose(self, taps, weights):
        """A command first and then its fields, so that a long list of buttons isn't favoured."""
        names = sorted({name for name, _ in taps if weights.get(name, 1)})
        if not names:
            return None
        (name,) = self.rng.choices(names, [weights.get(name, 1) for name in names])
        return self.rng.choice([tap for tap in taps if tap[0] == name])
