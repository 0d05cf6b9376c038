"""Individual combat, and prisoners."""

import pytest

from megagame.systems.fan_council.models import Pact
from tests.cast import refused
from tests.fan_council.cast import dice


def test_a_challenge_is_answered_by_a_champion_in_the_same_hex(game):
    game.amend("character", "Page", hex="0402")
    game.amend("hex", "0402", status="contested")
    game.ann.do(
        "campaign.challenge",
        character=game.character("Page"),
        faction=game.bob.faction,
        weapon="deadly",
    )
    with dice(6, 1, 6, 1, 2, 6, 1, 3, 1):
        game.bob.do(
            "campaign.duel",
            challenge=Pact.objects.get(kind="duel"),
            character=game.character("Khan"),
        )
    assert "Khan is knocked out.\nPage wins." in game.story
    assert game.bob.panel("record")["characters"][0]["notes"] == "VIP, Cracked ribs, A broken jaw"


@pytest.mark.parametrize(
    ("rolls", "fate"),
    [((9, 4), "avoids the fight"), ((4, 9, 6, 1, 6, 1, 2, 6, 1, 3, 1), "is taken prisoner")],
)
def test_a_vip_in_anothers_power_may_avoid_a_fight_on_initiative(game, rolls, fate):
    game.amend("character", "Khan", hex="0302")
    khan = game.character("Khan")
    assert [it["id"] for it in game.ann.panel("duels")["strangers"]] == [khan.pk]
    with refused("isn't helpless"):
        game.ann.do("campaign.fate", character=khan, fate="kill")
    game.ann.do("campaign.challenge", character=game.character("Page"), opponent=khan)
    with dice(*rolls):
        game.bob.do("campaign.duel", challenge=Pact.objects.get(kind="duel"), avoid=True)
    assert f"Khan {'wins the initiative, and ' * ('avoids' in fate)}{fate}" in game.story


def test_a_prisoner_may_be_released_or_killed_and_ones_own_character_too(game):
    game.amend("character", "Khan", held_by="Red")
    game.ann.do("campaign.fate", character=game.character("Khan"), fate="release")
    game.ann.do("campaign.fate", character=game.character("Duke"), fate="kill", text="A snake")
    assert (game.character("Khan").captor, game.character("Duke").dead) == (None, True)
    assert game.bob.told[0] == "Khan has been released."
