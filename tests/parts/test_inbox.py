"""Every seat's inbox, and the banner for whoever is waited on."""

from unittest.mock import patch

from megagame.core.journal import engine
from megagame.core.kit import audiences, notices
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Wait
from megagame.core.models import Pass


def inbox(player, **query):
    return [each["text"] for each in player.panel("notices", **query)["notices"]]


def notify(game, by, to, text):
    act = Act(game.scene.game, by.seat)
    engine.journalled(act, "credits.pay", lambda: notices.notify(act, to, text, "deals") or text)
    return act.entry


def test_a_notice_reaches_only_its_seats_and_not_whoever_tapped(game):
    notify(game, game.ada, [game.ada.seat, game.ben.seat], "Psst")
    assert [each.name for each in game.players if inbox(each)] == ["Ben"]


def test_announcements_and_notices_share_one_inbox_for_the_whole_game(game):
    game.control.do("announcement.send", to="public", text="Doors open")
    notify(game, game.ada, game.ben.seat, "Psst")
    for _ in range(3):
        game.next_turn()
    assert inbox(game.ben)[-2:] == ["Psst", "Doors open"]
    assert "Psst" not in str(game.ben.panel("latest"))


def test_a_long_inbox_is_paged(game):
    for number in range(45):
        notify(game, game.ada, game.ben.seat, f"Number {number}")
    assert len(game.ben.panel("inbox")["ids"]) == 40
    assert inbox(game.ben, page="2") == [f"Number {number}" for number in (4, 3, 2, 1, 0)]


def test_an_undo_takes_its_notices_with_it(game):
    game.undo(notify(game, game.ada, game.ben.seat, "Psst"))
    assert inbox(game.ben) == []


def test_a_wait_is_shown_to_its_audience_alone(game):
    wait = Wait(audiences.seats(game.ada.pk), "Your move", "now", "move")
    with patch.dict(vars(game.system), waits=[lambda look: [wait]]):
        assert [each.name for each in game.players if each.panel("waiting")["waits"]] == ["Ada"]


def test_a_number_that_control_changes_is_told_to_its_holder_in_the_singular(game):
    game.adjust(game.ada, "credits", 1)
    assert (inbox(game.ada), inbox(game.ben)) == (["Ada: +1 Credit, from Control. Test"], [])
    assert game.ada.panel("statement")["lines"][0]["label"] == "Credit"


def test_everyone_hears_that_a_rewind_was_undone(game):
    game.until("action")
    game.undo(game.control.do("journal.rewind", to=game.log.get(command="clock.start")))
    assert "undone the rewind" in inbox(game.press)[0]
    assert inbox(game.press)[0].endswith("It is Action of turn 1.")


def test_undoing_a_rewind_names_what_returns_and_is_told_once(game):
    game.until("action")
    game.press.do("press.publish", headline="Man bites dog")
    game.control.do("seat.add", name="Zed", role="freelancer")
    game.adjust(game.ada, "credits", 2)
    rewind = game.control.do("journal.rewind", to=game.log.get(command="clock.advance"))
    effects = game.control.panel("undoing", entry=rewind)["effects"]
    assert {"Zed is back in the game.", "“Man bites dog” is in the news again."} <= set(effects)
    game.undo(rewind)
    assert [each for each in game.ada.told if "undone" in each] == [
        "Control has undone the rewind, so all that it took back stands again. "
        "It is Action of turn 1."
    ]


def test_a_reset_is_explained_to_those_who_are_looking(game):
    game.until("action")
    Pass.objects.filter(seat=game.ada.seat).update(connected_until=game.time.now + 5000)
    game.control.do("game.reset")
    assert (game.ada.told, game.ben.told) == (
        ["Control has reset the game to before its start."],
        [],
    )


def test_a_long_offer_keeps_its_price_in_the_inbox(game):
    things = ["Crowbar", "Thermite", "Exploit", "Ferret"] * 4
    game.ada.gets(*things)
    give = [each["id"] for each in game.ada.panel("trading")["mine"]]
    game.ada.do("trade.offer", to=game.ben, give=give, want_credits=3)
    assert game.ben.told[0].endswith("… for 3 Credits.")
