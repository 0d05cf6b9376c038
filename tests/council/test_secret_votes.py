"""A secret vote waits a minute for its Chair, tied or not."""

import pytest

from tests.cast import refused
from tests.council.test_voting import laws, seen_by

CLEAR, TIED = [6, 0, 0], [5, 0, 0]
either = pytest.mark.parametrize("ballot", [CLEAR, TIED], ids=["clear", "tied"])


def vote(game, chairs, rivals=(0, 5, 0)):
    """The Minister has a vote and doesn't use it, so the vote stays open."""
    tax = game.table("Tax")
    game.control.do("council.seat", seat=game.minister, weight=1)
    game.until("action")
    game.ceo.do("council.open", item=tax, secret=True)
    game.rival_ceo.do("council.split", item=tax, shares=list(rivals))
    if chairs:
        game.ceo.do("council.split", item=tax, shares=chairs)
    return tax


@either
@pytest.mark.parametrize("closed_by", ["the bell", "Control"])
def test_it_is_announced_a_minute_after_it_closes(game, ballot, closed_by):
    tax = vote(game, ballot)
    game.advance() if closed_by == "the bell" else game.control.do("council.close", item=tax)
    game.wait(59)
    assert (laws(game.ada), seen_by(game.ada)["announced"]["remaining_ms"]) == ([], 1000)

    game.wait(1)
    assert laws(game.ada) == ["Nobody"]
    assert game.log[0].summary == "The Council decided “Tax”: Nobody"


def test_the_chair_breaks_a_tie_within_the_minute(game):
    tax = vote(game, TIED)
    game.advance()
    game.wait(30)
    game.ceo.do("council.announce", item=tax, resolution=2)
    game.wait(60)
    assert laws(game.ada) == ["Acme"]


@pytest.mark.parametrize(
    ("chairs", "rivals", "possible"),
    [
        ([1, 0, 4], [3, 0, 0], {"Everyone"}),
        ([2, 2, 0], [0, 0, 2], {"Nobody", "Acme"}),
        ([1, 0, 0], [0, 2, 2], {"Acme", "Everyone"}),
        (None, [2, 0, 2], {"Nobody", "Everyone"}),
    ],
)
def test_an_unbroken_tie_goes_to_the_chairs_ballot_or_else_by_lot(game, chairs, rivals, possible):
    vote(game, chairs, rivals)
    game.advance()
    won = set()
    for lots in ((1, 2, 3), (3, 2, 1)):
        with game.roll_for(*lots):
            game.wait(60)
        won |= {*laws(game.ada)}
        game.undo(game.log[0])
    assert won == possible


def test_a_pause_stops_the_minute(game):
    vote(game, CLEAR)
    game.advance()
    game.control.do("clock.pause")
    game.wait(90)
    assert laws(game.ada) == []


@either
def test_the_sheet_waits_for_it_so_that_the_law_counts_this_turn(game, ballot):
    vote(game, ballot)
    game.advance()
    with refused("secret vote on “Tax” is announced within 60 seconds"):
        game.control.do("upkeep.commit", turn=1)
    game.wait(60)
    game.control.do("upkeep.commit", turn=1)
    assert game.number("Procatorion", "stability") == 5


@either
def test_ending_team_time_early_announces_it_in_time_for_the_sheet(game, ballot):
    vote(game, ballot)
    game.next_turn()
    assert (laws(game.ada), game.number("Procatorion", "stability")) == (["Nobody"], 5)


@either
@pytest.mark.parametrize("phase", ["action", "team_time"])
def test_finishing_the_game_announces_it(game, ballot, phase):
    vote(game, ballot)
    game.until(phase)
    game.control.do("clock.finish")
    game.wait(1)
    assert laws(game.ada) == ["Nobody"]


@either
def test_stepping_back_reopens_it_and_the_next_bell_gives_a_whole_minute(game, ballot):
    vote(game, ballot)
    game.advance()
    game.wait(60)
    game.control.do("clock.step_back")
    assert (seen_by(game.ada)["state"], game.control.panel("sheet")["lines"]) == ("voting", [])

    game.advance()
    game.wait(59)
    assert laws(game.ada) == []
    game.wait(1)
    assert laws(game.ada) == ["Nobody"]


def test_an_undone_announcement_gives_the_chair_another_minute(game):
    tax = vote(game, TIED)
    game.advance()
    game.wait(70)
    game.undo(game.log[0])
    game.wait(59)
    game.ceo.do("council.announce", item=tax, resolution=2)
    assert laws(game.ada) == ["Acme"]
