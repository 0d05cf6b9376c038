"""What the importer says leads to the fix."""

import csv
import io
import json
import random

import pytest
from django.core.management import CommandError
from openpyxl import load_workbook

from megagame.core.kit.registry import all_systems
from megagame.core.models import Game
from megagame.core.packs import games, sources
from megagame.decks.blank import GUIDE
from megagame.decks.cells import Number, OneOf
from research.effects import Unlockables
from tests import pack
from tests.decks.reading import opened, said
from tests.decks.workbooks import saved_as
from tests.organiser import confirm, run, upload


def spoilt(system, seed):
    """The demo with ten bad cells, and the rows that have them."""
    chance, rows, bad = random.Random(seed), games.read(system).cells, set()
    for sheet in chance.choices(games.read(system).sheets, k=10):
        strict = [*sheet.columns_of(Number), *sheet.columns_of(OneOf), *sheet.refers]
        place = chance.randrange(len(rows[sheet.name]))
        row = rows[sheet.name][place]
        spoilable = [c for c in row if c in (*strict, "name", "from", "time_zone", "paths")]
        spoilable = spoilable or ["code"]
        if (column := chance.choice(spoilable)) == "name":
            row[column] = ""
        else:
            row[column] = "Unlock: Qqq" if column == "effect" else f"qqq {len(bad)}"
        bad.add((f"Ours, {sheet.name}", place + 2))
    return games.read(system, sources.as_papers("Ours", rows)), bad


@pytest.mark.parametrize("system", all_systems())
@pytest.mark.parametrize("seed", range(4))
def test_only_rows_with_a_bad_cell_are_blamed(db, system, seed):
    found, bad = spoilt(system, seed)
    blamed = {(each.file, each.row) for each in games.try_out(system, found)}
    assert (blamed - bad, bool(blamed)) == (set(), True)


def test_a_misspelt_name_that_many_rows_use_is_one_problem(db, tmp_path):
    types = pack.SHEETS["facility_types"].replace("Corporate", "Corprate")
    places = pack.SHEETS["facilities"] + "\nX,Annexe,RIVAL,Corporate"
    found = games.read("running-hot", pack.write(tmp_path, facility_types=types, facilities=places))
    (problem,) = games.try_out("running-hot", found)
    assert problem.message.endswith("“Corprate”? It is also named in facilities.csv, rows 5 and 7.")


@pytest.mark.parametrize(
    ("effect", "cards", "manual"),
    [
        ("Unlock: Door, Lift", ["Door", "Lift"], []),
        ("Unlocks the Door, Lift and Tar.", ["Door", "Lift", "Tar"], []),
        ("Unlock: Door. Income +1", ["Door"], ["Income +1"]),
        ("Unlock: Door, Income +1", ["Door"], ["Income +1"]),
        ("Income +1. Unlock: Door. Unlock: Lift", ["Door", "Lift"], ["Income +1."]),
        ("Unlock: Dr. No, Smoke and Mirrors", ["Dr. No", "Smoke and Mirrors"], []),
        ("Relax. Unlock your potential", [], ["Relax. Unlock your potential"]),
        ("If you win, unlock Door", [], ["If you win, unlock Door"]),
    ],
)
def test_a_technology_may_unlock_a_list_and_go_on(game, effect, cards, manual):
    game.imports(
        equipment="name,category,effect\nDr. No,permanent,Ask\nSmoke and Mirrors,permanent,Ask",
        technologies=f'code,name,effect,cog\nT99,Keys,"{effect}",1',
    )
    read = Unlockables(game.scene).read(game.card("T99").facts["effect"])
    assert ([card.name for card in read.cards], read.manual) == (cards, manual)


def test_a_lone_deck_says_what_only_a_pack_can_check(db, tmp_path):
    (file := tmp_path / "technologies.csv").write_text('name,effect,cog\nKeys,"Unlock: A, B",1')
    found = json.loads(run("import_deck", file, "--check", "--json"))
    assert found["cards"][0]["reads_as"] == "Unlock A. Unlock B."
    assert "nothing has checked the names in technologies (effect)" in found["notes"][0]


def test_a_lone_settings_sheet_is_checked(db, tmp_path):
    (file := tmp_path / "settings.csv").write_text("setting,value\nstabilty,5\nSetup minutes,0")
    with pytest.raises(CommandError, match=r"(?s)Did you mean “stability”.*goes from 1 to 240"):
        run("import_deck", file, "--check")


def test_a_free_technology_is_remarked_on():
    text = "name,effect,cog,starting\nTier two,,,\nLaser,Income +1,3,\nWheel,,,yes"
    assert said(opened("technologies.csv", text)).startswith(
        "technologies.csv, row 2: with no cost and no effect"
    )


def test_a_partial_pack_says_what_it_lacks_and_what_the_demo_adds(host):
    tabs = {name: [*csv.reader(io.StringIO(text))] for name, text in pack.SHEETS.items()}
    del tabs["roster"]
    note = upload(host, "ours.xlsx", saved_as("xlsx", **tabs)).context["notes"][0]
    assert ("have no roster sheet" in note, "45 of roster" in note) == (True, True)


def test_a_workbook_says_which_rules_it_is_for(host, game, tmp_path):
    data = b"".join(host.get("/organiser/template/verge/demo/").streaming_content)
    confirm(host, upload(host, "ours.xlsx", data), name="Ours")
    assert Game.objects.get(name="Ours").system == "verge"
    assert "look like Verge’s, not Running Hot’s" in upload(host, "ours.xlsx", data, game).text
    (file := tmp_path / "ours.xlsx").write_bytes(data)
    assert "Nodes: added" in run("import_deck", file, "--check")


def test_choices_outlast_a_mended_file(host, game):
    def book(kind):
        deck = [["name", "kind", "challenge", "Outcome"], ["Moat", kind, "Brawn (1)", "1 Tag"]]
        return saved_as("xlsx", Deck=deck, Shopping=[["Milk"]])

    first = upload(host, "ours.xlsx", book("wet"), game)
    chosen = {"sheet-0": "protection", "column-0-Outcome": "consequence", "sheet-1": "-"}
    host.post(first.request["PATH_INFO"], chosen)
    earlier = first.context["upload"].pk
    confirm(host, upload(host, "ours (1).xlsx", book("physical"), game, earlier=earlier))
    assert game.card("MOAT").facts["consequence"] == "1 Tag"


def test_back_after_making_a_game_leads_to_that_game(host):
    preview = upload(host, "players.csv", b"name\nAda\nBo")
    confirm(host, preview, name="Ours")
    back = host.get(preview.request["PATH_INFO"])
    assert (back.status_code, "You made Ours" in back.text) == (200, True)


@pytest.mark.parametrize("system", all_systems())
def test_the_blank_workbook_says_what_goes_in_each_column(host, system):
    data = b"".join(host.get(f"/organiser/template/{system}/blank/").streaming_content)
    book, demo = load_workbook(io.BytesIO(data)), games.read(system).cells
    assert [row[:2] for row in book[GUIDE].values if not row[-1]] == []
    for sheet, whole in zip(all_systems()[system].sheets, games.read(system).sheets, strict=True):
        tab = book[sheet.name]
        marked = [f"{name} *" if sheet.requires(name) else name for name in sheet.columns]
        lists = [each for each in tab.data_validations.dataValidation if each.type == "list"]
        menus = [it for it in sheet.columns_of(OneOf).values() if len(",".join(it.options)) <= 255]
        assert ([*tab.values], len(lists)) == ([(*marked,)], len(menus))
        columns = [*(sheet.columns | whole.columns)]
        for place, name in enumerate(columns[len(marked) :], len(marked) + 1):
            tab.cell(1, place, name)
        for row in demo[sheet.name]:
            tab.append([row.get(name) for name in columns])
    book.save(out := io.BytesIO())
    assert opened("ours.xlsx", out.getvalue()).cells == demo


def test_a_missing_sheet_that_stands_alone_is_all_that_the_demo_adds(host):
    tabs = {name: [*csv.reader(io.StringIO(text))] for name, text in pack.SHEETS.items()}
    del tabs["facility_types"]
    note = upload(host, "ours.xlsx", saved_as("xlsx", **tabs)).context["notes"][0]
    assert note.endswith("the demo adds 6 rows: 6 of facility types.")
