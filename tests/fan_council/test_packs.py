"""The workbook, read in and written out."""

import io

import pytest
from openpyxl import load_workbook

from megagame.core.bots import rehearsal
from megagame.core.packs import games, sources, uploads
from megagame.decks import export
from megagame.systems.fan_council.models import Faction, Hex
from tests import copying
from tests.cast import refused
from tests.fan_council.cast import SHEETS, Campaign, problems, start

UNITS = "name,faction,hex,formations,fp,quality,lost\nOdd,"
HEXES = SHEETS["hexes"].replace("hex,owner,name,elements", "hex,owner,name,elements,status") + "\n"


@pytest.mark.parametrize(
    ("sheet", "text", "said"),
    [
        (
            "units",
            UNITS + "Reed,0101,Medium Mech Company",
            "row 2, faction: There is no faction “Reed”. Did you mean “Red”?",
        ),
        ("units", UNITS + "Red,9999,Medium Mech Company", "row 2, hex: There is no hex 9999."),
        ("units", UNITS + "Red,Redhold,Medium Mech Company", "“Redhold” isn't a hex"),
        ("units", UNITS + "Red,0101,Medum Mech Company", "Did you mean “Medium Mech Company”?"),
        ("units", UNITS + "Red,0101", "Say what it is made of"),
        ("units", UNITS + "Red,0101,,2,heroic", "Only special forces"),
        ("units", UNITS + "Red,0101,,2,,3", "only 2 FP to lose"),
        ("units", UNITS + 'Red,0101,,"1,250"', "could be read two ways"),
        ("hexes", HEXES + "20-20,Red", "“20-20” isn't a hex"),
        ("hexes", HEXES + "2020,Gold", "can hold no hex"),
        ("hexes", HEXES + "2020,,,Factry", "There is no element “Factry”."),
        ("hexes", HEXES + "2020,,,MF (shiny)", "means nothing in brackets"),
        ("hexes", HEXES + "2020,,,,sad", "isn't a status"),
        ("routes", "from,to,length\n0101,H0909,3", "There is no hex H0909."),
        ("calendar", "time_zone\nEurope/Londn", "Did you mean “Europe/London”?"),
        ("prices", "price,value\nregular,0", "must be above 0"),
        ("prices", "price,value\nmf cots,1", "Did you mean “mf_cost”?"),
        ("tables", "table,roll,result\nresolution,7,lots", "isn't a number"),
        ("tables", "table,roll,result\nsabotage,7,boom", "results are: fails"),
        (
            "pacts",
            "kind,faction,other\ncontract,Red,Gold",
            "rp: This kind of pact can't do without it.",
        ),
        ("roster", "name,faction\nAnn,", "A player needs a faction."),
    ],
)
def test_a_bad_cell_is_named_with_its_cause(db, tmp_path, sheet, text, said):
    (problem,) = problems(tmp_path, **{sheet: text})
    assert said in problem


def test_cells_as_people_type_them(db, tmp_path, time):
    made_of = "3 heavy armour companies, Light 'Mech Company x2"
    units = f"Unit;Faction;Location;Formations;Skill;Lost\nOdd;red;101;{made_of};Veteran;0,25"
    game = start(
        tmp_path,
        time,
        units=units,
        hexes=HEXES + '2020,Red,,"RCW, 2 military factories",Terrorized 2',
        calendar="Time zone\neurope/paris",
    )
    assert (game.unit("Odd").at, str(game.fp("Odd"))) == ("0101", "4.50")
    assert (game.elements("2020"), game.public("2020")) == (
        ["regional_capital", "mf", "mf"],
        ("RED", "T"),
    )
    assert game.ann.draft["deadline"].endswith("CET")


def test_a_pack_changes_prices_tables_and_formations(game):
    game.imports(
        prices="price,value\nmf cost,10.5",
        tables="table,roll,result\nbonus price,1,3",
        formations="name,kind,fp\nWar Elephant,ground,2",
    )
    assert game.ann.order("improve", option="mf", hex="0302") == "10.5 RP"
    assert game.ann.order("garrison", hex="0402", bonus="1") == "1.5 RP"
    assert (
        game.ann.order(
            "build", name="Herd", formations={"War Elephant": 1}, option="transported", hex="0101"
        )
        == "2 RP"
    )


def test_importing_the_first_file_again_leaves_play_standing(game):
    game.ann.order("move", units="Lancers", path="0202")
    game.month()
    rp = game.ann["rp"]
    game.imports(
        units=SHEETS["units"].replace("Guards,Red,0302", "Guards,Red,0101"),
        factions=SHEETS["factions"],
    )
    assert (game.unit("Lancers").at, game.unit("Guards").at, game.ann["rp"]) == ("0202", "0101", rp)


def test_a_gm_changes_only_the_cells_that_they_touched(game):
    was = [
        f"{it['name']}={it['value']}"
        for it in game.control.panel("amending", thing="unit", code="RED LANCERS")["cells"]
    ]
    game.amend("unit", "Lancers", hex="0202")
    typed = [it.replace("regular", "elite") for it in was]
    game.control.do(
        "campaign.amend", thing="unit", code="RED LANCERS", cells=typed, was=was, reason="Valour"
    )
    assert (game.unit("Lancers").at, game.ann.told[0]) == (
        "0202",
        "The GMs have changed Lancers: quality is elite. Valour",
    )
    with refused("Hex: There is no hex 7777"):
        game.amend("unit", "Lancers", hex="7777")


def test_the_demo_is_fought_over_by_bots_and_exports_as_it_then_stands(
    db, time, monkeypatch, tmp_path
):
    monkeypatch.undo()
    game = Campaign(copying.create("fan-council", games.demo_pack("fan-council"), seed=2), time)
    assert (Hex.objects.count() >= 400, Faction.objects.count() >= 8) == (True, True)
    played = rehearsal.play(game.scene.game, 2)
    assert (played.errors, played.tallies[-1]["operations"] > 20) == (0, True)
    assert "Territory, in hexes" in game.system.bots.report([played.tallies])

    rows = sources.of(game.scene.game)
    suffix, data = export.export(game.system.sheets, rows)
    (path := tmp_path / f"campaign.{suffix.strip('.')}").write_bytes(data)
    assert sources.of(games.create("fan-council", pack=path)) == rows


def test_an_export_imported_turns_later_changes_only_what_was_typed_in_it(game, tmp_path):
    def imported(price):
        row = next(it for it in book["prices"].iter_rows() if it[0].value == "mf_cost")
        row[1].value = price
        book.save(path := tmp_path / "export.xlsx")
        upload = uploads.stash("Export", sources.opened(path), game=game.scene.game)
        game.control.do("pack.import", upload=upload)
        return sources.of(game.scene.game)

    def priced(rows, price):
        prices = [
            it | {"value": price} if it["price"] == "mf_cost" else it for it in rows["prices"]
        ]
        return rows | {"prices": prices}

    game.ann.order("move", units="Scouts", path="0202")
    game.month()
    game.next_turn()
    game.add_unit("Levy", "Red", "0101", "Medium Mech Company")
    game.add_unit("Rabble", "Red", "0101", "Medium Mech Company")
    book = load_workbook(io.BytesIO(sources.exported(game.scene.game)[1]))
    usual = next(it[1] for it in book["prices"].values if it[0] == "mf_cost")
    game.control.do("campaign.amend", thing="unit", code=game.unit("Rabble").code, remove=True)
    for price, to in (("99", "0201"), (usual, "0102")):
        for name in ("Scouts", "Levy"):
            game.amend("unit", name, hex=to)
        game.next_turn()
        expected = priced(sources.of(game.scene.game), price)
        assert imported(price) == expected


def test_a_sheet_read_alone_is_as_it_is_in_the_whole_campaign(game):
    game.ann.order("move", units="Lancers", path="0101")
    game.month()
    whole = sources.of(game.scene.game)
    assert {name: sources.of(game.scene.game, name)[name] for name in whole} == whole
