"""Text files, folders and images as organisers keep them."""

import csv
import io
import json
import unicodedata

import pytest
from django.core.management import CommandError
from PIL import Image

from megagame.core.kit.registry import all_systems
from megagame.core.packs import games, sources
from megagame.decks import export
from megagame.decks.models import Picture
from tests import pack
from tests.decks.reading import a_png, cells, opened, said, zipped
from tests.organiser import confirm, run, upload

GEAR = "code,name,category,cost,effect\nX1,{},permanent,1,{}\n"
NAMES = [
    ("Łucja Wąs", "cp1250"),
    ("Ольга", "cp1251"),
    ("Zoë Müller", "mac-roman"),
    ("さくら", "cp932"),
]


@pytest.mark.parametrize(("name", "encoding"), NAMES)
def test_an_encoding_is_assumed_aloud_and_can_be_chosen(host, tmp_path, name, encoding):
    (file := tmp_path / "players.csv").write_bytes(f"name\r{name}\r".encode(encoding))
    preview = upload(host, file.name, file.read_bytes())
    misread = name.encode(encoding).decode("cp1252")
    assert f"read as Windows-1252 (Western European), which gives “{misread}”" in preview.text

    chosen = host.post(preview.request["PATH_INFO"], {"encoding": encoding}, follow=True)
    assert chosen.context["changes"][0]["added"] == [name]
    found = json.loads(run("import_deck", file, "--check", "--json", "--encoding", encoding))
    assert [card["name"] for card in found["cards"]] == [name]


def test_text_that_cannot_be_the_assumed_encoding_can_still_be_given_its_own(host):
    preview = upload(host, "players.csv", "name\nŤažká".encode("cp1250"))
    assert "neither Unicode nor Windows-1252" in preview.text
    chosen = host.post(preview.request["PATH_INFO"], {"encoding": "cp1250"}, follow=True)
    assert chosen.context["changes"][0]["added"] == ["Ťažká"]


def test_a_chosen_encoding_leaves_unicode_alone():
    found = opened("players.csv", "name\nZoë", encoding="cp1251")
    assert (cells(found, "name"), found.notes) == (["Zoë"], [])


@pytest.mark.parametrize("encoding", ["klingon", "rot13"])
def test_an_encoding_that_is_none_is_refused(db, small_pack, encoding):
    with pytest.raises(CommandError, match="There is no encoding"):
        run("import_deck", small_pack, "--encoding", encoding)


@pytest.mark.parametrize(
    "error",
    [
        "#ERROR!",
        "Err:509",
        "#NOM?",
        "#BEZUG!",
        "#¡DIV/0!",
        "#¿NOMBRE?",
        "#NV",
        "#N/B",
        "#ИМЯ?",
        "#Н/Д",
        "#SPILL!",
        "Fehler:502",
    ],
)
def test_any_spreadsheets_error_is_a_problem(error):
    (problem,) = opened("equipment.csv", GEAR.format("Key", error)).problems
    assert (problem.column, "apostrophe first: '+1 Brawn" in problem.message) == ("effect", True)


@pytest.mark.parametrize("name", ["#1 Fan", "#YOLO", "#winning!", "Room:509", "None", "Total"])
def test_a_name_that_only_looks_odd_is_kept(name):
    assert cells(opened("equipment.csv", GEAR.format(name, "+1 Brawn")), "name") == [name]


def test_an_apostrophe_that_keeps_a_cell_as_text_is_not_part_of_it():
    assert cells(opened("equipment.csv", GEAR.format("Key", "'+1 Hack")), "effect") == ["+1 Hack"]


@pytest.mark.parametrize("code", ["02-Jan", "1.00E+05"])
def test_a_code_that_excel_mangled_before_saving_is_a_problem(code):
    text = GEAR.format("Key", "+1 Hack").replace("X1", code)
    assert "Format the cell as text" in said(opened("equipment.csv", text))


def test_ticks_and_crosses_are_yes_and_no():
    marks = ["✓", "✔️", "☑", "WAHR", "✗", "☐", "FAUX", "-"]
    text = "name,cost,researched\n" + "\n".join(f"T{n},1,{it}" for n, it in enumerate(marks))
    assert cells(opened("facility_types.csv", text), "researched") == [
        *["yes"] * 4,
        *["no"] * 3,
        None,
    ]


def test_a_dash_is_blank_and_a_price_may_have_its_unit():
    top = "name,kind,cost,challenge,consequence,charge_cost,charge_consequence\n"
    rows = "Low,physical,-,Brawn (2),1 Tag,n/a,-\nHigh,physical,3 cr,Brawn (3),1 Tag,,None"
    clean = "Low,physical,,Brawn (2),1 Tag\nHigh,physical,3,Brawn (3),1 Tag"
    assert opened("a.csv", top + rows).cells == opened("a.csv", top + clean).cells != {}


@pytest.mark.parametrize("cost", ["3k", "3 or 4", "2 each", "3-4", "100%"])
def test_a_price_that_says_more_than_its_unit_is_a_problem(cost):
    text = GEAR.format("Key", "+1 Hack").replace(",1,", f",{cost},")
    assert "isn't a whole number" in said(opened("equipment.csv", text))


@pytest.mark.parametrize("system", all_systems())
@pytest.mark.parametrize("nothing", ["-", "N/A", "—"])
def test_a_dash_in_every_blank_of_every_sheet_changes_nothing(db, system, nothing):
    demo, sheets = games.read(system).cells, games.read(system).sheets
    files = {}
    for sheet in sheets:
        rows = [[row.get(name, nothing) for name in sheet.columns] for row in demo[sheet.name]]
        lines = [sheet.columns, *rows, ["Total", len(rows)]]
        csv.writer(text := io.StringIO(), csv.excel_tab).writerows(lines)
        files[f"{sheet.name}.tsv"] = text.getvalue()
    assert opened("pack.zip", zipped(files)).cells == demo


def test_none_is_something_to_vote_for():
    text = "name,resolution_1,resolution_2,resolution_3\nTax,Some,All,None"
    assert cells(opened("agendas.csv", text), "resolution_3") == ["None"]


def test_a_ruled_line_or_a_code_fence_is_not_a_player():
    found = opened("players.csv", "```\nname\nAda\n-----\nBo\n```")
    assert (cells(found, "name"), "only a line" in said(found)) == (["Ada", "Bo"], True)


def test_a_count_under_a_list_of_players_is_not_a_player():
    found = opened("players.csv", "name\nAda\nBo\nTotal: 2")
    assert (cells(found, "name"), "row 4 holds totals" in said(found)) == (["Ada", "Bo"], True)


def test_what_would_be_taken_for_a_habit_comes_back_from_an_export(db):
    rows = {"players": [{"code": name.upper(), "name": name} for name in ("-", "Total", "#REF!")]}
    _, data = export.export(all_systems()["verge"].sheets, rows)
    assert opened("pack.xlsx", data).cells == rows


def test_a_cell_that_opens_with_a_quoted_word_is_read_as_typed():
    text = 'name\tabout\ttext\n"Lucky" Coin\tAcme\t"One\n""Two"" three"'
    (row,) = opened("blackmail.tsv", text).cells["blackmail"]
    assert (row["name"], row["text"]) == ('"Lucky" Coin', 'One\n"Two" three')


def test_a_groups_heading_tells_two_costs_apart():
    text = ",,,,Charge\nname,kind,challenge,consequence,cost,consequence\nA,cyber,Hack (1),,2,1 Tag"
    found = opened("protection.csv", text)
    assert (cells(found, "cost"), cells(found, "charge_cost")) == ([None], [2])


def test_yaml_keeps_what_was_typed():
    rows = "[{code: 010, name: Off}, {code: 1:30, name: 2027-01-02, email: ~}]"
    found = opened("a.yaml", f"- {{model: decks.pack, fields: {{sheets: {{players: {rows}}}}}}}")
    assert (cells(found, "code"), cells(found, "name")) == (["010", "1:30"], ["Off", "2027-01-02"])


def test_sheets_in_subfolders_are_read_but_not_those_in_hidden_ones(db, tmp_path):
    for folder, name in (("decks/gear", "Key"), (".git", "Junk")):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "equipment.csv").write_text(GEAR.format(name, "+1 Hack"))
    assert cells(games.read("running-hot", sources.opened(tmp_path)), "name") == ["Key"]


def unflagged(files):
    """As macOS zips them."""
    data = zipped({name.replace("é", "##"): each for name, each in files.items()})
    return data.replace(b"Caf##", "Café".encode())


@pytest.mark.parametrize(
    ("file", "zipper"),
    [
        (unicodedata.normalize("NFD", "Café Noir.png"), zipped),
        ("Café Noir.png", unflagged),
        ("art/café_noir.PNG", zipped),
    ],
)
def test_an_image_finds_its_card(db, file, zipper):
    found = opened("a.zip", zipper({"gear.csv": GEAR.format("Café Noir", ""), file: a_png()}))
    assert (cells(found, "image"), found.notes) == ([Picture.objects.get().pk], [])


def test_an_image_that_no_card_uses_gets_a_note(db):
    files = {"gear.csv": GEAR.format("Key", "+1 Hack"), "lock.png": a_png(), "key.heic": b""}
    notes = said(opened("a.zip", zipped(files)))
    assert "No row uses lock.png" in notes
    assert "key.heic was left out. Save this image as JPEG" in notes


def test_a_sixteen_bit_image_keeps_its_greys(db):
    opened("grey.png", a_png("I;16", 0x4000))
    red, *_ = Image.open(io.BytesIO(Picture.objects.get().webp)).convert("RGB").getpixel((5, 5))
    assert 60 < red < 68


def test_a_name_with_a_comma_matches_in_a_list_and_follows_its_card(game):
    game.imports(
        protection='code,name,kind,challenge\nX1,"Stop, Thief",physical,Brawn (2)',
        facilities='code,name,type,protection\nZ1,Shed,Research,"Door, stop, thief, Camera"',
    )
    game.imports(protection="code,name,kind\nX1,Halt,physical")
    assert sources.of(game.scene.game)["facilities"][-1]["protection"] == "Door; Halt; Camera"


def test_straight_and_curly_apostrophes_match(host, game):
    game.imports(protection="code,name,kind,challenge\nX1,Vulcan’s Hound,physical,Brawn (2)")
    game.imports(equipment=GEAR.format("Bone", "Beat Vulcan's Hound"))
    confirm(host, upload(host, "holdings.csv", b"holder,card\nAcme.,Vulcan's Hound", game))
    assert game.security.cards == ["Vulcan’s Hound"]


def test_a_row_with_no_code_is_given_one(db, tmp_path):
    deck = pack.SHEETS["equipment"] + "\n,Tin Opener,permanent,3,+1 Brawn"
    found = games.read("running-hot", pack.write(tmp_path, equipment=deck))
    assert (found.problems, found.cells["equipment"][-1]["code"]) == ([], "TIN OPENER")
