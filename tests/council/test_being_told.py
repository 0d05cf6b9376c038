"""Who hears what becomes of an agenda, and whom the Council waits for."""

from council.models import Amendment
from tests.running_hot.told import follow, heard, waited_on

MEMBERS, CONTROLS = {"Ceo", "Rival Ceo"}, {"Control", "Deputy"}


def draft(game, title="Holidays"):
    game.until("setup")
    game.ada.do("council.draft", title=title, resolutions=["More", "Fewer"])
    return game.agenda(title)


def submit(game):
    item = draft(game)
    game.control.do("council.review", item=item)
    game.ada.do("council.submit", item=item)
    return item


def test_the_chair_is_waited_on_to_choose_and_hears_if_the_bell_does(game):
    game.until("setup")
    assert heard(game, "You chair") == waited_on(game, "Choose the Council’s agenda") == {"Ceo"}
    game.until("action")
    assert (heard(game, "will vote on"), waited_on(game, "Choose the")) == (MEMBERS, set())


def test_a_custom_agenda_always_waits_on_someone_who_knows(game):
    item = draft(game)
    assert waited_on(game, "Holidays") == CONTROLS
    game.control.do("council.review", item=item, agree=False, remarks="Vague.")
    assert heard(game, "sent back your agenda “Holidays”. Vague.") == {"Ada"}

    game.ada.do("council.draft", item=item, title="Holidays", resolutions=["Ten", "None"])
    game.control.do("council.review", item=item)
    assert heard(game, "agreed to your agenda") == waited_on(game, "Holidays") == {"Ada"}
    game.ada.do("council.submit", item=item)
    assert waited_on(game, "Holidays") == {"Ceo"}
    game.ceo.do("council.rule", item=item, ruling="rejected")
    assert (heard(game, "Holidays"), waited_on(game, "Holidays")) == ({"Ada"}, set())
    assert heard(game, "rejected") == {"Ada"}


def test_the_author_follows_it_from_being_held_over_to_the_vote(game):
    item = submit(game)
    game.ceo.do("council.rule", item=item, ruling="important")
    assert heard(game, "is held over") == {"Ada", "Rival Ceo"}
    game.next_turn()
    game.rival_ceo.do("council.promote", item=item)
    assert heard(game, "was promoted") == {"Ada", "Ceo"}

    game.until("action")
    game.rival_ceo.do("council.open", item=item)
    for player in (game.ceo, game.rival_ceo):
        player.do("council.vote", item=item, resolution=2)
    game.next_turn()
    assert heard(game, "decided “Holidays”: Fewer") == {"Ada", "Ceo"}
    assert follow(game.ada)["items"][0]["resolutions"][1]["won"]


def test_an_agenda_that_is_not_yet_public_cannot_be_looked_up(game):
    assert game.ben.panel("one_agenda", item=submit(game)) == {"items": []}


def test_the_chair_hears_of_a_withdrawal(game):
    game.ada.do("council.withdraw", item=submit(game))
    assert heard(game, "Ada withdrew") == {"Ceo"}


def test_the_chair_hears_what_becomes_of_each_amendment(game):
    tax = game.table("Tax")
    for number in (1, 2, 3):
        game.ceo.do("council.amend", item=tax, resolution=number, text=f"Wording {number}")
    assert waited_on(game, "Sign off") == CONTROLS
    signed, turned_down, _ = Amendment.objects.all()
    game.control.do("council.sign_off", amendment=signed)
    game.control.do("council.sign_off", amendment=turned_down, allow=False)
    game.until("team_time")
    assert heard(game, "Change “Nobody” to “Wording 1”") == MEMBERS
    assert heard(game, "Wording 2") == heard(game, "lapsed, unsigned") == {"Ceo"}
    assert waited_on(game, "Sign off") == set()


def test_a_vote_waits_on_the_chair_then_each_voter_then_the_chair(game):
    tax = game.table("Tax")
    game.until("action")
    assert waited_on(game, "Open the vote") == {"Ceo"}
    game.ceo.do("council.open", item=tax)
    assert waited_on(game, "Tax") == MEMBERS
    game.ceo.do("council.split", item=tax, shares=[5, 0, 0])
    assert waited_on(game, "Tax") == {"Rival Ceo"}
    game.rival_ceo.do("council.vote", item=tax, resolution=2)
    assert waited_on(game, "Announce") == {"Ceo"}
    game.ceo.do("council.announce", item=tax, resolution=1)
    assert waited_on(game, "Tax") == set()


def test_members_hear_what_control_does_to_their_seats(game):
    game.until("setup")
    game.control.do("council.seat", seat=game.minister, weight=2)
    game.control.do("council.appoint", seat=game.minister)
    game.control.do("council.mark", seat=game.ceo)
    game.control.do("council.unseat", seat=game.rival_ceo)
    assert heard(game, "with 2 votes") == waited_on(game, "Choose the") == {"Minister"}
    assert heard(game, "takes the Chair") == {*MEMBERS, "Minister"}
    assert (heard(game, "Votes −1"), heard(game, "no longer")) == ({"Ceo"}, {"Rival Ceo"})


def test_members_hear_of_the_recess(game):
    game.until("setup")
    game.wait(299)
    assert heard(game, "recess") == set()
    game.wait(1)
    assert heard(game, "The Council went into recess") == MEMBERS


def test_members_hear_of_a_new_rotation_even_if_it_leaves_them_out(game):
    game.control.do("council.set_rotation", order=[game.rival_ceo.pk])
    assert heard(game, "The Chair rotates: Rival Ceo.") == MEMBERS
