"""Nothing that a game's limits allow can widen a page, be cut off, or hide the tabs."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

from megagame.core.packs import games
from tests.browser.hall import chromium
from tests.browser.layout import longest
from tests.browser.layout.album import Album, Screen
from tests.browser.layout.plays import PLAYS, seated
from tests.cast import Play

PHONE, LAPTOP = (360, 640), (1280, 720)
# Its pages scale with the screen, so one of each shape will do.
PROJECTORS = [(1280, 720), (1024, 768)]
MOST_TURNS = 30


def projector(browser, size):
    made = Screen(browser, *size)
    made.page.clock.install()
    return made


def faults_of_seat(screen):
    asked = screen.page.viewport_size | {"links": list(screen.shot.lookups)}
    return screen.page.evaluate("(asked) => faults.ofSeat(asked)", asked)


def faults_of_projector(screen):
    for _ in range(MOST_TURNS):
        if not (unseen := screen.page.evaluate("faults.unseen()")):
            break
        screen.page.clock.fast_forward(20_000)
    return screen.page.evaluate("faults.ofProjector()") + unseen


def inspect(shots):
    """Each kind of fault, with the first place where it was seen."""
    found = {}
    with chromium() as browser:
        phone, laptop = Screen(browser, *PHONE), Screen(browser, *LAPTOP)
        screens = {
            "control": [phone, laptop],
            "projector": [projector(browser, size) for size in PROJECTORS],
        }
        for shot in sorted(shots, key=lambda shot: shot.role):
            look = faults_of_projector if shot.role == "projector" else faults_of_seat
            for each in screens.get(shot.role, [phone]):
                each.show(shot)
                for what, where, sample in look(each):
                    place = f"{shot.role} at {each.size}, {shot.caption}, {where}"
                    found.setdefault(what, f"{what} ({place}): {sample!r}")
    return list(found.values())


def test_every_rule_system_is_played_here():
    assert PLAYS.keys() == settings.RULE_SYSTEMS.keys()


@pytest.mark.needs("chromium")
@pytest.mark.parametrize("system", PLAYS)
def test_the_longest_names_and_texts_fit_every_page(db, system):
    game = Play(longest.new_game(system), None)
    album = Album(game)
    game.give = album.give
    PLAYS[system](game, album)
    assert {shot.role for shot in album.shots} == {*game.system.roles, "projector"}
    faults = inspect(album.shots)
    assert not faults, "\n".join(faults)


@pytest.mark.needs("chromium")
def test_the_demos_news_and_widest_vote_are_on_the_projector_all_at_once(db, time):
    game = Play(games.create(seed=3), time)
    control = game.control = game.game_control
    album, item = Album(game), game.table("Founders' Day")
    for text in ("The bar is shut until three.", "Lunch is in the side room."):
        control.do("announcement.send", to="public", text=text)
    for headline in ("River turns orange", "Crucible denies it all", "Machine asks for a day off"):
        seated(game, "press")[0].do("press.publish", headline=headline)
    game.until("action")
    control.do("council.open", item=item)
    for ceo in seated(game, "ceo"):
        album.keep(None, "while voting", if_new=True)
        ceo.do("council.vote", item=item, resolution=5)
    album.keep(None, "with the result")

    with chromium() as browser:
        for size in PROJECTORS:
            screen = Screen(browser, *size)
            for shot in album.shots:
                screen.show(shot)
                assert screen.page.evaluate("[...faults.unseen(), ...faults.ofProjector()]") == []
            expect(screen.page.locator(".headline:visible, .resolutions li")).to_have_count(3 + 5)
            expect(screen.page.locator(".won")).to_be_in_viewport(ratio=1)
