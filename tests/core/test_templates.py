"""How templates are laid out and loaded, and which styles a game's pages get."""

import re

import pytest
from bs4 import BeautifulSoup
from django.conf import settings
from django.contrib.staticfiles import finders
from django.template.loader import render_to_string

from megagame.core.kit.registry import all_systems
from megagame.core.packs import games
from tests.cast import Play
from tests.organiser import signed_in, upload

TEMPLATES = sorted((settings.ASSETS / "templates").rglob("*.html"))


def test_a_templates_indentation_is_not_sent_and_a_players_is():
    verse = "Roses are red\n    and so is the river"
    html = render_to_string("cotton/desk/thread.html", {"of": {"messages": [{"text": verse}]}})
    assert verse in html
    assert re.findall(r"^ +[^<\n]*", html, re.MULTILINE) == ["    and so is the river"]


def test_few_lines_are_too_long_to_read():
    """djLint leaves a line whole where a break might show."""
    lines = [line for each in TEMPLATES for line in each.read_text("utf-8").splitlines()]
    assert sum(len(line) > 120 for line in lines) < len(lines) / 100


def folders_of_styles(page):
    """Those of the kernel are in none."""
    assert page.status_code == 200
    links = BeautifulSoup(page.text, "html.parser").select("link[rel=stylesheet]")
    paths = [link["href"].removeprefix(settings.STATIC_URL) for link in links]
    assert all(finders.find(path) for path in paths)
    return {path.split("/")[1] for path in paths if path.count("/") > 1}


OWN_STYLES = {
    "custom": {"parts", "custom"},
    "fan-council": {"parts", "fan_council"},
    "metrorunner": {"parts", "metrorunner"},
    "running-hot": {"council", "facilities", "parts", "research", "running_hot", "runs"},
    "verge": {"parts", "verge"},
}


@pytest.mark.parametrize("system", all_systems())
def test_a_games_pages_load_its_own_styles_and_no_other_games(db, time, system):
    game = Play(games.create(system), time)
    control = next(each for each in game.players if each.seat.is_control)
    player = next(each for each in game.players if not each.seat.is_control)
    pages = [
        player.browser().get(player.url),
        control.browser().get(control.url),
        control.browser().get(f"{control.url}print/notices/"),
        control.browser().get(f"/projector/{game.id}/"),
        upload(signed_in(), "settings.csv", b"name,value\n", game),
    ]
    assert [folders_of_styles(page) for page in pages] == [OWN_STYLES[system]] * len(pages)


def test_the_front_door_loads_no_games_styles(db, client):
    assert folders_of_styles(client.get("/")) == set()
