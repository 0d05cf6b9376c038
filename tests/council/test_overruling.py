"""Control's hand in an agenda's wording and effects."""

import pytest

from megagame.core.kit.errors import Malformed
from tests.cast import refused
from tests.council.test_agenda import resolutions
from tests.council.test_being_told import draft, submit


def test_effects_are_set_by_the_tap_that_agrees(game):
    item = draft(game)
    game.control.do("council.attach", item=item, resolution=2, does="Stability +1")
    for does, fault in (("1=Stabilty -1", "no tracker"), ("7=Stability -1", "no longer there")):
        with refused(fault):
            game.control.do("council.review", item=item, does=[does])
    with pytest.raises(Malformed):
        game.control.do("council.review", item=item, does=["Stability -1"])

    game.control.do("council.review", item=item, does=["1=", "1=muster seconds = 30", "2="])
    assert resolutions(game, "Holidays") == [("More", "muster_seconds = 30"), ("Fewer", "")]


def test_a_revision_keeps_the_effects_of_each_resolution_that_it_leaves_alone(game):
    item = draft(game)
    game.control.do("council.review", item=item, does=["1=Stability +1", "2=Stability -1"])
    game.ada.do("council.draft", item=item, title="Days off", resolutions=["Fewer", "Fewer", "Ten"])
    assert resolutions(game, "Days off") == [("Fewer", "Stability −1"), ("Fewer", ""), ("Ten", "")]


def test_controls_amendment_needs_no_signing_off(game):
    curfew = game.table("Curfew")
    game.until("action")
    game.control.do("council.amend", item=curfew, resolution=1, text="At ten", keep_effects=True)
    game.control.do("council.amend", item=curfew, text="Maybe")
    game.control.do("council.amend", item=curfew, resolution=2)
    assert resolutions(game, "Curfew") == [("At ten", "muster_seconds = 30"), ("Maybe", "")]
    with refused("this would make 1"):
        game.control.do("council.amend", item=curfew, resolution=1)


def test_control_amends_and_drops_an_item_that_is_held_over(game):
    item = submit(game)
    game.ceo.do("council.rule", item=item, ruling="important")
    with refused("Held over"):
        game.ceo.do("council.amend", item=item, text="None")
    form = game.control.browser().get(f"{game.control.url}lookup/held_over/?item={item.pk}")
    assert 'data-do="council.amend"' in form.text
    game.control.do("council.amend", item=item, text="None")
    game.until("team_time")
    assert f'id="drop-{item.pk}"' in game.control.browser().get(game.control.url).text
    game.control.do("council.drop", item=item)
    (back,) = game.ada.panel("drafts")["items"]
    assert (back["state"], len(back["resolutions"])) == ("returned", 3)


def test_a_vote_made_secret_in_setup_opens_in_secret(game):
    tax = game.table("Tax")
    assert f'id="make-secret-{tax.pk}"' in game.ceo.browser().get(game.ceo.url).text
    game.ceo.do("council.make_secret", item=tax)
    game.until("action")
    game.ceo.do("council.open", item=tax)
    assert game.agenda("Tax").secret
