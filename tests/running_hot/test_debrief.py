"""Paper and back, and the end of the day."""

import io

import pytest
from openpyxl import load_workbook

from megagame.core.kit.errors import Malformed
from tests.cast import refused


def test_paper_has_a_page_for_each_team_with_only_its_own_things(game):
    game.defend("Guard", budget=4)
    game.ada.gets("Crowbar")
    pages = {page["team"]: str(page) for page in game.control.panel("paper")["pages"]}
    assert [team for team in pages if "Crowbar" in pages[team]] == ["Cats"]
    assert [team for team in pages if "Laser" in pages[team]] == ["Acme"]
    assert "Brawn (2)" in game.control.browser().get(f"{game.control.url}print/paper/").text


def test_keyed_in_results_keep_what_players_have_done_since(game):
    ada, acme = game.ada.purse.pk, game.ceo.purse.pk
    game.ceo.do("credits.pay", to=game.ada.purse, amount=1)
    game.control.do("tracker.key_in", cells=[f"{ada}:credits:5=12", f"{acme}:income:9=7"])
    assert (game.ada["credits"], game.ceo["income"]) == (13, 7)

    with pytest.raises(Malformed, match="has no decimals"):
        game.control.do("tracker.key_in", cells=[f"{ada}:credits:13=20", f"{ada}:tags:0=1.5"])
    assert game.ada["credits"] == 13


def test_the_debrief_is_everyones_once_the_books_are_open(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.break_in()
    game.press.do("press.publish", headline="Lab raided")
    game.adjust("Acme", "income", 2)
    game.next_turn()
    game.undo(game.adjust("Acme", "income", 50))
    game.adjust("Acme", "income", -4)
    with refused("Finish the game first"):
        game.control.do("game.open_books")
    game.control.do("clock.finish")
    assert game.cy.panel("debrief") == {}

    game.control.do("game.open_books")
    debrief = game.cy.panel("debrief")
    assert debrief["charts"][0]["series"][0]["values"] == [9, 11, 7]
    first = debrief["turns"][0]
    assert [each["text"] for each in first["headlines"]] == ["Lab raided"]
    assert {each["text"] for each in first["runs"][0]["story"]} == {*game.story}
    assert "Lab raided" in game.cy.browser().get(f"{game.cy.url}read/debrief/").text


def test_the_ledger_exports_with_players_words_as_text(game):
    game.control.do("tracker.adjust", holder=game.ada.purse, tracker="tags", delta=2, reason="=1+1")
    answer = game.control.browser().get(f"{game.control.url}ledger/")
    *_, last = load_workbook(io.BytesIO(b"".join(answer.streaming_content))).active
    assert [cell.value for cell in last][4:10] == ["Ada", "tags", 0, 2, 2, "=1+1"]
    assert last[9].data_type == "s"
