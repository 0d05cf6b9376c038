import pytest

from megagame.core.kit.errors import Forbidden
from tests.cast import refused


@pytest.fixture
def tax(game):
    """An open vote, chaired by Acme's CEO, who has 6 votes to Rival's 5."""
    item = game.table("Tax")
    game.until("action")
    game.ceo.do("council.open", item=item)
    return item


def seen_by(player):
    return player.panel("gallery")["items"][0]


def laws(player):
    listed = player.panel("laws")["laws"]
    return [each["text"] for law in listed for each in law["resolutions"] if each["won"]]


def test_the_highest_total_wins_and_political_will_is_not_spent(game, tax):
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    assert [voter["voted"] for voter in seen_by(game.ada)["voters"]] == [False, True]

    game.ceo.do("council.vote", item=tax, resolution=3)
    result = seen_by(game.ada)["resolutions"]
    assert [(each["total"], [b["name"] for b in each["backers"]]) for each in result] == [
        *((0, []), (5, ["Rival Ceo"]), (6, ["Ceo"]))
    ]
    assert (laws(game.ada), game.ceo["political_will"]) == (["Everyone"], 6)


def test_a_ballot_can_be_split_but_not_above_its_weight(game, tax):
    with refused("That comes to 7, and you have 6"):
        game.ceo.do("council.split", item=tax, shares=[4, 3, 0])
    game.ceo.do("council.split", item=tax, shares=[4, 2, 0])
    game.rival_ceo.do("council.split", item=tax, shares=[0, 3, 1])
    assert laws(game.ada) == ["Acme"]


def test_weights_are_fixed_when_the_vote_opens(game, tax):
    game.adjust("Rival", "political_will", 10)
    game.control.do("council.seat", seat=game.minister, weight=9)
    with refused("no votes to cast"):
        game.minister.do("council.vote", item=tax, resolution=2)
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    game.ceo.do("council.vote", item=tax, resolution=1)
    assert laws(game.ada) == ["Nobody"]


def test_control_seats_a_non_ceo_with_a_weight_of_their_own(game):
    tax = game.table("Tax")
    with pytest.raises(Forbidden):
        game.ada.do("council.vote", item=tax, resolution=2)
    game.control.do("council.seat", seat=game.ada, weight=2)
    game.until("action")
    game.ceo.do("council.open", item=tax)
    for player, resolution in ((game.ceo, 1), (game.rival_ceo, 2), (game.ada, 2)):
        player.do("council.vote", item=tax, resolution=resolution)
    assert laws(game.ada) == ["Acme"]


def test_an_early_a_second_and_a_late_ballot_are_refused(game, tax):
    game.control.do("council.force", card=game.card("Curfew"))
    with refused("has not opened"):
        game.ceo.do("council.vote", item=game.agenda("Curfew"), resolution=1)
    game.ceo.do("council.vote", item=tax, resolution=1)
    with refused("already voted"):
        game.ceo.do("council.vote", item=tax, resolution=2)
    game.advance()
    with refused("has closed"):
        game.rival_ceo.do("council.vote", item=tax, resolution=2)


def test_a_vote_is_made_secret_only_before_any_ballot(game, tax):
    with refused("That is for the Chair"):
        game.rival_ceo.do("council.make_secret", item=tax)
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    with refused("A ballot is already in"):
        game.ceo.do("council.make_secret", item=tax)


def test_a_secret_votes_numbers_stay_with_its_own_chair_and_out_of_the_log(game, tax):
    made_secret = game.ceo.do("council.make_secret", item=tax)
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    with refused("together with .*Rival Ceo voted"):
        game.undo(made_secret)
    game.control.do("council.appoint", seat=game.rival_ceo)
    game.ceo.do("council.vote", item=tax, resolution=3)

    assert "total" not in str(game.rival_ceo.panel("council"))
    assert [each["total"] for each in game.ceo.panel("council")["items"][0]["resolutions"]] == [
        0,
        5,
        6,
    ]
    assert game.log[2].summary == "Rival Ceo voted on “Tax”: in secret."
    with refused("among the resolutions with the most votes"):
        game.ceo.do("council.announce", item=tax, resolution=2)

    game.wait(60)
    assert laws(game.press) == ["Everyone"]


def test_a_tie_waits_for_the_chair_even_past_the_bell(game, tax):
    game.ceo.do("council.split", item=tax, shares=[5, 0, 1])
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    game.next_turn()
    assert laws(game.ada) == []
    with refused("That is for Ceo"):
        game.rival_ceo.do("council.announce", item=tax, resolution=2)
    with refused("among the resolutions with the most votes"):
        game.ceo.do("council.announce", item=tax, resolution=3)

    game.ceo.do("council.announce", item=tax, resolution=2)
    assert laws(game.ada) == ["Acme"]


def test_the_bell_forces_a_decision(game, tax):
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    game.wait(900)
    assert laws(game.ada) == ["Acme"]


def test_a_chair_cannot_bury_an_item_or_snatch_a_vote(game):
    tax = game.table("Tax")
    game.until("action")
    game.wait(13 * 60)
    game.ceo.do("council.vote", item=tax, resolution=1)
    with refused("60 more seconds to vote"):
        game.ceo.do("council.close", item=tax)

    game.wait(60)
    game.ceo.do("council.close", item=tax)
    assert laws(game.ada) == ["Nobody"]


def test_a_vote_does_not_wait_for_someone_marked_absent(game, tax):
    game.ceo.do("council.vote", item=tax, resolution=1)
    game.control.do("council.mark", seat=game.rival_ceo)
    assert laws(game.ada) == ["Nobody"]


def test_a_ballot_is_not_undone_from_under_its_result(game, tax):
    first = game.ceo.do("council.vote", item=tax, resolution=1)
    last = game.rival_ceo.do("council.vote", item=tax, resolution=2)
    with refused("together with .*The Council decided"):
        game.undo(first)
    game.undo(last)
    game.undo(first)
    assert game.control.panel("sheet")["lines"] == game.control.panel("to_do")["to_dos"] == []


def test_a_law_is_staged_for_team_time_and_goes_to_controls_desks(game, tax):
    for player in (game.ceo, game.rival_ceo):
        player.do("council.vote", item=tax, resolution=2)
    (to_do,) = game.deputy.panel("to_do")["to_dos"]
    assert (to_do["source"], to_do["text"], game.ceo["income"]) == ("Law: Tax", "Acme", 9)

    game.next_turn()
    assert (game.ceo["income"], game.number("Procatorion", "civil_unrest")) == (7, 3)


def test_a_law_can_change_a_house_rule(game):
    curfew = game.table("Curfew")
    game.until("action")
    game.ceo.do("council.open", item=curfew)
    game.ceo.do("council.vote", item=curfew, resolution=1)
    game.next_turn()

    (line,) = game.ada.panel("team_statement")["lines"]
    assert (line["before"], line["after"]) == (60, 30)
    game.until("action")
    assert game.control.panel("run_board")["muster"]["remaining_ms"] == 30_000
