"""What release 0.1.0 stored opens whole and plays on. Its files are never remade.

They hold Running Hot in mid-run in turn 2, and Verge in mid-conflict. Zed came late, Control has
opened Ada's page and reissued Ben's link, and Cy's offer has been undone. `facts.json` is what
that release said of them.
"""

import gzip
import io
import json
from contextlib import contextmanager
from pathlib import Path

import pytest
from django.apps import apps
from django.core.management import call_command
from django.db import connection, connections, models
from django.test import Client

from megagame.core.journal import backups, upgrades
from megagame.core.models import Entry, Game
from megagame.core.packs import games, library
from megagame.core.transactions import rolled_back
from megagame.decks.models import Pack, Picture
from megagame.parts.cards.models import Card
from megagame.parts.desk.models import Request
from megagame.parts.trades.models import Offer
from megagame.parts.upkeep.models import TurnSheet
from megagame.systems.verge.models import Side
from runs.models import Run
from tests.cast import Play
from tests.verge.cast import VergePlay

pytestmark = pytest.mark.both_databases

FILES = Path(__file__).parent / "backups" / "0.1.0"
FACTS = json.loads((FILES / "facts.json").read_text(encoding="utf-8"))
RUNNING_HOT, VERGE = FACTS["running-hot"], FACTS["verge"]


def unpacked(name):
    return gzip.decompress((FILES / name).read_bytes())


def restore(name, replace=False):
    with (FILES / name).open("rb") as file:
        backups.restore(file, replace)


@contextmanager
def using(database):
    usual, connections["default"] = connections["default"], database
    try:
        yield
    finally:
        connections["default"] = usual


@contextmanager
def released_database(folder):
    """A second database, of the kind that the tests are running on."""
    database = connection.copy()
    if connection.vendor == "sqlite":
        database.settings_dict["NAME"] = folder / "megagame.sqlite3"
        database.settings_dict["NAME"].write_bytes(unpacked("sqlite.db.gz"))
    else:
        database.settings_dict["NAME"] = name = f"{connection.settings_dict['NAME']}_released"
        connection.cursor().execute(f"CREATE DATABASE {name}")
        database.cursor().execute(unpacked("postgresql.sql.gz").decode())
        # The dump empties its connection's search path.
        database.close()
    try:
        yield database
    finally:
        database.close()
        if connection.vendor != "sqlite":
            connection.cursor().execute(f"DROP DATABASE {name}")


@pytest.fixture(scope="module")
def migrated_database(django_db_setup, django_db_blocker, tmp_path_factory):
    folder = tmp_path_factory.mktemp("released")
    with django_db_blocker.unblock(), released_database(folder) as database:
        with using(database):
            call_command("migrate", verbosity=0)
        yield database


@pytest.fixture
def migrated(migrated_database, db, time):
    time.now = FACTS["now"]
    with using(migrated_database), rolled_back():
        yield
        connection.check_constraints()


@pytest.fixture
def restored(db, time):
    time.now = FACTS["now"]
    restore("backup.zip")


@pytest.fixture(params=["migrated", "restored"])
def opened(request):
    request.getfixturevalue(request.param)
    yield request.param
    call_command("audit", stdout=(said := io.StringIO()))
    assert said.getvalue() == "All in order in 2 games.\n"


@pytest.fixture
def game(opened, time):
    play = Play(Game.objects.get(pk=RUNNING_HOT["id"]), time)
    if opened == "restored":
        play.control.do("clock.resume")
    return play


@pytest.fixture
def table(opened, time):
    return VergePlay(Game.objects.get(pk=VERGE["id"]), time)


def numbers(play, said):
    return {holder: {name: play.number(holder, name) for name in said[holder]} for holder in said}


def hands(game):
    return {each.name: sorted(each.cards) for each in game.players if each.purse}


def opens(token):
    return Client(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/state/").status_code


def test_every_row_is_there(opened):
    expected = dict(FACTS["rows"])
    if opened == "restored":
        # Each game's restoring is logged and announced. A backup holds no library.
        expected["core_entry"] += 2
        expected["core_announcement"] += 2
        expected["decks_pack"] = 0
    labels = {table: upgrades.label_now(".".join(table.rsplit("_", 1))) for table in expected}
    found = {table: apps.get_model(labels[table])._base_manager.count() for table in expected}
    assert found == expected


def test_every_number_and_hand_is_as_it_was(game, table):
    for play, said in ((game, RUNNING_HOT), (table, VERGE)):
        assert (play.clock.turn, play.clock.phase) == (said["turn"], said["phase"])
        assert numbers(play, said["numbers"]) == said["numbers"]
    assert hands(game) == RUNNING_HOT["hands"]


def test_every_command_that_the_log_could_name_is_still_known(game, table):
    assert {*RUNNING_HOT["commands"]} <= game.system.commands.keys()
    assert {*VERGE["commands"]} <= table.system.commands.keys()


def test_the_log_names_only_todays_models_and_what_was_typed_is_left_alone(game):
    named = set()
    for entry in Entry.objects.all():
        named |= {each["model"] for each in entry.changes}
        named |= {each.partition(":")[0] for each in entry.topics}
    assert named <= {model._meta.label_lower for model in apps.get_models()}
    assert named >= {model._meta.label_lower for model in (Offer, Request, TurnSheet)}

    typed = Request.objects.get(seat=game.fay.seat).messages
    assert '{"model": "world.sheet"}' in typed[0]["text"]
    game.undo(game.undo(game.log.get(command="desk.ask", seat=game.fay.seat)))
    assert Request.objects.get(seat=game.fay.seat).messages == typed


def test_every_badge_opens_its_page(game, table):
    for play, said in ((game, RUNNING_HOT), (table, VERGE)):
        for player in play.players:
            page = Client().get(f"/join/{said['tokens'][player.name]}/", follow=True)
            assert (page.status_code, page.request["PATH_INFO"]) == (200, player.url)
    assert Client().post("/", {"code": RUNNING_HOT["code"]}).url == game.ada.url
    assert (opens(RUNNING_HOT["tokens"]["Ben"]), opens(RUNNING_HOT["revoked"])) == (200, 401)


def test_control_still_opens_the_page_that_it_had_opened_and_no_other(game):
    def page(control, player):
        return control.browser().get(f"{control.url}for/{player.pk}/")

    assert "Ada's secret aim" in page(game.control, game.ada).text
    assert page(game.control, game.ben).status_code == 403
    assert page(game.deputy, game.ada).status_code == 403


def test_a_tap_sent_again_across_the_upgrade_is_not_played_twice(game):
    accepted = Offer.objects.get(state="accepted")
    again = game.ben.do("trade.accept", offer=accepted, key="ben-accepts")
    assert again == game.log.get(command="trade.accept").pk


def test_the_run_goes_on_with_the_same_dice(game):
    game._run = Run.objects.get()
    assert game.story == RUNNING_HOT["story"]
    game.cy.move("roll")
    rolled, said = game.run.events.first().dice, RUNNING_HOT["next roll"][0]
    assert (rolled["runners"], rolled["security"]) == (said["runners"], said["security"])

    before = game.ceo["credits"]
    game.next_turn()
    assert (game.clock.turn, game.ceo["credits"]) == (3, before + 11)


def test_the_conflict_goes_on_with_the_same_dice(table):
    assert [side["dice"] for side in table.conflict["sides"]] == VERGE["dice"]
    table.gm.do("verge.pass")
    table.ann.do("verge.pass")
    table.gm.do("verge.roll")
    assert {side.seat.name: side.faces for side in Side.objects.all()} == VERGE["next roll"]


def test_the_open_offer_is_accepted_and_the_open_request_answered(game):
    credits = game.ada["credits"]
    game.research.do("trade.accept", offer=Offer.objects.get(state="open"))
    assert (game.ada.cards, game.ada["credits"], game.ada["cog"]) == (["Door"], credits + 3, 2)
    assert "Crowbar" in game.ceo.cards

    game.control.do("desk.reply", request=Request.objects.get(open=True), credits=2)
    assert (game.fay["credits"], game.control.panel("queue")["requests"]) == (7, [])


@pytest.mark.parametrize(
    ("command", "seen", "now", "undone"),
    [
        (
            "trade.accept",
            lambda game: (game.ben.cards, game.ben["credits"]),
            (["Patch"], 3),
            ([], 5),
        ),
        ("trade.offer", lambda game: Offer.objects.count(), 2, 1),
        ("journal.undo", lambda game: Offer.objects.count(), 2, 3),
        ("desk.reply", lambda game: Request.objects.filter(open=True).count(), 1, 2),
        ("upkeep.commit", lambda game: game.ceo["income"], 11, 9),
        ("run.muster", lambda game: bool(game.control.panel("run_board")["muster"]), False, True),
    ],
)
def test_an_old_entry_is_undone_and_redone(game, command, seen, now, undone):
    assert seen(game) == now
    undo = game.undo(game.log.filter(command=command, undone=False).first(), together=30)
    assert (seen(game), game.faults()) == (undone, [])
    game.undo(undo)
    assert seen(game) == now
    assert numbers(game, RUNNING_HOT["numbers"]) == RUNNING_HOT["numbers"]


def test_an_old_move_in_the_conflict_is_undone_and_redone(table):
    undo = table.undo(table.log.get(command="verge.activate"))
    assert (table.ann["tokens"], table.side(table.ann)["dice"]) == (6, 3)
    table.undo(undo)
    assert numbers(table, VERGE["numbers"]) == VERGE["numbers"]


def test_the_game_rewinds_to_turn_1_and_comes_back(game):
    then, before = RUNNING_HOT["at the start of turn 1's action"], game.snapshot()
    point = game.log.filter(command="clock.advance").last()
    rewind = game.control.do("journal.rewind", to=point)
    assert (game.clock.turn, game.clock.phase, game.faults()) == (1, "action", [])
    assert (numbers(game, then["numbers"]), hands(game)) == (then["numbers"], then["hands"])
    assert [model.objects.count() for model in (Offer, Request, TurnSheet)] == [0, 1, 0]

    game.undo(rewind)
    assert game.snapshot() == before


def test_a_link_reissued_then_does_not_come_back_from_an_earlier_backup(game):
    restore("before-the-reissue.zip", replace=True)
    assert (opens(RUNNING_HOT["tokens"]["Ben"]), opens(RUNNING_HOT["revoked"])) == (200, 401)


def test_a_link_reissued_since_does_not_come_back_from_an_old_backup(game):
    game.wait(1)
    game.control.do("seat.reissue", seat=game.ada)
    new = game.ada.pass_.token
    for name in ("backup.zip", "before-the-reissue.zip", "backup.zip"):
        restore(name, replace=True)
        assert (opens(new), opens(RUNNING_HOT["tokens"]["Ada"])) == (200, 401)


def test_an_old_backup_brings_the_link_that_was_reissued_on_another_computer(db, time):
    restore("before-the-reissue.zip")
    assert opens(RUNNING_HOT["revoked"]) == 200
    restore("backup.zip", replace=True)
    assert (opens(RUNNING_HOT["tokens"]["Ben"]), opens(RUNNING_HOT["revoked"])) == (200, 401)


def test_the_library_fixture_loads_and_makes_games(db, time):
    call_command("loaddata", FILES / "library.json.gz", verbosity=0)
    made = {}
    for kept in Pack.objects.all():
        system = library.system_of(kept)
        pack = games.read(system, library.papers_of(kept))
        made[system] = Play(games.create(system, pack=pack), time)
    assert (made["running-hot"].ceo["credits"], made["verge"].ann.name) == (30, "Ann")
    assert Card.objects.get(name="Crowbar").facts["image"] == Picture.objects.get().pk


def schema():
    found, reader = {}, connection.introspection
    with connection.cursor() as cursor:
        for table in reader.table_names(cursor):
            columns = reader.get_table_description(cursor, table)
            found[table] = (
                {(each.name, each.type_code, each.display_size, each.null_ok) for each in columns},
                reader.get_constraints(cursor, table),
            )
    return found


def test_the_migrated_database_is_laid_out_as_a_new_one_is(migrated_database, db):
    with using(migrated_database):
        migrated = schema()
    assert migrated == schema()


@pytest.mark.parametrize(
    ("model", "link"), [(Offer, "maker"), (Request, "seat"), (TurnSheet, "game")]
)
def test_a_later_migration_can_alter_a_table_that_moved(migrated_database, db, model, link):
    """Its indexes and constraints may be named after the table that it was."""

    def indexed():
        found = schema()[model._meta.db_table][1].values()
        return [each for each in found if each["columns"] == [old.column]]

    old = model._meta.get_field(link)
    new = models.CharField(max_length=20, db_column=old.column)
    new.set_attributes_from_name(link)
    new.model = model
    with using(migrated_database), connection.constraint_checks_disabled(), rolled_back():
        assert indexed()
        with connection.schema_editor() as editor:
            editor.alter_field(model, old, new)
        assert indexed() == []
