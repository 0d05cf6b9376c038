"""Forms that were open while something else changed, and forms that are sent twice."""

from datetime import timedelta

import pytest
from django.utils import timezone

from megagame.core.journal import engine
from megagame.core.models import Game, Upload
from megagame.core.packs import correcting, library, sources, uploads
from megagame.decks import models
from megagame.decks.files import Papers
from tests import pack
from tests.decks.test_reader import zipped
from tests.organiser import Form, confirm, edit, run, said, upload
from tests.playing import meanwhile

DECK = b"code,name,kind,challenge\nP2,Eye,physical,Hack (4)"


def rows(game, sheet):
    return sources.of(game.scene.game).get(sheet, [])


def test_a_form_finds_its_row_after_the_one_above_is_removed(host, game):
    saving, removing = Form(host, game, "equipment/Vest"), Form(host, game, "equipment/Coin")
    expected = {each["code"]: each for each in rows(game, "equipment")}
    edit(host, game, "equipment/Deck", remove="")
    saving.send(cost=1)
    removing.send(remove="")

    del expected["E2"], expected["E6"]
    expected["E3"]["cost"] = 1
    assert rows(game, "equipment") == list(expected.values())


def test_a_holding_is_found_by_what_it_says(host, game):
    saving, removing = (
        Form(host, game, "holdings/ACME Camera"),
        Form(host, game, "holdings/ACME Door"),
    )
    edit(host, game, "holdings/ACME P1", remove="")
    assert "Holdings: changed ACME Camera." in said(host, saving.send(count=2))
    removing.send(remove="")
    assert sorted(game.security.cards) == ["Camera", "Camera", "Firewall"]
    assert [each["card"] for each in rows(game, "holdings")] == ["Camera", "Firewall"]


@pytest.mark.parametrize("code", ["new", "a/b?c=%41&d", "..", "7"])
def test_any_code_is_an_address(host, game, code):
    edit(host, game, "blackmail/new", code=code, name="Odd", about="Acme")
    edit(host, game, "blackmail/Odd", text="Found")
    assert [each["text"] for each in rows(game, "blackmail")][1:] == ["Found"]


@pytest.mark.parametrize(
    ("path", "typed"), [("equipment/Vest", {"cost": "41"}), ("holdings/ACME Door", {"count": "41"})]
)
def test_a_form_whose_row_has_gone_keeps_what_was_typed_and_can_add_it(host, game, path, typed):
    stale, twin = Form(host, game, path), Form(host, game, path)
    edit(host, game, path, remove="")
    before = game.snapshot()
    assert "Nothing needed changing" in said(host, twin.send(remove=""))
    assert host.get(stale.url).status_code == 404
    page = said(host, stale.send(**typed))
    assert ("removed this while" in page, 'value="41"' in page) == (True, True)
    assert game.snapshot() == before

    stale.send()
    assert 41 in rows(game, path.partition("/")[0])[-1].values()


def test_two_edits_to_one_row_both_stand_unless_they_are_to_one_cell(host, game):
    first, second, third = (Form(host, game, "roster/Ada") for _ in range(3))
    first.send(briefing="One\r\nTwo", brawn=4)
    second.send(hack=5)
    assert (game.ada["brawn"], game.ada["hack"]) == (4, 5)

    assert "Someone changed this to “4”" in said(host, third.send(brawn=1, name="Ida"))
    third.send()
    (ada,) = (each for each in rows(game, "roster") if each["code"] == "ADA")
    assert [ada[c] for c in ("name", "brawn", "hack", "briefing")] == ["Ida", 1, 5, "One\nTwo"]


def test_a_row_that_has_changed_is_shown_before_it_is_removed(host, game):
    stale = Form(host, game, "equipment/Map")
    edit(host, game, "equipment/Map", cost=8)
    assert "Someone changed this to “8”" in said(host, stale.send(remove=""))
    assert "removed Map" in said(host, stale.send(remove=""))


def test_an_edit_that_lands_while_another_is_checked_is_not_lost(host, game, monkeypatch):
    slow, quick = Form(host, game, "equipment/Map"), Form(host, game, "equipment/Map")
    check = correcting.problems

    def interrupted(*args):
        monkeypatch.setattr(correcting, "problems", check)
        quick.send(cost=8)
        return check(*args)

    monkeypatch.setattr(correcting, "problems", interrupted)
    slow.send(name="Atlas")
    assert (game.card("E17").name, game.card("E17").facts["cost"]) == ("Atlas", 8)


@pytest.mark.parametrize("together", [False, True])
def test_a_double_tap_adds_or_removes_one_holding(host, game, monkeypatch, together):
    def twice(path, **cells):
        form, give = Form(host, game, path), engine.give

        def overtaken(*args):
            monkeypatch.setattr(engine, "give", give)
            form.send(**cells)
            return give(*args)

        if together:
            monkeypatch.setattr(engine, "give", overtaken)
        else:
            form.send(**cells)
        assert "Holdings: " in said(host, form.send(**cells))
        return game.security.cards.count("Door")

    assert twice("holdings/new", holder="ACME", card="Door") == 2
    assert twice("holdings/ACME Door", remove="") == 1


def test_a_double_tap_makes_one_game(host, game):
    form = {"name": "Twin", "once": host.get(f"/organiser/game/{game.id}/").context["once"]}
    first, second = (host.post(f"/organiser/game/{game.id}/clone/", form) for _ in range(2))
    assert first.url == second.url

    preview = upload(host, "all.zip", zipped({f"{n}.csv": t for n, t in pack.SHEETS.items()}))
    first, second = (confirm(host, preview, name="Mine") for _ in range(2))
    assert (first.url, Game.objects.count()) == (second.url, 3)


def test_a_preview_imports_only_what_it_showed(host, game):
    preview = upload(host, "deck.csv", DECK, game)
    edit(host, game, "protection/P2", challenge="Hack (9)")
    again = confirm(host, preview)
    assert (again.status_code, game.card("P2").facts["challenge"]) == (409, "Hack (9)")

    edit(host, game, "equipment/Map", cost=1)
    for _ in range(2):
        assert "Protection: changed Eye." in said(host, confirm(host, again))
    assert game.log.count() == 4


def test_a_choice_made_in_another_tab_removes_nothing_unseen(host, game):
    preview = upload(host, "agendas.csv", b"name,resolution 1,resolution 2\nNew,Y,N", game)
    host.post(preview.request["PATH_INFO"], {"replace": "on"})
    assert (confirm(host, preview).status_code, len(rows(game, "agendas"))) == (409, 7)


def test_two_files_of_one_name_are_chosen_for_separately(host, game):
    files = {"old/protection.csv": DECK.replace(b"Eye", b"Ear"), "new/protection.csv": DECK}
    path = upload(host, "both.zip", zipped(files), game).request["PATH_INFO"]
    confirm(host, host.post(path, {"sheet-0": "-", "sheet-1": "protection"}, follow=True))
    assert game.card("P2").name == "Eye"


def test_an_edit_on_its_way_in_is_not_evicted_by_others(db):
    abandoned = uploads.stash("Left by a crash", Papers())
    Upload.objects.filter(pk=abandoned.pk).update(created=timezone.now() - timedelta(days=1))
    waiting = [uploads.stash("An edit", Papers()) for _ in range(uploads.UPLOADS_KEPT + 3)]
    assert {*Upload.objects.all()} == {*waiting}


def test_an_edit_undoes_by_itself_after_the_row_above_is_removed(host, game):
    edit(host, game, "equipment/Vest", cost=1)
    repriced = game.log[0]
    edit(host, game, "equipment/Deck", remove="")
    game.undo(repriced)
    assert [(each["name"], each["cost"]) for each in rows(game, "equipment")[:2]] == [
        ("Crowbar", 3),
        ("Vest", 5),
    ]


def kept():
    return {each.name: len(each.sheets["agendas"]) for each in models.Pack.objects.all()}


def test_a_used_library_name_asks_before_anything_is_lost(host, game):
    def keep(**answer):
        form = {"name": "Ours", "keep": "", **answer}
        return host.post(f"/organiser/game/{game.id}/clone/", form)

    assert (keep().status_code, keep().status_code, kept()) == (302, 302, {"Ours": 7})
    edit(host, game, "agendas/Zoos", remove="")
    asked = keep()
    assert ("That name is taken" in asked.text, kept()) == (True, {"Ours": 7})
    keep(both="")
    keep(both="")
    assert kept() == {"Ours": 6, "Ours (earlier 1)": 7}

    edit(host, game, "agendas/Flags", remove="")
    assert keep(replace=asked.context["seen"]).status_code == 409
    keep(replace=keep().context["seen"])
    assert kept() == {"Ours": 5, "Ours (earlier 1)": 7}


def test_a_preview_asks_about_a_used_name_too(host):
    library.keep("Deck!", {"agendas": []})
    assert confirm(host, upload(host, "deck.csv", DECK), do="keep").status_code == 409
    assert kept() == {"Deck!": 0}


def test_import_deck_gives_the_id_to_the_new_pack_and_keeps_the_old(db, tmp_path):
    def imports(agendas, *options):
        lines = "".join(f"\nLaw {n},Yes,No" for n in range(agendas))
        (file := tmp_path / "agendas.csv").write_text(f"name,resolution_1,resolution_2{lines}")
        return run("import_deck", file, *options)

    for agendas in (1, 1, 2):
        assert "Kept in the library as agendas." in imports(agendas)
    assert "was agendas is now agendas-earlier-2" in imports(3, "--json")
    imports(4, "--replace")
    assert kept() == {"agendas": 4, "agendas (earlier 1)": 1, "agendas (earlier 2)": 2}


def test_two_forms_for_one_holding_never_add_up(host, game):
    stale = Form(host, game, "holdings/ACME Door")
    edit(host, game, "holdings/ACME Door", count=4)
    assert "Someone changed this to “4”" in said(host, stale.send(count=2))
    stale.send()
    assert game.security.cards.count("Door") == 2


def test_an_import_keeps_a_correction_that_came_while_it_waited_for_the_lock(game):
    with meanwhile(lambda: game.imports(agendas="name,resolution_1,resolution_2\nMoats,Yes,No")):
        game.imports(agendas="name,resolution_1,resolution_2\nKites,Yes,No")
    assert [each["name"] for each in rows(game, "agendas")][-2:] == ["Moats", "Kites"]
