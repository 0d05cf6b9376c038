"""Control views as, acts for and looks after any seat."""

from unittest.mock import patch

import pytest

from megagame.core.journal import engine
from megagame.core.kit.errors import Forbidden, Malformed
from megagame.core.models import Seat
from tests.cast import Player, refused
from tests.core.test_api import post
from tests.screens import Sockets


def test_acting_for_a_seat_is_logged_as_that(game):
    game.control.do("credits.pay", _for=game.ada, to=game.ben.purse, amount=2)
    assert (game.ada["credits"], game.log[0].seat, game.log[0].by) == (
        3,
        game.ada.seat,
        game.control.seat,
    )


@pytest.mark.parametrize("extra", ["_for", "_waive_phase", "_waive_cost"])
def test_no_player_acts_for_another_or_waives_a_rule(game, extra):
    value = game.ceo if extra == "_for" else True
    with pytest.raises(Forbidden):
        game.ada.do("credits.pay", to=game.ben.purse, amount=2, _reason="So", **{extra: value})


def test_a_phase_or_a_cost_is_waived_only_with_a_reason(game):
    game.until("action")
    build = {"_for": game.ceo, "type": game.facility("Lab").type, "name": "Annex"}
    with refused("done in Setup"):
        game.control.do("facility.build", **build)
    with pytest.raises(Malformed, match="Give a reason"):
        game.control.do("facility.build", **build, _waive_phase=True)

    game.control.do("facility.build", **build, _waive_phase=True, _waive_cost=True, _reason="Prize")
    assert game.ceo["credits"] == 30
    assert game.log[0].summary.endswith("(Control waived the phase and the cost: Prize)")


def test_a_players_page_opens_for_control_only_once_that_is_logged(game):
    control, path = game.control.browser(), f"{game.control.url}for/{game.ada.pk}/"
    assert control.get(path).status_code == 403
    game.control.do("seat.view", seat=game.ada)
    assert "secret aim" in control.get(path).text
    assert game.ben.browser().get(f"{game.ben.url}for/{game.ada.pk}/").status_code == 403


def test_two_controls_never_overwrite_each_other_or_a_player(game):
    game.until("setup")
    seen = game.log[0].number
    game.deputy.do("setting.change", setting="action_minutes", value=20)
    with refused("Deputy changed that just before your tap"):
        game.control.do("setting.change", setting="action_minutes", value=10, _seen=seen)

    lab = game.facility("Lab")
    game.security.do("facility.budget", facility=lab, amount=3)
    with refused("Security changed that"):
        game.control.do("facility.budget", facility=lab, amount=1, _seen=seen)
    game.control.do("setting.change", setting="setup_minutes", value=10, _seen=seen)


def test_control_overwrites_nothing_however_much_has_happened_since(game):
    seen = game.log[0].number
    game.deputy.do("setting.change", setting="action_minutes", value=20)
    for _ in range(210):
        game.adjust(game.ada, "credits", 1)
    with refused("Deputy changed that"):
        game.control.do("setting.change", setting="action_minutes", value=10, _seen=seen)


def test_nothing_is_logged_as_free_that_was_paid_for(game):
    free = {"_waive_cost": True, "_reason": "Prize"}
    with refused("can't be free.*Paid to Ben"):
        game.control.do("credits.pay", _for=game.ada, to=game.ben.purse, amount=2, **free)
    lab = game.facility("Lab")
    with refused("can't be free.*Budget for Lab"):
        game.control.do("facility.budget", _for=game.security, facility=lab, amount=2, **free)
    assert (game.ada["credits"], game.security["credits"]) == (5, 30)


def test_a_tap_is_given_by_the_seat_as_it_is_once_it_has_the_lock(game):
    game.control.do("seat.recast", seat=game.ceo, name="Boss")
    game.ceo.do("credits.pay", to=game.ben.purse, amount=1)
    assert game.log[0].lines.last().reason == "Paid to Ben by Boss"

    added = game.control.do("seat.add", name="Zed", role="freelancer")
    zed = Player(game, Seat.objects.get(name="Zed"))
    game.undo(added)
    with refused("Zed is no longer in the game"):
        zed.do("credits.pay", to=game.ben.purse, amount=1)


def test_a_tap_that_waited_while_its_seat_was_reissued_is_turned_away(game):
    def reissue_first(*command):
        give(game.control.seat, "seat.reissue", {"seat": game.ada.pk}, "reissue")
        return give(*command)

    give = engine.give
    with patch.object(engine, "give", reissue_first):
        answer = post(game.ada.api(), "credits.pay", {"to": game.ben.purse.pk, "amount": 1})
    assert (answer.status_code, game.ada["credits"]) == (401, 5)


def test_any_card_moves_from_anywhere(game):
    game.defend("Guard")
    game.control.do("card.move", card=game.installed("Guard").copy, to=game.holder("Rival"))
    assert game.rival_security.cards == ["Guard"]

    game.ada.gets("Crowbar", equip=True)
    game.control.do("card.move", card=game.ada.copy("Crowbar"), to=game.ben.purse)
    assert (game.ada.cards, game.ben.cards) == ([], ["Crowbar"])


def test_a_late_player_joins_and_runs(game):
    game.until("setup")
    game.control.do("seat.add", name="Zed", role="runner", team=game.ada.seat.team, brawn=4)
    zed = Player(game, Seat.objects.get(name="Zed"))
    assert (zed["brawn"], zed.api().get("/api/v1/state/").status_code) == (4, 200)
    assert game.raid(zed).leader == zed.seat
    with refused("already someone called zed"):
        game.control.do("seat.add", name="zed", role="press")


def test_a_recast_seat_keeps_its_numbers_and_no_undo_revives_its_link(game):
    game.adjust(game.ada, "credits", 4)
    old = game.ada.api()
    recast = game.control.do("seat.recast", seat=game.ada, name="Adele")
    assert (Seat.objects.get(pk=game.ada.pk).name, game.ada["credits"]) == ("Adele", 9)
    game.undo(recast)
    assert old.get("/api/v1/state/").status_code == 401


def concerns(game):
    return {each["text"]: each["names"] for each in game.control.panel("concerns")["concerns"]}


def test_the_dashboard_says_who_is_holding_things_up(game):
    tax = game.table("Tax")
    game.defend("Guard", "Door", budget=2)
    assert concerns(game)["No budget set"] == ["Rival Security"]
    assert "Ada" in concerns(game)["13 seats not connected"]

    game.raid(game.ada, game.ben)
    game.cy.do("work.alone")
    game.ceo.do("council.open", item=tax)
    game.ceo.do("council.vote", item=tax, resolution=1)
    assert concerns(game)["2 runners with no action"] == ["Dot", "Fay"]
    assert concerns(game)["Yet to vote on “Tax”"] == ["Rival Ceo"]
    assert not any("miss the bell" in text for text in concerns(game))

    game.control.do("clock.extend", seconds=-800)
    assert concerns(game)["Ada’s group may miss the bell at Lab, with 2 cards to go"] == ["Ada"]


def test_a_nudge_reaches_only_those_it_is_for(game):
    game.until("action")
    game.cy.do("work.alone")
    game.control.do("seat.nudge", about="idle")
    nudged = [
        each.name for each in game.players if "turn's action" in str(each.panel("announcements"))
    ]
    assert [name for name in nudged if name not in ("Control", "Deputy")] == [
        "Ada",
        "Ben",
        "Dot",
        "Fay",
    ]


def test_a_numbers_history_says_when_control_acted_for_the_player(game):
    game.control.do("credits.pay", _for=game.ada, to=game.ben.purse, amount=2)
    lines = game.control.panel("history", holder=game.ada.purse, tracker="credits")["lines"]
    assert lines[0]["by"] == "Control, for Ada"


def test_what_a_seat_can_do_is_listed_in_words_with_what_is_open_now_marked(game):
    game.until("action")
    listed = {each["name"]: each for each in game.control.panel("seat", seat=game.ceo)["commands"]}
    assert listed["credits.pay"]["label"] == "Pay anyone from your purse, in any phase"
    assert (listed["credits.pay"]["now"], listed["facility.build"]["now"]) == (True, False)
    assert [name for name, each in listed.items() if each["label"] == name] == []
    assert "trade.accept" not in listed  # No waiver would give them an offer to accept.


def inputs(game, player, command, **query):
    form = game.control.panel("seat", seat=player, command=command, **query)["command"]
    return form["inputs"] and {each["name"]: each for each in form["inputs"]}


def test_control_picks_a_crew_and_goods_by_name(game):
    game.until("setup")
    game.ada.gets("Crowbar")
    crew = [each["name"] for each in inputs(game, game.ada, "work.gather")["runners"]["rows"]]
    assert "Ben" in crew
    assert not {"Ada", "Ceo"} & set(crew)
    trade = inputs(game, game.ada, "trade.offer")
    assert "Crowbar" in [each["name"] for each in trade["give"]["rows"]]
    assert trade["want_points"]["rows"] == ["Cog", "Brain", "Leaf", "Maths"]


def test_what_a_list_depends_on_is_asked_first(game):
    item = game.table("Curfew")
    game.until("action")
    game.control.do("council.open", item=item)
    assert inputs(game, game.ceo, "council.split") is None
    assert inputs(game, game.ceo, "council.split", about=game.ada) is None
    shares = inputs(game, game.ceo, "council.split", about=item)["shares"]
    assert shares["rows"] == [each["text"] for each in item.resolutions]


def test_an_undo_says_beforehand_what_it_would_take_below_zero(game):
    mistake = game.ceo.do("credits.pay", to=game.ada.purse, amount=10)
    game.ada.do("credits.pay", to=game.ben.purse, amount=12)
    debts = game.control.panel("undoing", entry=mistake)["debts"]
    assert debts == ["Ada would have −7 Credits."]


def test_a_late_players_open_page_follows_a_reset(game, caplog):
    game.until("setup")
    game.control.do("seat.add", name="Zed", role="freelancer")
    zed = Player(game, Seat.objects.get(name="Zed"))
    game.adjust(zed, "credits", 72)
    sockets = Sockets(game, [zed])
    assert "<dt>Credits</dt><dd>77</dd>" in sockets.showing["Zed"]["my_numbers"].replace("\n", "")
    game.control.do("game.reset")
    sockets.push()
    assert "<dt>Credits</dt><dd>5</dd>" in sockets.showing["Zed"]["my_numbers"].replace("\n", "")
    assert (sockets.stale(), caplog.messages) == ([], [])


def test_the_open_page_of_a_runner_who_changes_sides_is_sent_no_more_of_the_old_gang(game):
    sockets = Sockets(game, [game.ada])
    game.imports(roster="code,name,role,team\nADA,Ada,runner,DOGS")
    sockets.push()
    assert sockets.showing["Ada"] == {}
