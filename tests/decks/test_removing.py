"""Removing rows and putting them back, and what only counts for the next game."""

import random
from collections import Counter

import pytest
from django.core.management import CommandError

from facilities import shop
from megagame.core.kit import ledger
from megagame.core.models import Source, recording
from megagame.core.packs import sources, uploads
from megagame.decks.files import Papers
from megagame.decks.pack import Choices
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.sheets import HOLDINGS
from tests.cast import refused
from tests.organiser import Form, cloned, confirm, edit, reimported, run, said, upload


def numbers(game):
    copies = Copy.objects.filter(game=game.id).values_list("card__name", "holder__name")
    return {
        "ledger": ledger.all_values(game.scene),
        "cards": Counter(copies),
        "shop": {
            each.card.code: (each.price, each.availability, left)
            for each, left in shop.listed(game.scene, "protection", "equipment", "recon")
        },
        "settings": [game.scene.setting(each) for each in game.system.settings],
    }


def take_out(host, game, path):
    """Remove a row, and return what adds it again."""
    form = Form(host, game, path)
    cells = {each.name: each.value() for each in form.page.context["form"]}
    assert form.send(remove="").status_code == 302
    return lambda **more: edit(host, game, f"{path.partition('/')[0]}/new", **cells | more)


@pytest.mark.parametrize(
    ("path", "users"),
    [
        ("teams/Dogs", "Cy and Dot (Roster)."),
        ("teams/Acme", "HQ, Lab and Fort (Facilities); Laser and Prophecy (Technologies); Tax"),
        ("facility_types/Zoo", "Petting Zoo (Facilities); Menagerie (Technologies)."),
        ("facilities/Lab", "Laser and Porridge (Technologies)."),
        ("protection/Door", "Key (Equipment); Teapot (Technologies); ACME Door (Holdings)."),
        ("equipment/Crowbar", "Menagerie (Technologies)."),
        ("technologies/Laser", "Prophecy (Technologies)."),
    ],
)
def test_a_row_in_use_stays_and_its_users_are_named(host, game, path, users):
    before = game.snapshot()
    page = said(host, edit(host, game, path, remove=""))
    assert f"{path.partition('/')[2]} can't be removed while it is used by" in page
    assert [each for each in users.split("; ") if each not in page] == []
    assert game.snapshot() == before


def test_a_file_cannot_remove_a_row_in_use_but_can_with_its_users(game):
    types = "code,name,cost\nRES,Research,8\nCORP,Corporate,20\nZOO,Zoo,5"
    with refused(r"Security can't be removed while it is used by Fort \(Facilities\)"):
        game.imports(replace=True, facility_types=types)
    game.imports(replace=True, facility_types=types, facilities="code,name,type\n" + PLACES)


PLACES = "HQ,HQ,CORP\nLAB,Lab,RES\nFORT,Fort,RES\nTOWER,Tower,CORP\nZOO,Petting Zoo,ZOO"


def test_a_change_that_would_stop_the_next_game_is_refused(host, game, tmp_path):
    game.until("setup")
    page = said(host, edit(host, game, "facilities/HQ", remove=""))
    assert "Technologies: Laser" in page
    assert "This would stop a new game: Lab is full" in page
    assert "no protection card “Moat”" in said(
        host, edit(host, game, "facilities/Tower", protection="Moat")
    )
    (file := tmp_path / "facilities.csv").write_text("name,type,protection\nTower,CORP,Moat")
    with pytest.raises(CommandError, match="would stop a new game"):
        run("import_deck", file, "--game", game.id, "--check")
    file.write_text("name,type,protection\nTower,CORP,Tar")
    assert "only counts for the next game" in run("import_deck", file, "--game", game.id)
    assert "Facilities: changed Tower" in game.log[0].summary


def test_a_late_player_cannot_join_a_team_that_the_pack_has_lost(host, game):
    game.until("setup")
    edit(host, game, "roster/Press", remove="")
    edit(host, game, "teams/News", remove="")
    with refused("News has been removed from the pack"):
        game.control.do("seat.add", name="Eve", role="press", team=game.press.seat.team)


def test_rows_removed_and_put_back_leave_every_number_as_it_was(host, game):
    edit(host, game, "settings/stability", value=9)
    edit(host, game, "settings/new", setting="go_seconds", value=30)
    game.until("setup")
    game.adjust("Procatorion", "stability", -7)
    game.adjust("Whitehall", "credits", -4)
    game.ada.do("credits.pay", to=game.ben.purse, amount=4)
    game.security.do("facility.install", facility=game.facility("Lab"), card=game.card("Camera"))
    before = numbers(game)
    going = {
        "settings": ["stability", "civil_unrest", "go_seconds"],
        "roster": ["ADA", "G1"],
        "teams": ["GOV"],
        "facilities": ["FORT"],
        "facility_types": ["SEC"],
        "protection": ["P6"],
        "equipment": ["E17"],
        "reconnaissance": ["S2"],
        "technologies": ["T4"],
        "research_cards": ["R1"],
        "blackmail": ["B1"],
    }
    rows = sources.of(game.scene.game)
    going["holdings"] = [HOLDINGS.address_of(each) for each in rows["holdings"]]
    for papers, choices in (
        (Papers(), Choices(remove=going)),
        (sources.as_papers("All", rows), None),
    ):
        sent = uploads.stash("Test", papers, choices=choices, game=game.scene.game)
        game.control.do("pack.import", upload=sent)
        assert (numbers(game) == before) == (choices is None)


def test_a_number_put_back_moves_by_the_difference_whatever_was_undone_between(host, game):
    game.until("setup")

    def stability():
        return game.number("Procatorion", "stability")

    edit(host, game, "settings/stability", value=9)
    game.undo(game.undo(game.log[0]))
    edit(host, game, "roster/Ada", credits=50)
    game.undo(game.log[0])
    put_back = take_out(host, game, "settings/stability")
    assert stability() == 6
    put_back(value=10)
    take_out(host, game, "roster/Ada")(credits=7, brawn="")
    assert (stability(), game.ada["credits"], game.ada["brawn"]) == (10, 7, 3)

    edit(host, game, "roster/Ada", brawn=3)
    assert game.ada["brawn"] == 3


def test_a_removal_is_not_undone_from_under_the_row_put_back(host, game):
    put_back = take_out(host, game, "roster/Ada")
    removal = game.log[0]
    put_back()
    with refused("Roster: added Ada"):
        game.undo(removal)


def test_an_undo_brings_back_no_mention_of_a_row_removed_since(host, game):
    edit(host, game, "technologies/Menagerie", effect="")
    reworded = game.log[0]
    edit(host, game, "equipment/Crowbar", remove="")
    with refused("removed Crowbar"):
        game.undo(reworded)


def test_a_reset_keeps_a_sheet_that_was_emptied_and_a_column_that_was_blanked(host, game):
    game.until("setup")
    edit(host, game, "blackmail/B1", remove="")
    edit(host, game, "facilities/Tower", protection="")
    rows = sources.of(game.scene.game)
    game.control.do("game.reset")
    assert sources.of(game.scene.game) == rows
    assert not game.facility("Tower").installations.exists()


@pytest.mark.parametrize("down", [{"availability": "hidden"}, {"cost": ""}, {"stock": 0}])
def test_stock_taken_off_sale_and_put_back_is_what_was_left(host, game, down):
    game.until("setup")
    game.security.do("shop.buy", card=game.card("P1"))
    before = numbers(game)
    edit(host, game, "protection/P1", **down)
    edit(host, game, "protection/P1", availability="", cost=3, stock=2)
    assert numbers(game) == before


def test_a_research_card_that_was_paid_for_is_not_removed(host, game):
    game.copy_for("Acme", "R3", "")
    assert "is in play with Acme" in said(host, edit(host, game, "research_cards/R3", remove=""))


def test_a_corporation_that_is_added_gets_its_research_deck(host, game):
    edit(host, game, "teams/new", code="NEW", name="Upstart", kind="corporation")
    assert numbers(game)["cards"][game.card("R1").name, "Upstart"] == 8


def test_a_column_that_a_file_lacks_follows_a_renaming_in_it(host, game):
    game.imports(facility_types="code,name,cost\nRES,Science,8", technologies="code,name\nT1,Maser")
    assert sources.of(cloned(host, game))["technologies"][0]["facility_type"] == "Science"


def test_the_editor_says_what_only_counts_for_the_next_game(host, game):
    def next_game(path, **cells):
        form = Form(host, game, path)
        warned = "only counts for the next game: the clock" in form.page.text
        answer = form.send(**cells)
        assert answer.status_code == 302
        return warned, "only counts for the next game" in said(host, answer)

    assert next_game("facilities/Tower", protection="Lift") == (False, False)
    assert next_game("roster/Fay", remove="") == (False, False)
    game.defend("Camera")
    game.until("setup")
    assert next_game("facilities/Tower", protection="Tar") == (True, True)
    assert next_game("roster/Dot", remove="") == (True, True)
    assert next_game("facilities/Tower", name="Spire") == (True, False)
    assert next_game("technologies/Laser", stored_in="") == (True, True)
    assert "Laser: where it starts only counts for the next game" in game.log[0].summary
    game.control.do(
        "card.move", card=game.card("Door").copies.get(holder__name="Acme"), to=game.ada.purse
    )
    assert next_game("holdings/ACME Door", remove="") == (False, True)


def test_the_preview_says_so_too_and_notices_the_clock_starting(host, game):
    preview = upload(host, "facilities.csv", b"name,type,protection\nTower,Corporate,Tar", game)
    assert "All of it applies now" in preview.text
    game.until("setup")
    again = confirm(host, preview)
    assert "Tower: its protection only counts for the next game" in again.text
    assert "only counts for the next game" in said(host, confirm(host, again))


def test_a_pack_that_has_lost_rows_in_use_is_mended_in_the_editor(host, game):
    game.until("setup")
    with recording.record():
        Source.objects.filter(sheet="teams", cells__code="ACME").delete()
        Source.objects.filter(sheet="facility_types", cells__code="SEC").delete()
        game.imports(settings="setting,value\nstability,9")
        Source.objects.filter(sheet="settings", cells__setting="stability").delete()
    game.control.do("seat.add", name="Eve", role="runner", team=game.ada.seat.team)
    before = numbers(game)
    page = said(host, host.post(f"/organiser/game/{game.id}/clone/"))
    assert ("Roster: Ceo" in page, "There is no team “ACME”" in page) == (True, True)

    edit(host, game, "settings/new", setting="stability", value=9)
    edit(host, game, "facilities/Fort", remove="")
    edit(host, game, "teams/new", code="ACME", name="Acme", kind="corporation", credits=30)
    assert numbers(game) == before
    assert sources.of(cloned(host, game)) == sources.of(game.scene.game)


def edit_at_random(host, game, dice, taken_out):
    """Remove a row, put one back, rename one, or give it a cell of another's."""
    rows = sources.of(game.scene.game)
    sheet = dice.choice([each for each in game.system.sheets if each.name in rows])
    row, other = dice.choices(rows[sheet.name], k=2)
    form = Form(host, game, f"{sheet.name}/{sheet.address_of(row)}")
    move = dice.choice(["remove", "remove", "put back", "rename", "borrow", "borrow"])
    if move == "put back" and taken_out:
        name, cells = taken_out.pop(dice.randrange(len(taken_out)))
        return edit(host, game, f"{name}/new", **cells)
    if move == "remove":
        taken_out.append((sheet.name, row))
        return form.send(remove="")
    if move == "rename" and "name" in row:
        return form.send(name=dice.choice([other["name"], other["code"], f"{row['name']}, II"]))
    column = dice.choice([*sheet.refers, *sheet.opening, *other])
    return form.send(**{column: other.get(column, "")})


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_that_are_accepted_the_pack_clones_and_exports(host, game, seed):
    dice, taken_out, answers = random.Random(seed), [], Counter()
    for step in range(24):
        if step == 8 * seed:
            game.next_turn()
        answers[edit_at_random(host, game, dice, taken_out).status_code] += 1
    rows = sources.of(game.scene.game)
    assert sources.of(cloned(host, game)) == sources.of(reimported(host, game)) == rows
    assert answers.keys() == {302, 400}


def test_a_seat_that_has_left_the_pack_can_still_be_recast(host, game):
    game.until("setup")
    edit(host, game, "roster/FAY", remove="")
    game.control.do("seat.recast", seat=game.fay, name="Faye")
    assert game.number("Faye", "credits") == 5


def test_making_a_demo_game_twice_over_makes_one(host, game):
    form = {"name": "Twice", "system": "verge", "once": host.get("/organiser/").context["once"]}
    assert host.post("/organiser/", form).url == host.post("/organiser/", form).url


def test_a_removed_seat_is_not_doubled_by_adding_it_under_another_code(host, game):
    game.until("setup")
    edit(host, game, "roster/FAY", remove="")
    with refused("Fay is already in this game.*the code FAY"):
        game.imports(roster="code,name,role,credits,body\nF2,Fay,freelancer,5,4")
