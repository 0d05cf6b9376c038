import pytest

from council.models import Amendment
from megagame.core.kit.errors import Malformed
from megagame.core.packs import games
from megagame.decks.sheet import BadPack
from tests import pack
from tests.cast import refused


def titles(player, pile="items"):
    return [item["title"] for item in player.panel("council").get(pile, [])]


def chair(game):
    return game.ada.panel("gallery")["chair"]


def propose(game, title="Holidays", author=None):
    author = author or game.ada
    author.do("council.draft", title=title, resolutions=["More", "Fewer"])
    game.control.do("council.review", item=game.agenda(title))
    author.do("council.submit", item=game.agenda(title))
    return game.agenda(title)


def amend(game, item, **change):
    game.ceo.do("council.amend", item=item, **change)
    return Amendment.objects.last()


def resolutions(game, title):
    return [(each["text"], each["effects"]) for each in game.agenda(title).resolutions]


@pytest.fixture
def game(game):
    game.until("setup")
    return game


def test_the_chair_is_dealt_three_cards_and_keeps_two(game):
    first, *kept = game.ceo.panel("council")["dealt"]
    assert (len(kept), titles(game.rival_ceo, "dealt")) == (2, [])
    with pytest.raises(Malformed):
        game.rival_ceo.do("council.discard", item=first["id"])

    game.ceo.do("council.discard", item=first["id"])
    assert titles(game.rival_ceo) == [item["title"] for item in kept]


def test_a_chair_who_does_not_choose_holds_nothing_up(game):
    dealt = titles(game.ceo, "dealt")
    game.until("action")
    assert titles(game.rival_ceo) == dealt[:2]


def test_discards_come_round_again_but_what_was_voted_on_does_not(game):
    voted = []
    for _ in range(4):
        game.until("action")
        voted += [
            item["title"]
            for item in game.ada.panel("gallery")["items"]
            if item["state"] == "tabled"
        ]
        game.next_turn()
    assert len(voted) == len(set(voted)) == 7


def test_the_chair_rotates_in_the_order_that_control_sets(game):
    game.control.do("council.seat", seat=game.minister, weight=1)
    game.control.do(
        "council.set_rotation", order=[game.ceo.pk, game.minister.pk, game.rival_ceo.pk]
    )
    chairs = []
    for _ in range(4):
        chairs.append(chair(game))
        game.next_turn()
    assert chairs == ["Ceo", "Minister", "Rival Ceo", "Ceo"]


def test_the_recess_comes_after_five_minutes_of_game_time(game):
    game.wait(100)
    game.control.do("clock.pause")
    game.wait(500)
    game.control.do("clock.resume")
    assert game.ceo.panel("council")["recess"]["remaining_ms"] == 200_000

    game.wait(200)
    assert "In recess" in game.ada.browser().get(f"/projector/{game.id}/").text


def test_a_custom_agenda_needs_both_control_and_its_author_to_agree(game):
    game.ada.do("council.draft", title="Holidays", resolutions=["More", "Fewer"])
    item = game.agenda("Holidays")
    with refused("Control must agree"):
        game.ada.do("council.submit", item=item)
    game.control.do("council.review", item=item, agree=False, remarks="Be specific.")
    with refused("Control must agree"):
        game.ada.do("council.submit", item=item)

    game.ada.do("council.draft", item=item, title="Holidays", resolutions=["Ten days", "None"])
    with refused("changed just before your tap"):
        game.control.do("council.review", item=item, revision=item.revision)
    game.control.do("council.review", item=item, remarks="Westminster will notice.")
    assert titles(game.ceo, "submitted") == []

    game.ada.do("council.submit", item=item)
    assert game.ceo.panel("council")["submitted"][0]["remarks"] == "Westminster will notice."


def test_changing_an_agreed_agenda_sends_it_back_to_control(game):
    game.ada.do("council.draft", title="Holidays", resolutions=["More", "Fewer"])
    game.control.do("council.review", item=game.agenda("Holidays"))
    game.ada.do(
        "council.draft", item=game.agenda("Holidays"), title="Coup", resolutions=["Now", "Later"]
    )
    with refused("Control must agree"):
        game.ada.do("council.submit", item=game.agenda("Coup"))


@pytest.mark.parametrize("number", [1, 6])
def test_a_custom_agenda_has_two_to_five_resolutions(game, number):
    with refused("2 to 5 resolutions"):
        game.ada.do("council.draft", title="Holidays", resolutions=["Yes"] * number)


def test_at_most_five_items_are_voted_on_counting_the_two_yet_to_be_kept(game):
    for title in ("One", "Two", "Three"):
        game.ceo.do("council.rule", item=propose(game, title), ruling="urgent")
    with refused("at most 5 items"):
        game.ceo.do("council.rule", item=propose(game, "Four"), ruling="urgent")

    game.until("action")
    assert len(titles(game.ceo)) == 5
    with refused("at most 5 items"):
        game.control.do("council.force", card=game.control.panel("council_desk")["deck"][0]["id"])


def test_one_held_over_item_is_promoted_in_a_later_turn(game):
    one, two = propose(game, "One"), propose(game, "Two")
    for item in (one, two):
        game.ceo.do("council.rule", item=item, ruling="important")
    with refused("from an earlier turn"):
        game.ceo.do("council.promote", item=one)

    game.next_turn()
    game.rival_ceo.do("council.promote", item=one)
    assert "One" in titles(game.ceo)
    with refused("one item a turn"):
        game.rival_ceo.do("council.promote", item=two)


def test_a_rejected_agenda_can_go_to_a_future_chair(game):
    item = propose(game)
    game.ceo.do("council.rule", item=item, ruling="rejected")
    with refused("Try the next one"):
        game.ada.do("council.submit", item=item)

    game.next_turn()
    game.ada.do("council.submit", item=item)
    assert titles(game.rival_ceo, "submitted") == ["Holidays"]


def test_amendments_wait_for_control(game):
    curfew = game.table("Curfew")
    with refused("That is for the Chair"):
        game.rival_ceo.do("council.amend", item=curfew, text="Maybe")
    changes = [
        amend(game, curfew, text="Maybe"),
        amend(game, curfew, resolution=2),
        amend(game, curfew, resolution=1, text="Never"),
    ]
    assert resolutions(game, "Curfew") == [("Yes", "muster_seconds = 30"), ("No", "")]

    for amendment in changes:
        game.control.do("council.sign_off", amendment=amendment)
    assert resolutions(game, "Curfew") == [("Never", ""), ("Maybe", "")]


def test_control_can_let_a_reworded_resolution_keep_its_effects(game):
    amendment = amend(game, game.table("Curfew"), resolution=1, text="Yes, at ten")
    game.control.do("council.sign_off", amendment=amendment, keep_effects=True)
    assert resolutions(game, "Curfew")[0] == ("Yes, at ten", "muster_seconds = 30")


def test_two_amendments_that_together_break_the_limits_are_refused(game):
    tax = game.table("Tax")
    amend(game, tax, resolution=1)
    with refused("this would make 1"):
        amend(game, tax, resolution=2)

    for text in ("Four", "Five", "Six"):
        amend(game, tax, text=text)
    with refused("this would make 6"):
        amend(game, tax, text="Seven")

    removal, *additions = Amendment.objects.all()
    game.control.do("council.sign_off", amendment=removal, allow=False)
    for amendment in additions[:2]:
        game.control.do("council.sign_off", amendment=amendment)
    with refused("this would make 6"):
        game.control.do("council.sign_off", amendment=additions[2])


def test_nothing_is_amended_once_voting_has_opened(game):
    tax = game.table("Tax")
    unsigned = amend(game, tax, text="Rival")
    game.until("action")
    game.ceo.do("council.open", item=tax)
    with refused("has opened"):
        amend(game, tax, text="Cats")
    with refused("has opened"):
        game.control.do("council.sign_off", amendment=unsigned)


def test_absence_costs_political_will_once_for_each_phase(game):
    game.control.do("council.mark", seat=game.rival_ceo)
    with refused("already marked absent"):
        game.deputy.do("council.mark", seat=game.rival_ceo)
    game.until("action")
    game.control.do("council.mark", seat=game.rival_ceo)
    assert game.rival_ceo["political_will"] == 3

    game.control.do("council.mark", seat=game.rival_ceo, absent=False)
    assert game.rival_ceo["political_will"] == 4


@pytest.mark.parametrize(
    ("effects", "message"),
    [
        ("Stabilty -1", "Did you mean “stability”?"),
        ("Income +1", "Say whose Income"),
        ("Wounds +1 for Acme", "Say whose Wounds"),
        ("action_minutes = 0", "goes from 1 to 240"),
        ("Everyone is happy", "isn't an effect"),
    ],
)
def test_a_pack_whose_effects_make_no_sense_is_refused(db, tmp_path, effects, message):
    agendas = f"code,name,resolution_1,effects_1,resolution_2\nA1,Tax,Yes,{effects},No"
    with pytest.raises(BadPack, match=f"row 2, effects_1: .*{message}"):
        games.create(pack=pack.write(tmp_path, agendas=agendas))
