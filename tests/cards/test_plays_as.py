import pytest
from django.contrib.auth.models import User
from django.test import Client

from megagame.core.kit.errors import Refused
from megagame.core.models import Game
from runs.models import Run
from tests.cards.table import dice, face, harm, take
from tests.cast import Play

STORY = "code,name,kind,challenge,consequence,plays_as\nP10,Mirror,physical,Stare,You are changed,"


def test_players_see_the_printed_text_and_the_app_plays_the_wording(game):
    game.imports(protection=STORY + "Hack (2). 2 Tags. Charge 1: 1 Wound.")
    face(game, "Mirror", budget=1, directed=True)
    game.security.move("charge")
    assert game.ada.sees["card"]["consequence"] == "You are changed"
    take(game)
    assert harm(game.ada) == (1, 2)


def test_equipment_and_technologies_have_it_too(game):
    game.imports(
        equipment="code,name,category,effect,plays_as\nE8,Ferret,permanent,It bites,+2 dice",
        technologies="code,name,effect,plays_as\nT1,Laser,It dazzles,Unlock Door. +1 strength.",
    )
    game.ada.gets("Ferret", equip=True)
    game.defend("Guard")
    game.raid(game.ada)
    assert (dice(game.ada), game.ada.sees["tests"][0]["strength"]) == (5, 3)


@pytest.mark.parametrize(
    ("sheet", "text", "message"),
    [
        ("protection", STORY + "Hack (2). Sing.", "can't read its consequence"),
        ("protection", STORY + "Hack (2). “Dor” gains +1 strength.", "Did you mean “Door”"),
        ("protection", STORY + "Hack (2). Tick 1 box.", "can't read its consequence"),
        ("equipment", "name,category,effect,plays_as\nHat,permanent,Warm,Sing", "can't read this"),
        ("technologies", "name,effect,plays_as\nHat,Warm,Sing", "can't read “Sing”"),
        ("technologies", "name,effect\nHat,Income +1 for each Zooo facility", "No facility type"),
        ("abilities", "name,holders,effect\nHat,Zed,Sing", "Zed"),
    ],
)
def test_wording_that_could_not_be_played_is_refused(game, sheet, text, message):
    with pytest.raises(Refused, match=message):
        game.imports(**{sheet: text})


@pytest.fixture
def editor(game):
    browser = Client()
    browser.force_login(organiser := User.objects.create(username="Org", is_superuser=True))
    Game.objects.update(organiser=organiser)

    def send(sheet, button, **cells):
        return browser.post(f"/organiser/game/{game.id}/{sheet}/new/", cells | {button: ""})

    return send


def test_the_editor_shows_how_unsaved_wording_reads(game, editor):
    before = game.snapshot()
    page = editor(
        "equipment", "check", name="Hat", category="permanent", effect="Warm", plays_as="+2 brute"
    )
    assert ("Reads as: +2 Brawn." in page.text, game.snapshot() == before) == (True, True)


@pytest.mark.parametrize(
    ("sheet", "cells"),
    [
        (
            "protection",
            {"kind": "cyber", "challenge": "Hack (2)", "consequence": "Bouncer gets +1 strength"},
        ),
        ("equipment", {"category": "permanent", "effect": "Beat Kennel Master"}),
        ("equipment", {"category": "single_use", "effect": "Whoever accesses this card: 1 Alert"}),
        ("technologies", {"tree": "ACME", "effect": "Unlock: Tapeworm 1; +1 strength"}),
    ],
)
def test_a_sandbox_is_a_run_of_its_own_that_replaces_the_last(game, editor, time, sheet, cells):
    before = game.snapshot()
    for _ in range(2):
        assert editor(sheet, "try", name="Hat", **cells).status_code == 302
    (made,) = Game.objects.exclude(pk=game.id)
    sandbox = Play(made, time)
    sandbox._run = Run.objects.get(game=made)
    assert sandbox.card("Hat").copies.exists()
    sandbox.break_in()
    assert (made.archived, sandbox.faults(), game.snapshot() == before) == (True, [], True)
