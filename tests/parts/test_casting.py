"""The roster's players, briefings and their files."""

import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from council.models import Councillor
from megagame.core.bots import rehearsal
from megagame.core.journal import backups
from megagame.core.models import Game, Seat
from megagame.core.packs import sources
from megagame.core.server.pruning import Pruner
from megagame.decks.models import Document
from tests.cast import Play, refused
from tests.decks.reading import a_pdf, a_png, cells, opened, said, zipped
from tests.organiser import Form, confirm, edit, exported, run, signed_in, upload
from tests.screens import fetched_by, projected

LONG = "# The plan\n\n" + "Keep **quiet**, whatever they offer.\n" * 1300 + "The end."


@pytest.fixture
def host(db):
    return signed_in()


@pytest.fixture
def briefed(host, game):
    files = {
        "roster.csv": 'name,role,briefing,attachments\nAda,runner,ada.md,"Map, old.pdf"',
        "teams.csv": "code,name,kind,attachments\nCATS,Cats,gang,charter",
        "briefings/Ada.md": LONG,
        "Map, old.pdf": a_pdf("A map"),
        "Charter.pdf": a_pdf("A charter"),
        "cats logo.png": a_png(),
    }
    preview = upload(host, "cast.zip", zipped(files), game)
    assert (preview.context["problems"], preview.context["notes"]) == ([], [])
    confirm(host, preview)
    return game


def test_only_control_is_shown_who_plays_a_seat_even_once_the_books_are_open(game):
    game.imports(roster="name,role,Played by,E-mail\nAda,runner,Someone Real,Her <sr@example.org>")
    assert "Someone Real" in str(game.control.panel("seats"))
    assert game.control.panel("seat", seat=game.ada)["seat"]["email"] == "sr@example.org"
    game.until("action")
    game.control.do("clock.finish")
    game.control.do("game.open_books")
    control, paper = game.control.browser(), ["print/debrief/", "print/cast_list/", "badges/"]
    seen = [*fetched_by(game.ada), *fetched_by(game.ben), projected(game)]
    seen += [control.get(game.control.url + each).text for each in paper]
    assert [each for each in seen if "Someone Real" in each or "sr@" in each] == []


@pytest.mark.parametrize("typed", ["tbc", "a@example.org, b@example.org", "a@b.org\nBcc: c@d.org"])
def test_an_address_that_is_not_one_is_a_problem(typed):
    assert "isn't one e-mail" in said(opened("roster.csv", f'name,role,email\nA,press,"{typed}"'))


def test_a_briefing_is_markdown_in_which_html_stays_text(game):
    text = "## Aims\n- *Win* <script>x</script>\n- [Go](javascript:x) ![i](http://elsewhere/i.png)"
    game.imports(roster=f'name,role,briefing\nAda,runner,"{text}"')
    page = game.ada.browser().get(game.ada.url).text
    assert "<h4>Aims</h4>" in page
    assert "<li><em>Win</em> &lt;script&gt;" in page
    assert ('href="javascript' in page, 'src="http://elsewhere' in page) == (False, False)


def test_a_briefing_may_have_50000_characters(db):
    def briefing(length):
        return opened("roster.csv", f"name,role,briefing\nAda,press,{'x' * length}")

    assert cells(briefing(50_000), "briefing") == ["x" * 50_000]
    assert "may have 50000 characters" in said(briefing(50_001))


def test_a_link_opens_on_the_briefing_and_the_rules_until_the_game_starts(briefed):
    welcome = briefed.ada.panel("welcome")
    assert welcome["briefing"] == LONG
    assert briefed.ada.browser().get(f"/help/{welcome['rules']}").status_code == 200
    briefed.until("setup")
    assert (briefed.ada.panel("welcome"), briefed.ada.panel("briefing")["briefing"]) == ({}, LONG)


def test_files_are_as_secret_as_their_briefing(briefed):
    hers = briefed.ada.panel("briefing")
    (own,), (shared,), logo = hers["attachments"], hers["team"]["attachments"], hers["team"]["logo"]

    def opens(player):
        browser = player.browser()
        return [
            browser.get(f"{player.url}attachment/{it['id']}/").status_code for it in (own, shared)
        ]

    assert (own["title"], shared["title"]) == ("Map, old", "Charter")
    assert [opens(each) for each in (briefed.ada, briefed.ben, briefed.cy, briefed.control)] == [
        *([200, 200], [404, 200], [404, 404], [200, 200])
    ]
    assert [logo in "".join(fetched_by(each)) for each in (briefed.ben, briefed.cy)] == [
        True,
        False,
    ]


def test_they_outlast_an_export_a_backup_a_fixture_and_pruning(host, briefed, tmp_path):
    rows, pack = sources.of(briefed.scene.game), exported(host, briefed.id)
    host.post(f"/organiser/game/{briefed.id}/clone/", {"name": "Ours", "keep": ""})
    run("dumpdata", "decks", "--output", fixture := tmp_path / "library.json")
    backups.write(backup := io.BytesIO(), [briefed.scene.game])
    pruner = Pruner()
    assert ([*pruner.round(), *pruner.round()], Document.objects.count())[1] == 2

    for name, data in (("pack.zip", pack), ("library.json", fixture.read_bytes())):
        Document.objects.all().delete()
        confirm(host, upload(host, name, data), name=name)
        assert (sources.of(Game.objects.get(name=name)), Document.objects.count()) == (rows, 2)
    Document.objects.all().delete()
    backups.restore(backup, replace=True)
    assert Document.objects.count() == 2


def test_a_pdf_named_after_a_seat_is_not_handed_to_it_unasked(db):
    found = opened("a.zip", zipped({"roster.csv": "name,role\nAda,press", "Ada.pdf": a_pdf()}))
    assert (cells(found, "attachments"), "No row uses Ada.pdf" in said(found)) == ([None], True)


def test_a_partial_pack_with_files_makes_a_game(host):
    files = {"gear.csv": "name,category\nKey,permanent", "key.png": a_png()}
    assert confirm(host, upload(host, "a.zip", zipped(files)), name="Ours").status_code == 302


def test_the_editor_takes_files_and_keeps_them_through_a_refusal(host, game):
    form = Form(host, game, "roster/Ada")
    pdf = SimpleUploadedFile("Map.pdf", a_pdf())
    assert form.send(credits="lots", briefing=LONG, **{"attachments-files": pdf}).status_code == 400
    assert form.send(credits=5).status_code == 302
    hers = game.ada.panel("briefing")
    assert (hers["briefing"], hers["attachments"][0]["title"]) == (LONG, "Map")
    not_one = {"logo-files": SimpleUploadedFile("logo.heic", b"x")}
    assert "Save this image as JPEG" in edit(host, game, "teams/Cats", **not_one).text


LONERS = """name,role,team,credits,votes
Stringer,press,,7,
Envoy,government,,,4
Editor,press,News,2,1"""


def test_a_press_or_government_seat_needs_no_team_and_may_have_credits_and_votes(game, time):
    game.imports(roster=LONERS)
    game = Play(game.scene.game, time)
    assert (game.stringer["credits"], game.editor["credits"], game.press["credits"]) == (7, 2, 4)
    game.stringer.do("credits.pay", to=game.envoy.purse, amount=3)
    game.stringer.do("press.publish", headline="Envoy bribed")
    assert "Stringer" in str(game.ada.panel("news"))

    item = game.table("Tax")
    game.until("action")
    game.control.do("council.open", item=item)
    game.envoy.do("council.vote", item=item, resolution=1)
    assert item.ballots.get().shares == [4, 0, 0]


def test_their_credits_and_votes_are_corrected_like_any_others(game, time):
    game.imports(roster=LONERS)
    corrected = game.imports(
        roster="name,role,credits,votes\nStringer,press,9,2\nEnvoy,government,,"
    )
    game = Play(game.scene.game, time)

    def votes():
        return dict(Councillor.objects.exclude(weight=None).values_list("seat__name", "weight"))

    assert (game.stringer["credits"], votes()) == (9, {"Stringer": 2, "Editor": 1})
    game.undo(corrected)
    assert (game.stringer["credits"], votes()) == (7, {"Envoy": 4, "Editor": 1})
    with refused("belongs to a corporation team"):
        game.imports(roster="name,role\nBoss,ceo")


def test_bots_play_them(new_game, monkeypatch):
    monkeypatch.undo()
    game = new_game()
    game.imports(roster=LONERS)
    assert rehearsal.play(game.scene.game, 1).errors == 0
    assert game.log.filter(seat=Seat.objects.get(name="Stringer")).exists()


def test_a_casting_sheet_needs_only_names_and_no_file_need_be_sent_twice(host, briefed):
    before = briefed.ada.panel("briefing")
    files = {
        "cast.csv": 'name,player,briefing,attachments\nAda,Her,ada.md,"map, old.pdf"',
        "teams.csv": "name,logo\nCats,",
    }
    confirm(host, upload(host, "again.zip", zipped(files), briefed))
    assert (Seat.objects.get(name="Ada").player, briefed.ada.panel("briefing")) == ("Her", before)
    assert "needs this column" in upload(host, "cast.csv", b"name,player\nNew,Him", briefed).text


def test_files_outlast_a_mended_sheet(host, game):
    files = {"teams.csv": "name,kind\nCats,gnag", "Cats logo.png": a_png()}
    earlier = upload(host, "a.zip", zipped(files), game).context["upload"].pk
    confirm(host, upload(host, "teams.csv", b"name,kind\nCats,gang", game, earlier=earlier))
    assert game.ada.panel("briefing")["team"]["logo"]
