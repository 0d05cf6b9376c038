"""Whatever the server has acknowledged is there after SIGKILL."""

import sqlite3
from contextlib import closing

import httpx
import pytest

from tests.benchmark.killing import BAD_CARD, DEMO, big_deck, kill_often
from tests.servers import Server
from tests.serving.organiser import Organiser

# The server writes these unasked.
RESTLESS = {"core_pulse", "core_invitation", "sqlite_sequence"}


class Hall:
    """The demo game, paused in its second phase. It is big enough to overflow SQLite's cache."""

    def __init__(self, server, seats):
        self.server, self.organiser = server, Organiser(server)
        self.control, self.runner = seats["Game Control"], seats["Magpie"]
        self.workshop = f"/organiser/game/{self.control.game}/"
        self.control.do("clock.start")
        self.control.advance()
        self.control.do("clock.pause")

    def change(self):
        credits = {"holder": self.runner.purse, "tracker": "credits"}
        return self.control.do("tracker.adjust", **credits, delta=1, reason="So")

    def database(self):
        return closing(sqlite3.connect(self.server.folder / "data" / "megagame.sqlite3", 30))

    def empty_the_log(self):
        """As Ctrl+C does. A full log would be copied into the database, which hides a bad one."""
        with self.database() as database:
            assert database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0] == 0

    def stored(self):
        with self.database() as database:
            database.execute("BEGIN")
            tables = database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
            columns = {"core_game": "id, name, entries"}
            return {
                table: database.execute(f"SELECT {columns.get(table, '*')} FROM {table}").fetchall()
                for (table,) in tables.fetchall()
                if table not in RESTLESS
            }

    def big_import(self, *more):
        """Returns the preview."""
        return self.organiser.upload(self.workshop, [big_deck(self.server.folder, *more)])


@pytest.fixture(scope="module")
def hall(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("kills")).migrated()
    seats = server.new_game("--seed", 1)
    with server:
        yield Hall(server, seats)
        assert server.run("audit").returncode == 0


def a_preview_then_a_change(hall):
    hall.organiser.upload("/organiser/", DEMO)
    hall.change()


def a_preview_for_this_game_then_a_change(hall):
    hall.big_import()
    hall.change()


def a_check_from_the_command_line_then_a_change(hall):
    assert (
        hall.server.run(
            "import_deck", big_deck(hall.server.folder), "--game", hall.control.game, "--check"
        ).returncode
        == 0
    )
    hall.change()


def a_refused_import_then_a_change(hall):
    upload = hall.big_import(BAD_CARD).url.path.split("/")[-2]
    hall.empty_the_log()
    assert hall.control.post("pack.import", upload=upload).status_code == 409
    hall.change()


def an_undo_preview_then_a_change(hall):
    hall.big_import().press("Import it")
    with hall.database() as database:
        (entry,) = database.execute("SELECT id FROM core_entry ORDER BY at DESC").fetchone()
    hall.empty_the_log()
    assert hall.control.get(f"lookups/undoing/?entry={entry}")["id"] == entry
    hall.change()


def a_row_edit(hall):
    hall.organiser.open(f"{hall.workshop}roster/").follow("Magpie").press("Save", briefing="Run.")


def an_import(hall):
    hall.big_import().press("Import it")


def keeping_a_pack(hall):
    hall.organiser.upload("/organiser/", DEMO).press("library", name="Kept")


def a_clone(hall):
    hall.organiser.open(hall.workshop).press("Clone", name="Again")


def a_new_game(hall):
    hall.organiser.open("/organiser/").press("Running Hot", name="Another", system="running-hot")


def a_restore(hall):
    seat = hall.organiser.open(hall.workshop).press("Take Control").url
    backup = hall.organiser.browser.get(seat.join("backup/")).content
    hall.change()
    hall.organiser.open("/organiser/").press("Restore", {"backup": ("b", backup)}, replace="on")


def an_undo(hall):
    hall.control.do("journal.undo", entry=hall.change())


def a_rewind(hall):
    hall.control.do("journal.rewind", to=hall.control.choices("journal.rewind", "to")[0]["value"])


def a_reset(hall):
    hall.control.do("game.reset")


def a_password(hall):
    typed = dict.fromkeys(["new_password1", "new_password2"], "a long walk home")
    hall.organiser.open("/organiser/password/").press("Set it", **typed)


def joining_a_seat(hall):
    assert httpx.get(hall.server.url + hall.runner.path, trust_env=False).is_redirect


@pytest.mark.parametrize(
    "write",
    [
        a_preview_then_a_change,
        a_preview_for_this_game_then_a_change,
        a_check_from_the_command_line_then_a_change,
        a_refused_import_then_a_change,
        an_undo_preview_then_a_change,
        a_row_edit,
        an_import,
        keeping_a_pack,
        a_clone,
        a_new_game,
        a_restore,
        an_undo,
        a_rewind,
        a_reset,
        a_password,
        joining_a_seat,
    ],
)
def test_a_kill_loses_nothing_after(hall, write):
    hall.empty_the_log()
    before = hall.stored()
    write(hall)
    acknowledged = hall.stored()
    assert acknowledged != before

    hall.server.kill()
    hall.server.start()
    after = hall.stored()
    assert [table for table in acknowledged if after[table] != acknowledged[table]] == []


def test_kills_at_random_moments_lose_nothing(tmp_path):
    hall = kill_often(Server(tmp_path).migrated(), 3)
    assert (hall.lost, hall.failed_audits) == (set(), 0)


class Forgetful(Server):
    def kill(self):
        super().kill()
        with (
            closing(sqlite3.connect(self.folder / "data" / "megagame.sqlite3", 30)) as database,
            database,
        ):
            database.execute("UPDATE core_entry SET id = 'gone' WHERE number = 2")
            database.execute("UPDATE core_balance SET value = value + 1 WHERE rowid = 1")


def test_random_kills_would_notice_a_loss(tmp_path):
    hall = kill_often(Forgetful(tmp_path).migrated(), 1)
    assert (hall.lost, hall.failed_audits) == ({hall.entries[0]}, 1)
