"""What an undo does when play has gone on. That each command undoes is tested for all at once."""

from facilities.models import FacilityType
from tests.cast import refused


def test_a_payment_reverses_by_its_amount_so_later_ones_stand(game):
    mistake = game.ceo.do("credits.pay", to=game.ada.purse, amount=10)
    game.ada.do("credits.pay", to=game.ben.purse, amount=12)
    game.undo(mistake)
    assert [each["credits"] for each in (game.ceo, game.ada, game.ben)] == [30, -7, 17]


def test_an_entry_is_undone_once_and_an_undo_can_be_undone(game):
    fine = game.adjust(game.ada, "credits", -2)
    undo = game.undo(fine)
    with refused("already been undone"):
        game.undo(fine)

    game.undo(undo)
    assert game.ada["credits"] == 3
    game.undo(fine)
    assert game.ada["credits"] == 5


def test_no_undo_takes_a_number_where_it_cannot_go(game):
    wound = game.adjust(game.ada, "wounds", 1)
    game.next_turn()
    with refused("would leave Ada with -1 Wounds"):
        game.undo(wound)


def test_a_refusal_names_what_must_be_undone_first(game):
    game.rival_security.do("shop.buy", card=game.card("Camera"))
    bought = game.log[0]
    installed = game.rival_security.do(
        "facility.install", facility=game.facility("Tower"), card=game.card("Camera")
    )
    with refused("Camera in Tower would belong to someone else"):
        game.undo(bought)

    game.undo(installed)
    game.undo(bought)
    assert game.rival_security["credits"] == 20


def test_a_move_is_not_undone_from_under_a_later_one(game):
    game.defend("Guard")
    game.raid(game.ada)
    roll = game.lose()
    game.ada.move("take")
    with refused(f"First undo #{game.log[0].number}: Ada’s group at Lab: Ada takes 1 Wound"):
        game.undo(roll)


def test_no_undo_leaves_a_stack_overfull(game):
    opened = game.control.do(
        "facility.found",
        type=FacilityType.objects.get(name="Security"),
        name="Keep",
        owner=game.holder("Acme"),
    )
    game.defend("Guard", "Camera", "Door", "Lift", "Tar")
    with refused("Lab would have an overfull stack"):
        game.undo(opened)


def test_no_undo_leaves_a_dangling_link(game):
    opened = game.control.do("facility.found", type=game.facility("Lab").type, name="Crypt")
    game.group(game.ada, at="Crypt")
    with refused("First undo #.*declared for Crypt"):
        game.undo(opened)


def test_undoing_the_bell_brings_a_failed_run_back_and_holds_the_clock(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.wait(900)
    game.control.do("journal.undo", entry=game.log.filter(command="clock.advance")[0])
    game.wait(5)

    assert (game.clock.phase, game.clock.hold, game.run.status) == ("action", True, "running")


def test_setting_up_cannot_be_undone(game):
    with refused("can't be undone"):
        game.undo(game.log[0])
