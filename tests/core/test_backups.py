import io
import json
from pathlib import Path
from unittest.mock import patch
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.core.management import CommandError, call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from megagame.core.access import organisers, passes
from megagame.core.ids import new_id
from megagame.core.journal import backups
from megagame.core.journal.backups import folder, parsing, reading
from megagame.core.journal.upgrades import FORMAT
from megagame.core.kit.errors import Forbidden
from megagame.core.kit.scene import Act
from megagame.core.models import Game, Pass, Seat, Webhook
from tests.cast import Play
from tests.playing import meanwhile

OLD_BACKUPS = Path(__file__).parent / "backups"


def backed_up(game):
    return b"".join(game.control.browser().get(f"{game.control.url}backup/").streaming_content)


def test_a_game_comes_back_in_mid_run_with_the_same_dice_decks_and_codes(game):
    def play_on():
        game.ada.move("roll")
        game.sit_down()
        game.research.equate()
        return game.story, game.research.panel("research_table")["hand"]

    game.defend("Guard")
    game.raid(game.ada)
    file, then, code = backed_up(game), game.snapshot(), game.ada.pass_.printed_code
    the_first_time = play_on()
    Game.objects.all().delete()

    backups.restore(io.BytesIO(file))
    assert game.clock.status == "paused"
    game.control.do("clock.resume")
    assert game.snapshot() == then
    assert play_on() == the_first_time
    assert Client().post("/", {"code": code}).url == game.ada.url


def test_only_the_host_restores_from_the_page_and_is_then_in_control(game):
    def restore(name, data):
        browser = Client()
        browser.post(organisers.invite(organisers.named(name)))
        form = {"backup": SimpleUploadedFile("backup.zip", data)}
        return browser.post(f"/organiser/restore/{organisers.ticket()}/", form, follow=True)

    file, then = backed_up(game), game.snapshot()
    Game.objects.all().delete()
    assert restore("guest", file).status_code == 403
    assert "backup" in restore(organisers.HOST, file[:-40]).context["problem"]
    assert not Game.objects.exists()

    assert "Start the game" in restore(organisers.HOST, file).text
    assert game.snapshot() == then


def test_a_game_that_is_here_is_replaced_only_on_request_and_is_kept_first(game, settings):
    file, old_link = backed_up(game), game.ada.api()
    game.adjust(game.ada, "credits", 3)
    game.control.do("seat.reissue", seat=game.ada)
    with pytest.raises(backups.BadBackup, match="already here"):
        backups.restore(io.BytesIO(file))
    assert game.ada["credits"] == 8

    backups.restore(io.BytesIO(file), replace=True)
    assert game.ada["credits"] == 5
    assert old_link.get("/api/v1/state/").status_code == 401
    (kept,) = (settings.DATA / "backups" / game.id).iterdir()
    backups.restore(io.BytesIO(kept.read_bytes()), replace=True)
    assert game.ada["credits"] == 8


def edited(file, change):
    backup = json.loads(ZipFile(io.BytesIO(file)).read(backups.MEMBER))
    change(backup)
    with ZipFile(out := io.BytesIO(), "w") as archive:
        archive.writestr(backups.MEMBER, json.dumps(backup))
    return out.getvalue()


def with_table(label, rows):
    table = {label: {"columns": ["square"], "rows": rows}}
    return lambda backup: backup["games"][0]["tables"].update(table)


@pytest.mark.parametrize("label", ["chess.pawn", "world.offer"])
def test_an_empty_table_is_ignored_if_it_or_its_columns_are_not_known_here(game, label):
    file = edited(backed_up(game), with_table(label, []))
    game.adjust(game.ada, "credits", 3)
    replace(file)
    assert game.ada["credits"] == 5


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        (lambda file: b"", "damaged"),
        (lambda file: file[: len(file) // 2], "damaged"),
        (lambda file: file[:900] + bytes([file[900] ^ 1]) + file[901:], "damaged"),
        (lambda file: edited(file, lambda b: b.update(format=FORMAT + 1)), "Upgrade megagame"),
        (lambda file: edited(file, lambda b: b.update(format=0)), "damaged"),
        (lambda file: edited(file, with_table("chess.pawn", [["a2"]])), "a later megagame"),
        (lambda file: edited(file, with_table("world.offer", [["a2"]])), "a later megagame"),
        (lambda file: edited(file, lambda b: b["games"][0]["tables"].pop("core.team")), "hang"),
    ],
)
def test_a_damaged_file_overwrites_nothing(game, damage, saying):
    file = damage(backed_up(game))
    game.adjust(game.ada, "credits", 3)
    before = game.snapshot()
    with pytest.raises(backups.BadBackup, match=saying):
        backups.restore(io.BytesIO(file), replace=True)
    assert game.snapshot() == before


def test_only_the_latest_are_kept_and_whatever_was_set_aside(game, monkeypatch):
    monkeypatch.setattr(folder, "LATEST", 2)
    game.until("setup")
    before_the_reset = game.scene.game
    game.control.do("game.reset")
    (set_aside,) = folder.of(game.id).iterdir()
    held = set_aside.read_bytes()
    # The background job may have read the game just before the reset.
    backups.keep_latest(before_the_reset)
    backups.keep(before_the_reset)
    game.until("setup")
    for _ in range(3):
        game.advance()
        backups.keep_latest(game.scene.game)
    assert [each.stem[7:] for each in sorted(folder.of(game.id).iterdir())] == [
        "turn-1-setup-set-aside-2",
        "turn-1-setup-set-aside",
        "turn-1-team_time",
        "turn-2-setup",
    ]
    assert set_aside.read_bytes() == held


def test_new_backups_outlast_those_of_play_that_was_lost(game, monkeypatch):
    monkeypatch.setattr(folder, "LATEST", 2)
    file = backed_up(game)
    for phase in ("setup", "action", "team_time", "setup", "action"):
        game.until(phase)
        backups.keep_latest(game.scene.game)
    Game.objects.all().delete()
    backups.restore(io.BytesIO(file))
    made = [backups.keep_latest(game.scene.game)]
    game.until("setup")
    made.append(backups.keep_latest(game.scene.game))
    assert sorted(folder.of(game.id).iterdir()) == made


def replace(file):
    backups.restore(io.BytesIO(file), replace=True)


def badge_of(name):
    return Pass.objects.get(seat__name=name).token


def holder_of(token):
    found = passes.by_token(token)
    return found and found.seat.name


def reissue(game, name):
    game.time.now += 1000
    game.control.do("seat.reissue", seat=Seat.objects.get(name=name))
    return badge_of(name)


@pytest.mark.parametrize("reissued", [False, True])
def test_a_reset_is_taken_back_with_a_late_players_badge_as_it_is_now(game, reissued):
    game.until("action")
    game.control.do("seat.add", name="Zed", role="freelancer")
    game.adjust(game.ada, "credits", 3)
    first = badge_of("Zed")
    game.control.do("game.reset")
    (before,) = folder.of(game.id).iterdir()
    current, after = reissue(game, "Zed") if reissued else first, backed_up(game)

    for file, credits in ((before.read_bytes(), 8), (after, 5), (before.read_bytes(), 8)):
        replace(file)
        assert (game.ada["credits"], holder_of(current)) == (credits, "Zed")
        assert holder_of(first) == (None if reissued else "Zed")


def test_no_order_of_restores_brings_a_reissued_link_back(game):
    game.until("action")
    files, links = [backed_up(game)], []
    game.control.do("seat.add", name="Zed", role="freelancer")
    for _ in range(2):
        links += [badge_of("Ada"), badge_of("Zed")]
        files.append(backed_up(game))
        game.control.do("game.reset")
        game.until("action")
        ada, _ = reissue(game, "Ada"), reissue(game, "Zed")

    for place in (0, 2, 1, 0, 1, 2):
        replace(files[place])
        assert not any(map(holder_of, links))
        assert holder_of(ada) == "Ada"
        assert Pass.objects.filter(seat__name="Zed").exists() == bool(place)


def test_links_reissued_on_another_computer_replace_those_here(game):
    left_behind, old = backed_up(game), badge_of("Ada")
    new = reissue(game, "Ada")
    game.control.do("seat.add", name="Zed", role="freelancer")
    played_on, late = backed_up(game), badge_of("Zed")
    Game.objects.all().delete()
    replace(left_behind)
    replace(played_on)
    assert list(map(holder_of, (old, new, late))) == [None, "Ada", "Zed"]


def test_replacing_a_game_leaves_discord_connected(game):
    game.control.do("game.set_webhook", address="https://discord.com/api/webhooks/1/a")
    replace(backed_up(game))
    assert Webhook.objects.filter(game=game.id).exists()


@pytest.mark.parametrize(
    ("minutes", "age"),
    [
        (0, "less than a minute earlier"),
        (72, "1 hour, 12 minutes earlier"),
        (-5, "at 08:00 UTC on 15 January 2027"),
    ],
)
def test_the_room_and_the_command_line_are_told_what_was_lost(game, tmp_path, minutes, age):
    game.until("action")
    (file := tmp_path / "backup.zip").write_bytes(backed_up(game))
    game.time.now += minutes * 60_000
    call_command("restore", file, "--replace", stdout=(printed := io.StringIO()))
    said = f"made {age}, in Action of turn 1. Anything played after that is gone."
    assert said in printed.getvalue()
    assert said in game.ada.browser().get(game.ada.url).text


def test_it_restores_from_whatever_safari_and_finder_leave(game, tmp_path):
    text = ZipFile(io.BytesIO(backed_up(game))).read(backups.MEMBER)
    (unpacked := tmp_path / "game-000001").mkdir()
    (bare := unpacked / "megagame-backup 2.json").write_bytes(text)
    with ZipFile(again := tmp_path / "Archive.zip", "w", ZIP_DEFLATED) as archive:
        archive.mkdir("game-000001")
        archive.writestr(f"__MACOSX/game-000001/._{backups.MEMBER}", b"\0\5\26\7")
        archive.writestr(f"game-000001/{backups.MEMBER}", text)
    for path in (bare, unpacked, again):
        game.adjust(game.ada, "credits", 3)
        call_command("restore", path, "--replace", stdout=io.StringIO())
        assert game.ada["credits"] == 5

    (unpacked / backups.MEMBER).write_bytes(text)
    for path, saying in (
        (unpacked, "holds 2 backups"),
        (tmp_path, "no backup in that folder"),
        (tmp_path / "typo.zip", "can't be read"),
    ):
        with pytest.raises(CommandError, match=saying):
            call_command("restore", path)


def with_rows(label, rows):
    def change(backup):
        table = backup["games"][0]["tables"][label]
        last = dict(zip(table["columns"], table["rows"][-1], strict=True))
        table["rows"] += [list((last | each).values()) for each in rows]

    return change


@pytest.mark.parametrize(
    ("change", "saying"),
    [
        (with_rows("core.entry", [{"summary": "x" * 1_600_000}]), "An entry in the log"),
        (with_rows("core.entry", [{"topics": ["x" * 900_000] * 3}]), "An entry in the log"),
        (with_rows("core.entry", [{"changes": [[]] * 30_000}]), "An entry in the log"),
        (with_rows("core.source", [{"cells": [[]] * 3000}] * 10), "A game in that backup"),
        (with_rows("core.entry", [{"changes": json.loads("[" * 99 + "]" * 99)}]), "damaged"),
        (with_rows("core.entry", [{"number": "many"}]), "damaged"),
        (with_rows("core.line", [{}] * 3000), "at most 2,000 rows"),
        (with_rows("core.line", [{"reason": "x" * 900_000}] * 7), "at most 5 MB"),
    ],
)
def test_a_file_past_a_limit_is_refused_before_anything_is_written(
    game, monkeypatch, change, saying
):
    for name, most in (("BYTES", 2 << 20), ("VALUES", 50_000), ("UNPACKED", 5 << 20)):
        monkeypatch.setattr(parsing, f"MOST_{name}", most)
    monkeypatch.setattr(reading, "MOST_ROWS", 2000)
    file = edited(backed_up(game), change)
    with (
        CaptureQueriesContext(connection) as queries,
        pytest.raises(backups.BadBackup, match=saying),
    ):
        replace(file)
    assert not queries


def test_a_zip_that_would_be_unpacked_all_at_once_is_refused(game):
    text = ZipFile(io.BytesIO(backed_up(game))).read(backups.MEMBER)
    for compression, others in ((ZIP_BZIP2, 0), (ZIP_DEFLATED, 30)):
        with ZipFile(file := io.BytesIO(), "w", compression) as archive:
            archive.writestr(backups.MEMBER, text)
            for number in range(others):
                archive.writestr(f"{number:60000}", "")
        with pytest.raises(backups.BadBackup, match="damaged"):
            replace(file.getvalue())


def test_no_player_gets_a_backup_or_the_ledger(game):
    browser = game.ceo.browser()
    assert [browser.get(game.ceo.url + each).status_code for each in ("backup/", "ledger/")] == [
        403,
        403,
    ]


@pytest.mark.parametrize(
    "file", sorted(OLD_BACKUPS.glob("format-*.zip")), ids=lambda each: each.stem
)
def test_a_backup_from_each_format_still_opens_and_plays(db, time, file):
    """These files are never remade. Each has a run in progress, and a scene of Verge."""
    with file.open("rb") as stream:
        restored = {each.system: Play(each, time) for each in backups.restore(stream)}
    game, table = restored["running-hot"], restored["verge"]
    game.control.do("clock.resume")
    run = game.ada.sees
    game.ada.do("run.roll", run=run["id"], step=run["tick"])
    game.next_turn()
    table.gm.do("verge.end_scene", turn=1)
    assert (game.ceo["credits"], table.gm["tokens"]) == (30 + 9, 6)
    assert game.faults() + table.faults() == []


def test_the_backup_of_a_reset_that_gave_a_late_seat_a_new_id_restores(game):
    """As 0.1.0's did."""
    game.until("action")
    game.control.do("seat.add", name="Zed", role="freelancer")
    badge = badge_of("Zed")
    with patch.object(Act, "seat_id", lambda act, code: new_id()):
        game.control.do("game.reset")
    remade = Seat.objects.get(name="Zed")
    Pass.objects.filter(seat=remade).delete()
    Pass.objects.filter(token=badge).update(seat=remade)

    (before,) = folder.of(game.id).iterdir()
    replace(before.read_bytes())
    assert (game.clock.phase, holder_of(badge)) == ("action", "Zed")


@pytest.mark.parametrize(("is_a_bot", "kept"), [(True, 1), (False, 2)])
def test_a_resets_backup_is_made_unlocked_and_again_if_a_person_has_played_since(
    game, is_a_bot, kept
):
    def pay():
        assert len([*folder.of(game.id).iterdir()]) == 1
        game.ada.do("credits.pay", to=game.ben.purse, amount=1)

    game.until("setup")
    game.control.do("bots.seat", seat=game.ada, bot=is_a_bot)
    with pytest.raises(Forbidden):
        game.ben.do("game.reset")
    with meanwhile(pay):
        game.control.do("game.reset")
    assert len([*folder.of(game.id).iterdir()]) == kept
