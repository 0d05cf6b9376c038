"""What an undo does when play has gone on. That each command undoes is tested for all at once."""

import io
from unittest.mock import patch

import pytest
from django.db import connections, transaction
from django.test.utils import CaptureQueriesContext

from facilities.models import FacilityType
from megagame.core.journal import backups
from megagame.core.journal.undo import inverse
from megagame.core.models import Announcement, Seat, recording
from megagame.core.packs import games, sources
from tests.cast import refused
from tests.playing import meanwhile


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


@pytest.mark.parametrize("first", ["play", "an undo", "a restore"])
def test_a_rewind_takes_back_what_happens_while_it_waits_for_the_lock(game, first):
    def others():
        if first == "an undo":
            game.undo(tagged)
        elif first == "a restore":
            backups.restore(backup, replace=True)
        game.ada.do("credits.pay", to=game.ben.purse, amount=1)
        game.control.do("seat.add", name="Zed", role="freelancer")
        nows.append(game.snapshot())

    game.until("action")
    point, then, nows = game.log.exclude(opened="")[0], game.snapshot(), []
    backups.write(backup := io.BytesIO(), [game.scene.game])
    tagged = game.adjust(game.ben, "tags", 2)
    with meanwhile(others):
        rewind = game.control.do("journal.rewind", to=point)
    resumed = game.control.do("clock.resume")
    assert (game.snapshot(), game.faults()) == (then, [])
    game.undo(resumed)
    game.undo(rewind)
    assert [game.snapshot()] == nows


def test_a_late_runner_and_a_new_budget_keep_their_numbers_through_any_rewinding(game):
    game.until("setup")
    before = game.log[0]
    game.control.do("seat.add", name="Zed", role="runner", team=game.ada.seat.team, brawn=4)
    kind, acme = game.facility("Lab").type, game.holder("Acme")
    game.control.do("facility.found", type=kind, name="Annex", owner=acme)
    game.security.do("facility.budget", facility=game.facility("Annex"), amount=3)
    after = game.advance()

    game.undo(game.control.do("journal.rewind", to=before))
    game.control.do("journal.rewind", to=after)
    assert (game.number("Zed", "brawn"), game.number("Zed", "credits")) == (4, 5)
    assert game.number(game.facility("Annex").budget, "credits") == 3


def test_a_late_runner_goes_only_with_what_they_were_paid(game):
    added = game.control.do("seat.add", name="Zed", role="freelancer")
    game.ceo.do("credits.pay", to=game.holder("Zed"), amount=2)
    with refused("together with #.*Acme paid 2"):
        game.undo(added)
    game.undo(added, together=1)
    assert game.ceo["credits"] == 30


def test_only_as_much_later_healing_goes_as_the_undo_needs(game):
    first = game.adjust(game.ada, "wounds", 1)
    game.adjust(game.ada, "wounds", 2)
    kept, _ = game.adjust(game.ada, "wounds", -2), game.adjust(game.ada, "wounds", -1)
    game.undo(first, together=1)
    assert (game.ada["wounds"], game.log.get(pk=kept).undone) == (0, False)


def test_a_director_is_not_put_back_while_directing_somewhere_else(game):
    game.until("setup")
    game.security.do("facility.direct", facility=game.facility("Lab"))
    left = game.security.do("facility.direct", facility=game.facility("Lab"), directing=False)
    game.security.do("facility.direct", facility=game.facility("Fort"))
    game.undo(left, together=1)
    assert game.facility("Lab").director == game.security.seat


def test_what_depends_on_an_entry_is_found_without_trying_each_later_one(game):
    kind, acme = FacilityType.objects.get(name="Security"), game.holder("Acme")
    opened = game.control.do("facility.found", type=kind, name="Keep", owner=acme)
    game.defend("Guard", "Camera", "Door", "Lift", "Tar")
    for _ in range(40):
        game.adjust("Acme", "credits", 1)
    with patch.object(inverse, "reverse", wraps=inverse.reverse) as reverse:
        others = game.control.panel("undoing", entry=opened)["others"]
    assert {each["summary"].split()[0] for each in others} == {"Installed"}
    assert reverse.call_count == 2


def test_no_preview_writes_to_the_database_or_locks_it(game):
    game.defend("Guard")
    game.raid(game.ada)
    game.advance()
    papers = sources.as_papers("Edit", {"teams": [{"code": "ACME", "name": "A", "kind": "gang"}]})
    with CaptureQueriesContext(connections["default"]) as queries:
        assert game.control.panel("undoing", step_back="1")["effects"]
        now = game.scene.game
        assert games.try_out(now.system, sources.for_game(now, papers), now)
        assert games.try_out(now.system, games.read(now.system)) == []
    assert {query["sql"].split()[0] for query in queries} == {"SELECT"}


def test_stepping_back_twice_goes_back_two_phases_whose_bells_rang(game):
    game.set("setup_minutes", 1)
    game.set("action_minutes", 1)
    game.until("setup")
    game.wait(125)
    for phase in ("action", "setup"):
        game.control.do("clock.step_back")
        assert game.clock.phase == phase


def test_two_controls_stepping_back_together_go_back_one_phase(game):
    game.until("team_time")
    bell, seen = game.control.panel("undoing", step_back="1")["id"], game.log[0].number
    game.control.do("clock.step_back", entry=bell)
    for how in ({"entry": bell}, {"_seen": seen}):
        with refused("now in Action of turn 1"):
            game.deputy.do("clock.step_back", **how)


def test_nothing_from_before_a_reset_brings_its_play_back(game):
    prepared = game.set("action_minutes", 20)
    game.until("setup")
    game.set("action_minutes", 10)
    game.next_turn()
    game.control.do("game.reset")
    game.undo(prepared)
    assert (game.clock.status, game.clock.turn, game.ceo["credits"]) == ("waiting", 1, 30)


def test_undoing_the_end_of_the_game_shuts_the_books(game):
    def ledger():
        return game.ada.browser().get(f"{game.ada.url}ledger/").status_code

    game.until("setup")
    finished = game.control.do("clock.finish")
    game.control.do("game.open_books")
    assert ledger() == 200
    assert "books close" in str(game.control.panel("undoing", entry=finished)["secrets"])
    game.undo(finished)
    assert (ledger(), game.ada.panel("debrief"), game.ada.panel("books")["open"]) == (
        403,
        {},
        False,
    )
    game.control.do("clock.finish")
    assert ledger() == 403


@pytest.mark.parametrize(
    "write",
    [
        lambda game: game.ben.purse.seats.add(game.ada.seat),
        lambda game: game.ben.purse.seats.set([game.ada.seat]),
        lambda game: game.ben.purse.seats.remove(game.ben.seat),
        lambda game: game.ben.purse.seats.clear(),
        lambda game: Seat.objects.bulk_update([game.ada.seat], ["name"]),
    ],
)
def test_no_way_of_writing_gets_round_the_journal(game, write):
    with pytest.raises(RuntimeError, match="only inside a command"), transaction.atomic():
        write(game)


def test_what_a_related_manager_adds_is_journalled(game):
    with recording.record() as record, transaction.atomic():
        game.ben.purse.seats.add(Seat.objects.get(pk=game.ada.pk))
        assert [each["after"] for each in record.close()] == [{"purse_id": game.ben.purse.pk}]
        transaction.set_rollback(True)


def test_a_phase_is_never_undone_from_under_a_later_one(game):
    game.until("action")
    with refused("together with #.*Setup ended"):
        game.undo(game.log.get(command="clock.start"))
