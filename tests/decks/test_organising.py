"""The organiser's pages, and the commands that do the same."""

import io
import json
import re
from collections import Counter

import pytest
from django.core.management import CommandError, call_command
from django.test import Client
from openpyxl import load_workbook
from PIL import Image

from megagame.core.access import organisers
from megagame.core.models import Game
from megagame.core.packs import games, library, sources
from megagame.decks import models
from tests import pack
from tests.decks.reading import opened, zipped
from tests.decks.test_reader import CARDS, HEADINGS, saved
from tests.organiser import confirm, edit, exported, run, upload
from tests.screens import fetched_by


def a_picture():
    Image.new("RGB", (1500, 2100), "red").save(out := io.BytesIO(), "JPEG")
    return out.getvalue()


def test_a_preview_says_what_would_change_and_changes_nothing(host, game):
    before = game.snapshot()
    rows = [
        HEADINGS,
        ["P2", "Camera", "physical", "2", "Hack (7)", "2 Alerts"],
        ["X1", "Odd", "cyber", "", "Sing"],
    ]
    preview = upload(host, "deck.csv", saved(rows), game)

    (changes,) = preview.context["changes"]
    assert (changes["added"], len(changes["kept"])) == (["Odd"], 16)
    assert changes["changed"] == [("Camera", [("challenge", "Hack (1)", "Hack (7)")])]
    assert "Reads as: Hack (7). 2 Alerts." in preview.text
    assert (preview.context["manual"], game.snapshot()) == (1, before)

    confirm(host, preview)
    assert game.log[0].summary == "Protection: added Odd, changed Camera."


def test_a_column_is_mapped_on_the_page(host, game):
    rows = [[*HEADINGS[:5], "Outcome"], ["X1", *CARDS[0][1:]]]
    preview = upload(host, "deck.csv", saved(rows), game)
    assert confirm(host, preview).status_code == 409

    chosen = {"column-0-Outcome": "consequence"}
    confirm(host, host.post(preview.request["PATH_INFO"], chosen, follow=True))
    assert game.card("X1").facts["consequence"] == "1 Wound, 1 Tag"


def test_one_deck_makes_a_game_over_the_demo(host):
    confirm(host, upload(host, "deck.csv", saved([HEADINGS, *CARDS])), name="Mine")
    rows = sources.of(Game.objects.get(name="Mine"))
    assert (len(rows["roster"]), rows["protection"][-1]["name"]) == (45, "Gödel’s Gate")


def test_a_pack_exports_and_imports_back_the_same_and_a_formula_stays_text(host, game):
    assert edit(host, game, "protection/P2", name="=1+1").status_code == 302
    data = exported(host, game.id)
    cell = load_workbook(io.BytesIO(data))["protection"]["B3"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")

    confirm(host, upload(host, "pack.xlsx", data), name="Again")
    assert sources.of(Game.objects.get(name="Again")) == sources.of(game.scene.game)


def test_the_demo_workbook_is_the_demo(host):
    demo = b"".join(host.get("/organiser/template/running-hot/demo/").streaming_content)
    assert opened("demo.xlsx", demo).cells == games.read("running-hot").cells


def test_a_card_that_is_only_an_image_is_manual_and_as_secret_as_the_card(host, game):
    files = {"protection.csv": "code,name,kind\nX1,Painting,physical", "art/x1.JPG": a_picture()}
    confirm(host, upload(host, "art.zip", zipped(files), game))
    url = f"/picture/{game.card('X1').facts['image']}"
    game.defend("Guard", "Painting")
    game.raid(game.ada)
    assert url not in "".join(fetched_by(game.ada))

    game.win()
    game.ada.move("press_on")
    assert (game.run.step, url in game.ada.browser().get(game.ada.url).text) == ("declare", True)
    assert Image.open(io.BytesIO(game.ada.browser().get(url).content)).size == (643, 900)
    assert Client().get(url).status_code == 404
    assert not upload(host, "pack.zip", exported(host, game.id), game).context["changes_anything"]


def test_any_card_seat_or_setting_is_edited_in_the_browser(host, game):
    edit(host, game, "roster/Ceo", briefing="A new aim")
    edit(host, game, "settings/new", setting="Go seconds", value=30)
    edit(host, game, "holdings/ACME P1", count=3)
    edit(host, game, "equipment/Map", remove="")
    assert game.ceo.panel("briefing")["briefing"] == "A new aim"
    assert game.scene.setting(game.system.setting("go_seconds")) == 30
    assert (game.security.cards.count("Guard"), "Map" in str(game.ada.panel("market"))) == (
        3,
        False,
    )


def test_a_bad_or_stale_edit_keeps_what_was_typed(host, game):
    for cells, why in [
        ({"cost": "lots"}, "isn&#x27;t a whole number"),
        ({"seen": "old"}, "Someone changed this"),
    ]:
        page = edit(host, game, "protection/P2", name="Eye", **cells)
        assert (page.status_code, why in page.text, 'value="Eye"' in page.text) == (400, True, True)
    assert "already a" in edit(host, game, "protection/new", code="p1", name="Eye").text
    assert game.log.count() == 1


def test_a_clone_has_the_corrections_and_none_of_the_play(host, game, time):
    edit(host, game, "protection/P2", name="Eye")
    game.next_turn()
    host.post(f"/organiser/game/{game.id}/clone/", {"name": "Next year"})
    clone = type(game)(Game.objects.get(name="Next year"), time)
    assert (clone.clock.turn, clone.ceo["credits"], "Eye" in clone.ceo.cards) == (1, 30, True)


def test_an_organiser_reaches_only_their_own_games_uploads_and_library(host, game):
    preview = upload(host, "deck.csv", saved([HEADINGS, *CARDS]), game)
    confirm(host, preview, do="keep", name="Hidden")
    ann = Client()
    ann.post(organisers.invite(organisers.named("ann")))
    paths = [
        f"/organiser/game/{game.id}/{rest}"
        for rest in ("", "export/", "roster/", "roster/edit/?row=A1")
    ]
    for path in (*paths, preview.request["PATH_INFO"]):
        assert (ann.get(path).status_code, game.control.browser().get(path).status_code) == (
            404,
            302,
        )
    assert ann.post("/organiser/library/hidden/").status_code == 404
    assert upload(ann, "deck.csv", b"", game).status_code == 404


@pytest.mark.parametrize("form", ["json", "yaml"])
def test_a_fixture_round_trips_through_dumpdata_loaddata_and_the_page(
    host, small_pack, tmp_path, form
):
    run("import_deck", small_pack)
    kept, dump = models.Pack.objects.get(), tmp_path / f"dump.{form}"
    run("dumpdata", "decks", "--format", form, "--output", dump)
    kept_id, rows = kept.pk, kept.sheets
    kept.delete()

    run("loaddata", dump)
    made = json.loads(run("new_game", "--json", "--pack", kept_id))
    assert sources.of(Game.objects.get(pk=made["game"])) == rows
    confirm(host, upload(host, dump.name, dump.read_bytes()), name="Again")
    assert sources.of(Game.objects.get(name="Again")) == rows


def test_the_extra_deck_loads_and_plays_itself(host, game):
    run("loaddata", "night-shift")
    preview = host.post("/organiser/library/night-shift/", {"game": game.id}, follow=True)
    assert (preview.context["cards"], preview.context["manual"]) == (10, 0)
    confirm(host, preview)
    assert "Time Lock" in str(game.security.panel("shop"))


def test_import_deck_checks_without_a_game_and_says_how_each_card_reads(db, tmp_path):
    (file := tmp_path / "deck.csv").write_bytes(
        saved([HEADINGS, *CARDS, ["X", "Odd", "cyber", "", "Sing"]])
    )
    found = json.loads(run("import_deck", file, "--check", "--json", "--kind", "protection"))
    assert [(card["code"], card["automatic"], card["reads_as"]) for card in found["cards"]] == [
        ("P1", True, "Brawn (2). A runner takes 1 Wound and 1 Tag."),
        ("C1", True, "Hack (4). A runner takes 1 Tag. End the Run."),
        ("X", False, None),
    ]
    assert (found["problems"], models.Pack.objects.count()) == ([], 0)


def test_import_deck_checks_a_whole_pack_as_a_whole(db, tmp_path):
    crowded = "code,name,owner,type,protection\nHQ,HQ,Acme,Corporate,Door;Lift;Tar;Toll"
    with pytest.raises(CommandError, match="row 2, protection: All 3 physical slots are full"):
        run("import_deck", pack.write(tmp_path, facilities=crowded), "--check")
    assert not Game.objects.exists()


def test_a_printed_set_has_every_copy_with_its_price(game):
    def printed(sheet):
        sheets = game.control.panel("cut_outs", sheet=sheet)["sheets"]
        return Counter((card["code"], card["caption"]) for each in sheets for card in each)

    protection = printed("protection")
    # Two in the shop, two in Acme's hand and one in the Tower; a rumour's stock; and a hidden one.
    assert [
        protection[each] for each in (("P1", "3 Credits"), ("P9", "9 Credits"), ("P10", ""))
    ] == [5, 3, 1]
    assert printed("research_cards") == {
        ("R1", "Acme"): 8,
        ("R1", "Rival"): 8,
        ("R2", "Public deck"): 8,
        ("R3", "Costs 2 Cog and 1 Brain"): 1,
    }
    assert (printed("technologies")["T4", ""], printed("technologies")["T5", ""]) == (2, 1)
    assert printed("") >= protection + printed("agendas")


def test_control_prints_briefings_a_cast_list_and_helper_sheets(game):
    def printed(what):
        return game.control.browser().get(f"{game.control.url}print/{what}").text

    assert "Ada's secret aim" in printed("briefings/")
    assert ("Minister" in printed("cast_list/"), "secret aim" in printed("cast_list/")) == (
        True,
        False,
    )
    sheets = printed("helper_sheets/").replace("\n", "")
    assert re.search(r"Ada.*?Brawn</th><td>3</td><td>1</td><td>1</td>", sheets)
    assert game.ceo.browser().get(f"{game.ceo.url}print/briefings/").status_code == 404


def test_the_docs_give_every_column():
    docs = (games.demo_pack("running-hot").parents[1] / "docs" / "packs.md").read_text("utf-8")
    for sheet in games.read("running-hot").sheets:
        row = re.search(rf"^\| \**{sheet.name}\** \|.*", docs, re.M)[0]
        assert [
            name for name in sheet.columns if not re.search(r"_[2-4]$", name) and name not in row
        ] == []


def test_a_pack_in_the_library_makes_a_game_of_its_own_rules(db):
    kept = library.keep("Our story", games.read("verge").cells).pack
    call_command("new_game", "--pack", kept.pk, stdout=io.StringIO())
    assert Game.objects.get().system == "verge"
