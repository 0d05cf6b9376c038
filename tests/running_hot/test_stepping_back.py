"""Stepping back leaves later play standing, dated in a turn that the clock hasn't reached."""

from council.models import Agenda
from megagame.core.kit.audiences import Viewer
from runs.models import Job
from tests.cast import refused
from tests.screens import projected


def play_in_turn_two(game):
    game.ada.gets("Gossip")
    game.next_turn()
    game.press.do("press.publish", headline="Too soon", tags=[game.ceo.seat.team_id])
    game.ada.do("press.tip", outlet=game.press.seat.team, text="Psst")
    game.ada.do("desk.ask", text="May I?")
    game.control.do("desk.reply", request=game.ada.panel("requests")["requests"][0]["id"])
    game.ben.do("trade.cancel", offer=game.ada.offers(game.ben, give_credits=1))
    aim = {"corporation": game.ceo.purse, "technology": game.card("Laser")}
    game.ada.do("recon.scout", card=game.ada.copy("Gossip"), **aim)
    game.ceo.do("job.post", fee=1, description="Sweep up")
    game.ceo.do("facility.build", type=game.facility("Lab").type, name="Annex")
    game.research.do("research.propose", name="Moon Base", description="A base")
    game.control.do("shop.auction", card=game.card("Oracle"), reserve=1)
    change = {"holder": game.ceo.purse, "tracker": "income", "delta": 1, "reason": "Early"}
    game.control.do("upkeep.stage", **change)


def test_every_page_and_printout_opens(game):
    play_in_turn_two(game)
    for _ in range(2):
        game.control.do("clock.step_back")
    game.control.do("clock.finish")
    game.control.do("game.open_books")

    assert "Too soon" in projected(game)
    for player in (game.control, game.ceo, game.security, game.research, game.ada, game.press):
        browser, page = player.browser(), game.system.page_for(player.seat.role)
        viewer = Viewer.at(player.seat)
        names = [each.name for each in page.lookups if viewer.within(each.audience)]
        for path in ("", *(f"print/{name}/" for name in names)):
            assert browser.get(player.url + path).status_code == 200, (player.name, path)


def test_what_was_done_since_is_still_shown_as_of_the_turn_now_being_played(game):
    play_in_turn_two(game)
    game.control.do("clock.step_back")

    (turn,) = game.control.panel("debrief")["turns"]
    assert [each["text"] for each in turn["headlines"]] == ["Too soon"]
    assert "Annex" in turn["events"][0]
    assert [each["state"] for each in game.ben.panel("offers")["offers"]] == ["declined"]
    assert len(game.ada.panel("requests")["requests"]) == 1
    assert "Early" in [each["reason"] for each in game.control.panel("sheet")["lines"]]
    with refused("already up"):
        game.ceo.do("job.renew", job=Job.objects.get())


def test_an_item_tabled_for_the_next_turn_is_not_voted_on_unseen_in_this_one(game):
    game.next_turn()
    game.ada.do("council.draft", title="Holidays", resolutions=["Yes", "No"])
    item = game.agenda("Holidays")
    game.control.do("council.review", item=item)
    game.ada.do("council.submit", item=item)
    game.control.do("council.rule", item=item, ruling="urgent")
    for _ in range(2):
        game.control.do("clock.step_back")

    with refused("on the agenda of turn 2"):
        game.ceo.do("council.open", item=item)
    game.next_turn()
    assert Agenda.objects.get(pk=item.pk).state == "tabled"
