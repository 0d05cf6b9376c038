import pytest

from megagame.core.server.tasks import act_on_due
from megagame.parts.upkeep.models import Item
from tests.cast import refused


def stage(game, holder, tracker, delta):
    change = {"holder": game.holder(holder), "tracker": tracker, "delta": delta}
    return game.control.do("upkeep.stage", reason="News", **change)


def lines(panel):
    return [(n["name"], n["label"], n["before"], n["after"]) for n in panel["lines"]]


def test_the_sheet_shows_before_and_after_and_changes_nothing_until_committed(game):
    game.adjust(game.fay, "wounds", 2)
    game.adjust(game.fay, "tags", 1)
    stage(game, "Acme", "income", 2)
    game.until("team_time")
    assert lines(game.control.panel("sheet")) == [
        ("Fay", "Wounds", 2, 1),
        ("Acme", "Income", 9, 11),
        ("Acme", "Credits", 30, 41),
        ("Rival", "Credits", 20, 27),
    ]
    assert (game.ceo["income"], game.ceo["credits"]) == (9, 30)

    game.control.do("upkeep.commit", turn=1)
    assert (game.ceo["income"], game.ceo["credits"]) == (11, 41)
    assert (game.fay["wounds"], game.fay["tags"]) == (1, 1)


def test_each_team_gets_its_own_statement(game):
    stage(game, "Procatorion", "stability", -1)
    game.next_turn()
    city = ("Procatorion", "Stability", 6, 5)
    assert lines(game.research.panel("team_statement")) == [city, ("Acme", "Credits", 30, 39)]
    assert lines(game.ada.panel("team_statement")) == [city]


def test_control_edits_the_sheet_in_team_time(game):
    game.until("team_time")
    game.control.do("upkeep.strike", item=Item.objects.get(holder__name="Rival"))
    stage(game, "Acme", "credits", -4)
    game.control.do("upkeep.commit", turn=1)
    assert (game.ceo["credits"], game.rival_ceo["credits"]) == (35, 20)


def test_the_celery_task_prepares_the_sheet_once_however_often_it_runs(game):
    game.until("action")
    game.time.now += 900_000
    assert act_on_due.delay().get()[-2:] == ["clock.advance", "upkeep.prepare"]
    assert act_on_due.delay().get() == []


@pytest.mark.parametrize("taps", [0, 1, 2])
def test_income_is_paid_exactly_once(game, taps):
    game.until("team_time")
    if taps:
        game.control.do("upkeep.commit", turn=1)
    if taps == 2:
        with refused("already been committed"):
            game.deputy.do("upkeep.commit", turn=1)
    game.wait(300)
    assert (game.clock.turn, game.ceo["credits"]) == (2, 39)


def test_ending_team_time_at_once_still_pays(game):
    game.until("action")
    for phase in ("action", "team_time"):
        game.control.do("clock.advance", turn=1, phase=phase)
    assert game.ceo["credits"] == 39


def test_a_sheet_cannot_be_committed_early(game):
    game.until("action")
    with refused("prepared when its Team Time begins"):
        game.control.do("upkeep.commit", turn=1)


def test_what_is_staged_after_the_commit_waits_for_the_next_turn(game):
    game.until("team_time")
    game.control.do("upkeep.commit", turn=1)
    stage(game, "Acme", "income", 1)
    game.advance()
    assert game.ceo["income"] == 9
    game.next_turn()
    assert game.ceo["income"] == 10


def test_an_undone_commit_is_made_again_as_team_time_ends(game):
    game.until("team_time")
    game.undo(game.control.do("upkeep.commit", turn=1))
    assert game.ceo["credits"] == 30
    game.advance()
    assert game.ceo["credits"] == 39


def reopen_turn_one(game):
    game.until("team_time")
    commit = game.control.do("upkeep.commit", turn=1)
    game.advance()
    game.undo(commit)


def test_a_bell_pays_just_what_the_sheet_shows_after_an_undone_commit(game):
    reopen_turn_one(game)
    game.until("team_time")
    shown = game.control.panel("sheet")
    assert [line for line in lines(shown) if line[0] == "Acme"] == [
        ("Acme", "Credits", 30, 39),
        ("Acme", "Credits", 39, 48),
    ]
    assert [(each["turn"], each["reopened"]) for each in shown["sheets"]] == [(1, True), (2, False)]
    with refused("Commit turn 1’s sheet first"):
        game.control.do("upkeep.commit", turn=2)

    game.advance()
    assert game.ceo["credits"] == 48


def test_a_reopened_sheet_is_corrected_and_committed_without_this_turns_laws(game):
    tax = game.table("Tax")
    reopen_turn_one(game)
    game.ceo.do("council.announce", item=tax, resolution=1)
    stage(game, "Acme", "income", 1)
    game.control.do("upkeep.commit", turn=1)
    assert (game.ceo["credits"], game.number("Procatorion", "stability")) == (40, 6)
    assert lines(game.control.panel("sheet")) == [("Procatorion", "Stability", 6, 5)]


def test_a_line_of_a_sheet_reopened_turns_later_can_be_struck(game):
    reopen_turn_one(game)
    first = game.control.do("upkeep.commit", turn=1)
    game.next_turn()
    game.undo(first)
    game.control.do("upkeep.strike", item=Item.objects.get(holder__name="Acme", turn=1))
    game.control.do("upkeep.commit", turn=1)
    assert game.ceo["credits"] == 39


def test_a_change_meant_for_a_sheet_that_has_just_been_committed_is_refused(game):
    game.until("team_time")
    number = {"holder": game.holder("Acme"), "tracker": "income"}
    form = game.control.panel("history", stage="1", **number)
    game.deputy.do("upkeep.commit", turn=1)
    with refused("Turn 1’s sheet has been committed. Change it now, or stage it for turn 2"):
        game.control.do("upkeep.stage", turn=form["turn"], delta=1, reason="News", **number)


def test_the_dialog_asks_before_staging_for_the_next_turn_just_after_a_commit(game):
    def form():
        seen = game.control.panel("history", stage="1", holder=game.ceo.purse, tracker="income")
        return seen["turn"], seen["missed"]

    game.until("team_time")
    assert form() == (1, None)
    game.control.do("upkeep.commit", turn=1)
    assert form() == (2, 1)
    game.advance()
    assert form() == (2, 1)
    game.wait(60)
    assert form() == (2, None)


def test_control_is_told_when_a_late_law_misses_its_sheet(game):
    tax = game.table("Tax")
    game.until("team_time")
    assert [each["title"] for each in game.control.panel("sheet")["undecided"]] == ["Tax"]
    game.control.do("upkeep.commit", turn=1)
    game.ceo.do("council.announce", item=tax, resolution=1)
    said = [each["text"] for each in game.control.panel("to_do")["to_dos"]]
    assert "It missed turn 1’s sheet, so this is on turn 2’s: Stability −1" in said


def test_a_line_is_not_put_back_on_a_sheet_committed_since(game):
    game.until("team_time")
    undoing = game.undo(stage(game, "Acme", "income", 1))
    game.control.do("upkeep.commit", turn=1)
    with refused("Later play depends on it"):
        game.undo(undoing)
