"""The calendar, and a month from its orders to its reports."""

import io
import os
import re
from datetime import UTC, datetime
from decimal import Decimal
from unittest.mock import patch

import pytest
from django.core import mail
from openpyxl import load_workbook

from megagame.core.bots.troupe import Troupe
from megagame.core.ids import new_id
from megagame.core.journal import ahead, backups, engine, outage
from megagame.core.kit import calendar
from megagame.core.kit.batch import Batch
from megagame.core.kit.errors import Malformed
from megagame.core.models import Line, Pulse, Reminder, recording
from megagame.core.packs import games
from megagame.core.server import reminders
from megagame.core.server.tasks import act_on_due
from megagame.core.transactions import rolled_back
from megagame.core.vitals import vitals
from megagame.systems.fan_council.models import Report, Unit
from megagame.systems.fan_council.panels import control
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.terms import MP, PERMANENT, POOLS, RP
from tests import copying
from tests.cast import refused
from tests.fan_council.cast import Campaign

DAY = calendar.DAY_MS


def deadline(game):
    return calendar.said(calendar.deadline(game.scene))


def to_the_deadline(game, late_by=1000):
    game.time.now = game.scene.game.real_time_of(game.clock.ends_at) + late_by
    return act_on_due()


def test_deadlines_are_dates_in_the_campaigns_time_zone_across_a_change_of_the_clocks(game):
    seen = []
    for _ in range(6):
        seen.append(deadline(game))
        to_the_deadline(game)
    assert [it[4:] for it in seen] == [
        *(f"{day}, 23:59 EST" for day in ("5 Feb", "12 Feb", "28 Feb", "5 Mar", "12 Mar")),
        "31 Mar, 23:59 EDT",
    ]


def test_a_deadline_falls_due_through_an_outage_and_still_leaves_a_day_for_operations(game):
    vitals.watching = True
    game.ann.submit()
    assert outage.beat() == []
    assert to_the_deadline(game, late_by=9 * DAY) == [
        "campaign.remind",
        "clock.advance",
        "campaign.process",
    ]
    assert (game.clock.status, deadline(game)) == ("running", "Mon 15 Feb, 23:59 EST")


def test_a_gm_moves_a_deadline_and_everyone_is_told(game):
    game.control.do("clock.set_deadline", at="2027-02-09T18:00")
    assert (
        game.scene.game.real_time_of(game.clock.ends_at)
        == datetime(2027, 2, 9, 23, tzinfo=UTC).timestamp() * 1000
    )
    assert game.bob.told[0] == "Orders now ends on Tue 9 Feb, 18:00 EST."
    with refused("in the coming year"):
        game.control.do("clock.set_deadline", at="2026-02-09T18:00")
    with pytest.raises(Malformed, match="Write the deadline like"):
        game.control.do("clock.set_deadline", at="soon")


@pytest.fixture
def post(settings):
    settings.EMAIL_HOST = "127.0.0.1"

    def collect():
        mail.outbox.clear()
        reminders.deliver()
        return [(it.to[0], it.subject, it.body) for it in mail.outbox]

    return collect


def test_only_those_who_have_not_submitted_are_reminded_and_mail_holds_nothing_secret(game, post):
    game.ann.order("move", units="Lancers", path="0101")
    game.ann.submit()
    to_the_deadline(game, late_by=-47 * 3600_000)
    assert [it[:2] for it in post()] == [
        ("bob@example.org", "Fan Council 3062: Orders for turn 1 are due by Fri 5 Feb, 23:59 EST.")
    ]
    to_the_deadline(game)
    game.release()
    sent = post()
    assert sorted(it[:2] for it in sent) == [
        (f"{it}@example.org", "Fan Council 3062: Your report is ready.") for it in ("ann", "bob")
    ]
    assert not any(word in body for *_, body in sent for word in ("Lancers", game.ann.pass_.token))
    assert post() == []


def test_mail_waits_for_a_server_that_is_down(game, post):
    game.month()
    with patch.object(reminders, "send_mail", side_effect=ConnectionRefusedError):
        assert post() == []
    assert (post(), Reminder.objects.count()) == ([], 2)
    game.time.now += reminders.RETRY_MS
    assert len(post()) == 2


def test_a_campaign_is_backed_up_each_day_on_which_something_happened(game):
    path = backups.keep_latest(game.scene.game)
    os.utime(path, (game.time.now / 1000,) * 2)
    game.ann.submit()
    assert not backups.is_a_day_behind(game.scene.game)
    game.time.now += DAY + 1000
    assert backups.is_a_day_behind(game.scene.game)
    os.utime(backups.keep_latest(game.scene.game), (0, 0))
    assert not backups.is_a_day_behind(game.scene.game)


def test_a_draft_counts_only_once_submitted_and_a_revision_only_once_submitted_again(game):
    game.ann.order("move", units="Lancers", path="0202")
    game.al.submit()
    game.ann.do(
        "campaign.order",
        kind="move",
        order=game.ann.draft["orders"][0]["id"],
        units=["RED LANCERS"],
        path="0101",
    )
    game.bob.order("move", units="Keshik", path="0502")
    assert game.al.draft["changed"]
    game.advance()
    assert (game.unit("Lancers").at, game.unit("Keshik").at) == ("0202", "0402")
    with refused("are in"):
        game.ann.order("move", units="Guards", path="0202")


def test_a_player_does_not_submit_what_a_teammate_has_just_added(game):
    seen = game.ann.draft["mark"]
    game.al.order("research")
    with refused("has just been changed"):
        game.ann.do("campaign.submit", seen=seen)


def test_the_budget_says_why_and_no_order_may_spoil_another(game):
    game.adjust("Red", "rp", -185)
    game.ann.order("explore", hex="0701")
    with refused("That costs 72 RP, and 21.75 are left"):
        game.ann.order("improve", option="rs", hex="0302")
    with refused("It would spoil another order. Explore"):
        game.ann.order("buy_mp", amount="20")
    assert game.ann.panel("quote", kind="move", units="RED LANCERS", path="0902")["quote"] == {
        "why_not": "That is 6 hexes; Lancers goes 5."
    }
    game.adjust("Red", "rp", -20)
    assert game.ann.draft["orders"][0]["why_not"] == "That costs 8 RP, and 1.75 are left."
    game.process()
    assert "Not carried out: Explore: 0701. That costs 8 RP" in game.ann.report


def test_late_orders_wait_for_the_end_of_the_window_and_very_late_ones_open_nothing(game):
    game.month()
    game.ann.attack("battle", "Lancers")
    game.ann.submit()
    engine.catch_up(game.id)
    assert game.op is None
    game.advance()
    game.release()
    assert "begin" in game.ann.moves()
    with refused("too late to open an operation"):
        game.bob.attack("battle", "Keshik", "0302")
    game.bob.order("move", units="Keshik", path="0302")
    game.bob.submit()
    engine.catch_up(game.id)
    assert "The force stops at 0402 Brink" in game.bob.report


def test_an_operation_that_nobody_opens_lapses(game):
    game.ann.attack("battle", "Lancers")
    game.month()
    game.advance()
    assert (game.op.state, game.ann.told[0]) == (
        "done",
        "Your operation at 0402 was never opened, and has lapsed.",
    )


def test_a_preview_changes_nothing_and_comes_true(game):
    game.ann.order("garrison", hex="0402", bonus="3")
    game.ann.submit()
    before = game.snapshot()
    preview = game.control.panel("preview", faction=game.ann.faction)
    assert game.snapshot() == before
    game.advance()
    assert (
        game.control.panel("report", report=Report.objects.get(faction=game.ann.faction))[
            "sections"
        ]
        == preview["sections"]
    )


def test_only_the_task_processes_and_only_once(game):
    game.ann.order("move", units="Lancers", path="0202")
    game.ann.submit()
    game.control.do("clock.advance", turn=1, phase="orders")
    game.bob.order("research")
    assert game.unit("Lancers").at == "0302"
    claim = Pulse.objects.create(name=f"slow {game.id}", at=game.time.now)
    game.time.now += 1000
    assert act_on_due() == []
    # Whoever claimed it has died.
    game.time.now += ahead.CLAIM_MS
    assert (act_on_due(), act_on_due()) == (["campaign.process"], [])
    assert game.unit("Lancers").at == "0202"
    assert not Pulse.objects.filter(pk=claim.pk).exists()


def test_what_was_worked_out_ahead_is_thrown_away_if_the_game_has_changed(game):
    game.ann.order("explore", hex="0701")
    game.ann.submit()
    game.control.do("clock.advance", turn=1, phase="orders")
    work = ahead._work

    def overtaken(game_id):
        worked = work(game_id)
        game.adjust("Red", "rp", -999)
        return worked

    with patch.object(ahead, "_work", overtaken):
        act_on_due()
    assert "Not carried out: Explore" in game.ann.report


def test_processing_is_undone_whole_and_then_waits_for_a_gm(game):
    game.ann.order(
        "build",
        name="Levy",
        formations={"Medium Mech Company": 2},
        option="transported",
        hex="0101",
    )
    game.ann.attack("battle", "Lancers")
    game.ann.submit()
    game.control.do("clock.advance", turn=1, phase="orders")
    before = game.snapshot()
    engine.catch_up(game.id)
    report = game.ann.report
    game.release()
    game.ann.move("begin")
    game.undo(game.control.panel("processing")["processed_by"], together=2)
    game.wait(2)
    assert game.snapshot() == before
    assert game.control.waits == ["Orders are being held until you have them processed."]
    game.control.do("campaign.go_ahead")
    engine.catch_up(game.id)
    assert game.ann.report == report


def test_stepping_back_over_a_deadline_that_has_passed_holds_the_orders_open(game):
    to_the_deadline(game)
    game.control.do("clock.step_back")
    game.wait(2)
    assert (game.clock.phase, game.clock.hold, Report.objects.count()) == ("orders", True, 0)
    game.control.do("clock.set_deadline", at="2027-02-07T12:00")
    assert not game.clock.hold


def test_reports_wait_for_the_queue_and_go_as_the_gm_edited_them(game):
    game.ann.order("investigate", text="Who shot the heir?")
    game.process(9)
    with refused("still has 1 matter"):
        game.control.do("campaign.release")
    report = Report.objects.get(faction=game.ann.faction)
    assert game.ann.panel("report", report=report) == {}
    game.control.do("campaign.edit_report", report=report, text="# News\nAll quiet", revision=0)
    game.control.do("campaign.settle", matter=game.matters[0], text="The butler")
    with refused("has been changed since"):
        game.control.do("campaign.edit_report", report=report, text="Stale", revision=1)
    game.control.do("campaign.release")
    assert game.al.panel("report", report=report)["sections"] == [
        {"heading": "From the GMs", "lines": ["The butler"]},
        {"heading": "News", "lines": ["All quiet"]},
    ]
    assert (
        game.bob.panel("report", report=report),
        "notes" in game.al.panel("report", report=report),
    ) == ({}, False)


def test_standing_orders_are_drafted_again(game):
    game.ann.order("counterintelligence")
    game.ann.order("garrison", hex="0402")
    game.month()
    game.next_turn()
    assert [it["kind"] for it in game.ann.draft["orders"]] == ["counterintelligence"]


def test_each_turns_map_is_kept_and_only_changes_are_pushed(game):
    game.amend("hex", "0402", owner="Red")
    assert [*game.cat.panel("overlay")["overlay"]["changes"]] == ["0402"]
    game.next_turn()
    assert game.cat.panel("overlay")["overlay"]["changes"] == {}
    assert [game.cat.panel("chart", turn=it)["hexes"]["0402"][1] for it in "12"] == ["BLUE", "RED"]


def test_the_map_shows_a_units_range_and_what_a_path_costs_and_crosses(game):
    trip = game.ann.panel("survey", at="0302", units="RED SCOUTS", path="0304 0402")["trip"]
    assert ("0802" in trip["range"], "0902" in trip["range"]) == (True, False)
    assert trip["quote"]["cost"] == "16 MP"
    assert trip["quote"]["remark"].endswith(
        "4 hexes, entering Green (allied: 0304) and Blue (hostile: 0402)."
    )
    assert [it["at"] for it in game.ann.panel("survey", find="r")["found"]][:2] == ["0402", "H0101"]
    assert game.bob.panel("survey", find="Lancers")["found"] == []


def test_a_faction_downloads_its_own_record_sheet_and_its_words_stay_text(game):
    game.amend("unit", "Lancers", name="=1+1")
    answer = game.ann.browser().get(
        f"{game.ann.url}download/record_sheet/?faction={game.bob.faction.pk}"
    )
    units = load_workbook(io.BytesIO(answer.getvalue()))["units"]
    cells = {row[0].value: (row[0].data_type, row[3].value) for row in units}
    assert (cells["=1+1"], "Keshik" in cells) == (("s", 10), False)


@pytest.mark.parametrize("seed", range(2))
def test_who_submitted_first_changes_nothing_and_every_point_is_accounted_for(db, time, seed):
    game = Campaign(copying.create("fan-council", games.demo_pack("fan-council"), seed=seed), time)
    given, outcomes = {}, []

    def note(seat, name, fields, key):
        if name in ("campaign.order", "campaign.submit"):
            given.setdefault(seat.team_id, []).append((seat, name, fields))
            return engine.give(seat, name, fields, key)
        return None

    game.begin()
    with rolled_back():
        troupe = Troupe(game.id, note)
        leaders = {it.seat.team_id: it.seat for it in reversed(game.players) if it.seat.team_id}
        troupe.cast(leaders.values())
        while len([it for taps in given.values() for it in taps if it[1] == "campaign.submit"]) < 9:
            troupe.look_up()
            troupe.step(troupe.next_due)
    world = World(game.scene)
    pools = {(it.pk, pool): world.has(it, pool) for it in world.factions.values() for pool in POOLS}
    strengths = {it.code: forces.fp(world, it) for it in world.units.all()}
    for order in (1, -1):
        with rolled_back():
            for seat, name, fields in (it for taps in [*given.values()][::order] for it in taps):
                engine.give(seat, name, fields, new_id())
            game.advance()
            outcomes.append({str(it.faction): (it.text, it.notes) for it in Report.objects.all()})
            accounted_for(game, pools, strengths)
    assert outcomes[0] == outcomes[1]


def accounted_for(game, pools, strengths):
    """What a report says was paid is what was; and it names each unit that changed."""
    world = World(game.scene)
    assert game.faults() == []
    for report in Report.objects.all():
        faction, text = world.factions[report.faction_id], report.text.partition("# Income")[0]
        for label, held in (("RP", [RP]), ("MP", [MP, PERMANENT])):
            paid = re.findall(
                rf"(?:[.:]|and) ([0-9.]+) {label}(?=\.$| and [0-9.]+ MP\.$)", text, re.MULTILINE
            )
            moved = Line.objects.filter(
                entry__command="campaign.process",
                holder=faction.purse_id,
                tracker__in=[it.name for it in held],
            )
            others = sum(it.delta for it in moved if it.reason.startswith(("A standing", "Bought")))
            before, after = (
                sum(pools[faction.pk, it] for it in held),
                sum(world.has(faction, it) for it in held),
            )
            assert after == before - sum(map(Decimal, paid)) + Decimal(others) / 100
        for unit in world.units_of(faction):
            assert (
                forces.fp(world, unit) == strengths.get(unit.code)
                or unit.name in text
                or "Headhunters" in text
            )


def test_a_row_that_is_written_again_after_a_batch_is_journalled_as_it_ends_up(game):
    with recording.record() as record:
        batch = Batch()
        (lancers,) = batch.read(Unit.objects.filter(name="Lancers"))
        lancers.at = "0101"
        batch.write()
        game.unit("Lancers").change(nukes=2)
    assert [it["after"] for it in record.close()] == [{"at": "0101", "nukes": 2}]


def test_reports_that_the_gms_never_release_go_out_as_the_turn_closes(game):
    game.process()
    assert "reports" in [it.key for it in control.concerns(game.scene)]
    game.next_turn()
    assert "Turn 1" in [it["title"] for it in game.ann.panel("reports")["reports"]]
