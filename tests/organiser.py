"""An organiser at the pages for packs."""

import io
import re
from html import unescape
from urllib.parse import urlencode

from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import call_command
from django.test import Client

from megagame.core.access import organisers
from megagame.core.models import Game


def signed_in():
    browser = Client()
    browser.post(organisers.invite(organisers.named(organisers.HOST)))
    return browser


def upload(browser, name, data, game=None, **form):
    form |= {"files": SimpleUploadedFile(name, data), "game": game.id if game else ""}
    return browser.post(f"/organiser/upload/{organisers.ticket()}/", form, follow=True)


def confirm(browser, preview, **form):
    hidden = {name: preview.context[name] for name in ("seen", "once")}
    return browser.post(preview.request["PATH_INFO"], {"do": "import", **hidden, **form})


class Form:
    """A row's form, opened now and sent whenever. `path` is SHEET/new, or SHEET/ and a title."""

    def __init__(self, browser, game, path):
        sheet, _, title = path.partition("/")
        self.browser, self.url = browser, f"/organiser/game/{game.id}/{sheet}/"
        if title == "new":
            self.url += "new/"
        else:
            rows = browser.get(self.url).context["page"]
            address = next(r["address"] for r in rows if title in (r["address"], r["title"]))
            self.url += f"edit/?{urlencode({'row': address})}"
        self.read(browser.get(self.url))

    def read(self, page):
        self.page = page
        self.cells = {each.name: each.value() for each in page.context["form"]}
        self.cells |= {name: page.context[name] for name in ("seen", "once")}
        if action := re.search(r'<form [^>]*action="(.*?)"', page.text):
            self.url = action[1]

    def send(self, **cells):
        answer = self.browser.post(self.url, self.cells | cells)
        if answer.status_code == 400:
            self.read(answer)
        return answer


def edit(browser, game, path, **cells):
    return Form(browser, game, path).send(**cells)


def exported(browser, game_id):
    return b"".join(browser.get(f"/organiser/game/{game_id}/export/").streaming_content)


def run(*args):
    call_command(*args, stdout=(out := io.StringIO()), stderr=io.StringIO())
    return out.getvalue()


def said(browser, answer):
    """The words of the page that an answer is, or leads to."""
    page = browser.get(answer.url) if answer.status_code == 302 else answer
    return " ".join(unescape(page.text).split())


def cloned(browser, game, name="A clone"):
    answer = browser.post(f"/organiser/game/{game.id}/clone/", {"name": name})
    assert answer.status_code == 302, answer.context["problems"]
    return Game.objects.get(pk=answer.url.split("/")[-2])


def reimported(browser, game):
    """A new game from this one's export."""
    file = SimpleUploadedFile("pack.xlsx", exported(browser, game.id))
    form = {"files": file, "system": game.scene.game.system}
    preview = browser.post(f"/organiser/upload/{organisers.ticket()}/", form, follow=True)
    assert (preview.context["problems"], bool(preview.context["over_demo"])) == ([], False)
    confirm(browser, preview, name=preview.context["once"])
    return Game.objects.get(name=preview.context["once"])
