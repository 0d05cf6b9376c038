"""What an undo does when play has gone on. That each command undoes is tested for all at once."""

from facilities.models import FacilityType
from megagame.core.models import Announcement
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
    with refused("depends on it"):
        game.undo(wound)


def test_a_refusal_names_what_must_be_undone_first(game):
    game.rival_security.do("shop.buy", card=game.card("Camera"))
    bought = game.log[0]
    installed = game.rival_security.do(
        "facility.install", facility=game.facility("Tower"), card=game.card("Camera")
    )
    game.adjust(game.ada, "credits", 1)
    with refused(f"together with #{game.log.get(pk=installed).number}: "):
        game.undo(bought)

    game.undo(bought, together=1)
    assert game.ada["credits"] == 6
    assert game.rival_security["credits"] == 20


def test_a_move_is_not_undone_from_under_a_later_one(game):
    game.defend("Guard")
    game.raid(game.ada)
    roll = game.lose()
    game.ada.move("take")
    with refused(f"together with #{game.log[0].number}: Ada’s group at Lab: Ada takes 1 Wound"):
        game.undo(roll)


def test_no_undo_leaves_a_stack_overfull(game):
    opened = game.control.do(
        "facility.found",
        type=FacilityType.objects.get(name="Security"),
        name="Keep",
        owner=game.holder("Acme"),
    )
    game.defend("Guard", "Camera", "Door", "Lift", "Tar")
    with refused("together with .*Installed"):
        game.undo(opened)


def test_no_undo_leaves_a_dangling_link(game):
    opened = game.control.do("facility.found", type=game.facility("Lab").type, name="Crypt")
    game.group(game.ada, at="Crypt")
    with refused("together with #.*declared for Crypt"):
        game.undo(opened)


def test_undoing_the_bell_brings_a_failed_run_back_and_holds_the_clock(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.wait(900)
    game.undo(game.log.filter(command="clock.advance")[0], together=1)
    game.wait(5)

    assert (game.clock.phase, game.clock.hold, game.run.status) == ("action", True, "running")


def test_setting_up_cannot_be_undone(game):
    with refused("isn't something that can be undone"):
        game.undo(game.log[0])


def told(player):
    return " ".join(Announcement.objects.filter(to=player.name).values_list("text", flat=True))


def test_control_reads_what_an_undo_will_do_and_it_is_whole(game):
    game.ben.gets("Crowbar", equip=True)
    game.adjust(game.ben, "wounds", 2)
    game.defend("Guard", "Door")
    game.raid(game.ben, game.ada)
    game.lose()
    downed = game.ben.move("take", answer=game.ben.pk)
    before = game.snapshot()

    effects = game.control.panel("undoing", entry=downed)["effects"]
    assert game.snapshot() == before
    assert {"Ben gets Crowbar back.", "Ben is the Run Leader again."} <= {*effects}
    assert "Ben is back in the run." in effects

    game.undo(downed)
    assert (game.ben["wounds"], game.run.leader) == (2, game.ben.seat)
    assert game.ben.cards == ["equipped Crowbar"]
    assert "Ben gets Crowbar back" in told(game.ben)
    assert "Acme no longer has Crowbar" in told(game.security)
    assert "Crowbar" not in told(game.ada)
    assert told(game.cy) == ""


def test_control_is_warned_of_what_has_been_seen(game):
    game.defend("Guard", "Door")
    game.raid(game.ada)
    game.win()
    on = game.ada.move("press_on")
    assert "Door" in " ".join(game.control.panel("undoing", entry=on)["secrets"])


def test_a_roll_repeats_unless_control_orders_a_reroll(game):
    game.adjust(game.ada, "brawn", 12)
    game.defend("Guard")
    game.raid(game.ada)

    def roll(**undoing):
        entry = game.ada.move("roll")
        faces = [event.dice for event in game.run.events.all() if event.dice]
        game.undo(entry, **undoing)
        return faces

    first, second, third = roll(), roll(reroll=True), roll()
    assert first == second != third


def test_stepping_back_revives_the_runs_that_the_bell_failed(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.advance()
    game.ceo.do("credits.pay", to=game.ben.purse, amount=2)
    game.control.do("upkeep.commit", turn=1)
    assert game.run.status == "over"

    game.control.do("clock.step_back")
    assert (game.clock.phase, game.run.status) == ("action", "running")
    assert (game.ceo["credits"], game.ben["credits"]) == (28, 7)
    game.next_turn()
    assert game.ceo["credits"] == 28 + 9


def test_a_rewind_puts_everything_back_but_a_reissued_link_and_can_be_undone(game):
    game.defend("Guard")
    game.until("action")
    point, then = game.log.exclude(opened="")[0], game.snapshot()
    game.raid(game.ada)
    game.break_in()
    game.ada.move("take_credits")
    game.undo(game.adjust(game.ben, "tags", 2))
    old_link = game.ada.api()
    game.control.do("seat.reissue", seat=game.ada)
    game.next_turn()
    game.wait(30)
    now = game.snapshot()

    rewind = game.control.do("journal.rewind", to=point)
    assert game.clock.status == "paused"
    assert game.control.panel("clock")["remaining_ms"] == 900_000
    resumed = game.control.do("clock.resume")
    assert game.snapshot() == then
    assert old_link.get("/api/v1/state/").status_code == 401

    game.undo(resumed)
    game.undo(rewind)
    assert game.snapshot() == now
