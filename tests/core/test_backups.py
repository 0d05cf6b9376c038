import io
import json
from pathlib import Path
from zipfile import ZipFile

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from megagame.core import backups, organisers
from megagame.core.models import Game
from tests.cast import Play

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


@pytest.mark.parametrize(
    ("damage", "saying"),
    [
        (lambda file: b"", "damaged"),
        (lambda file: file[: len(file) // 2], "damaged"),
        (lambda file: file[:900] + bytes([file[900] ^ 1]) + file[901:], "damaged"),
        (lambda file: edited(file, lambda b: b.update(format=2)), "format 2"),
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


def test_only_the_latest_are_kept(game, monkeypatch):
    monkeypatch.setattr(backups, "KEPT", 2)
    game.until("setup")
    for _ in range(3):
        game.advance()
        latest = backups.keep(game.scene.game)
    assert [each.stem[7:] for each in sorted(latest.parent.iterdir())] == [
        "turn-1-team_time",
        "turn-2-setup",
    ]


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
