"""What is in view is sent first, and as the lines that differ."""

import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from megagame.core.kit.audiences import Viewer
from megagame.core.live import rota, wire
from megagame.core.live.screens import Screen, Sight
from megagame.core.models import Entry

LINES = st.lists(
    st.sampled_from(["<tr>", "</tr>", "", "7", "é", "🎲", '"', "\r", "\\"]), max_size=30
)


@given(LINES, LINES)
@settings(derandomize=True, max_examples=200)
def test_a_patch_turns_what_a_page_has_into_what_it_should_have(old, new):
    sent = wire.patches({"it": "\n".join(old)}, {"it": "\n".join(new)})
    pieces = json.loads(sent)["patches"]["it"]
    lines = ([each] if isinstance(each, str) else old[slice(*each)] for each in pieces)
    assert "\n".join(line for some in lines for line in some) == "\n".join(new)


class Hall:
    def __init__(self, game):
        self.game, self.rota, self.screens = game, rota.Rota(game.id), {}

    def open(self, player, tab=""):
        page = self.game.system.page_for(player.seat.role)
        screen = Screen(page, Viewer.at(player.seat), player.pass_.pk, Sight(tab))
        self.screens = {it: name for it, name in self.screens.items() if name != player.name}
        self.screens[screen] = player.name

    def spell(self, other_tabs=False):
        drawn = self.rota.spell(self.screens, (), other_tabs)
        return {self.screens[screen]: panels for screen, panels in drawn.items()}

    def all_of(self, other_tabs=False):
        drawn = self.spell(other_tabs)
        while self.rota.behind or (other_tabs and self.rota.lagging):
            for name, panels in self.spell(other_tabs).items():
                drawn[name] = drawn.get(name, {}) | panels
        return drawn


@pytest.fixture
def hall(game):
    game.until("setup")
    hall = Hall(game)
    for each in (game.control, game.ben, game.ada, game.ceo):
        hall.open(each)
    hall.all_of(other_tabs=True)
    return hall


def test_another_tab_waits_until_what_is_in_view_has_gone_out(game, hall):
    game.ceo.do("credits.pay", to=game.ada.purse, amount=7)
    first = hall.all_of()
    assert ("12" in first["Ada"]["my_numbers"].split(), "statement" in first["Ada"]) == (
        True,
        False,
    )
    assert "From Acme" in hall.all_of(other_tabs=True)["Ada"]["statement"]
    assert hall.all_of(other_tabs=True) == {}


def test_opening_a_tab_brings_it_up_to_date_at_once(game, hall):
    game.ceo.do("credits.pay", to=game.ada.purse, amount=7)
    hall.all_of()
    hall.open(game.ada, "deals")
    assert "From Acme" in hall.all_of()["Ada"]["statement"]


def test_control_on_any_tab_has_seen_the_entry_that_it_is_shown(game, hall):
    hall.open(game.control, "desk")
    hall.all_of(other_tabs=True)
    game.ceo.do("credits.pay", to=game.ada.purse, amount=7)
    number = Entry.objects.filter(game=game.id).latest("number").number
    assert f'data-latest="{number}"' in hall.all_of()["Control"]["last_entry"]


def test_a_large_panel_is_drawn_only_while_it_is_in_view(game, hall):
    hall.open(game.control, "desk")
    game.adjust("Acme", "credits", 900)
    assert {"board", "sheet"}.isdisjoint(hall.all_of(other_tabs=True)["Control"])
    assert "Loading…" in game.control.browser().get(game.control.url).text
    hall.open(game.control, "sheet")
    assert str(game.ceo["credits"]) in hall.all_of()["Control"]["sheet"].split()


def test_whoever_taps_goes_ahead_of_the_pages_that_are_waiting(game, hall, monkeypatch):
    monkeypatch.setattr(rota, "perf_counter", count().__next__)
    game.until("action")
    assert [*hall.spell()] == ["Control"]
    game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    assert [name for _ in range(4) for name in hall.spell()] == ["Ceo", "Ben", "Ada", "Control"]


def test_a_reissued_seat_is_drawn_nothing_more(game, hall):
    game.control.do("seat.reissue", seat=game.ada)
    assert hall.spell()["Ada"] is None
