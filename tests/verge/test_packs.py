"""Editing, exporting and cloning a table that has been played."""

import random

import pytest

from megagame.core.kit.scene import Scene
from megagame.core.packs import games, library, sources
from megagame.decks import models
from megagame.systems.verge import network, table
from tests.cast import refused
from tests.decks.test_removing import edit_at_random
from tests.organiser import Form, cloned, confirm, edit, exported, reimported, said, upload
from tests.playing import meanwhile
from tests.verge.cast import SHEETS, VergePlay


def seen(game):
    """The table as its players see it."""
    scene = Scene(game)
    return {
        "players": [seat.name for seat in table.seats(scene)],
        "network": sorted(
            (str(e), e.marks, e.owner.name, e.character, e.hostile, e.destroyed)
            for e in network.elements(scene)
        ),
    }


@pytest.fixture
def played(game):
    game.gm.do("verge.rename", player=game.ann, name="Annie")
    game.gm.do("verge.add_player", name="Dee")
    game.bob.do("verge.erase", element=game["Cyberdeck"])
    game.bob.do("verge.erase", element=game["Dojo"])
    game.bob.do("verge.draw_node", name="Who?")
    game.ann.do("verge.draw_edge", source=game["Who?"], name="fears", target=game["Joe"])
    game.gm.do("verge.take", node=game["Who?"], player=table.seats(game.scene).get(name="Dee"))
    game.gm.do("verge.redraw", element=game["Brainframes"], name="Brainframes", marks="")
    game.gm.do("verge.redraw", element=game["Goons"], name="Goons", marks="!?", destroyed=True)
    game.begin(ann=30)
    game.ann.do("verge.strengthen", element=game["Mara"], by=2)
    return game


def test_an_edit_changes_only_what_it_changed(host, played):
    form = Form(host, played, "nodes/Mara")
    played.ann.do("verge.strengthen", element=played["Mara"], by=1)
    before = seen(played.scene.game)
    form.send(name="Marah")
    edit(host, played, "players/Bob", name="Rob")
    assert str(seen(played.scene.game)) == str(before).replace("Mara", "Marah").replace(
        "Bob", "Rob"
    )


def test_the_editor_sets_what_is_typed_even_if_it_was_so_before(host, played):
    edit(host, played, "players/Annie", name="Ann")
    edit(host, played, "nodes/Mara", marks="!!!")
    edit(host, played, "nodes/Who?", marks="!!")
    edit(host, played, "nodes/new", code="DOJO", name="Dojo")
    assert [played[name].marks for name in ("Mara", "Who?", "Dojo")] == ["!!!", "!!", "!"]
    assert played["Mara"].owner.name == "Ann"


def test_the_first_files_imported_again_change_nothing(played):
    before = played.snapshot()
    played.imports(**SHEETS)
    assert played.snapshot() == before


def test_a_corrected_file_changes_only_its_corrections(played):
    before = seen(played.scene.game)
    for _ in range(2):
        played.imports(**SHEETS | {"nodes": SHEETS["nodes"].replace("Mara,!!!", "Mara,?")})
    after = seen(played.scene.game)
    assert after["players"] == before["players"]
    assert {*after["network"]} ^ {*before["network"]} == {
        ("Mara", marks, "Annie", True, False, False) for marks in ("!!!!!", "?!!")
    }


def test_renaming_a_player_in_a_file_brings_back_no_node_of_theirs(played):
    nodes = SHEETS["nodes"].replace("Ann", "Nan")
    played.imports(players="code,name\nANN,Nan", nodes=nodes)
    assert (played["Mara"].owner.name, played["Mara"].marks) == ("Nan", "!!!!!")
    assert "Cyberdeck" not in str(seen(played.scene.game))


def test_an_export_that_play_has_overtaken_takes_no_marks_back(host, played):
    file = exported(host, played.id)
    played.ann.do("verge.strengthen", element=played["Mara"], by=1)
    assert not upload(host, "pack.xlsx", file, played).context["changes_anything"]


def test_a_file_overwrites_play_only_when_asked(host, played):
    preview = upload(host, "nodes.csv", SHEETS["nodes"].encode(), played)
    assert "staying out: Cyberdeck, Dojo." in preview.text
    nodes = SHEETS["nodes"].replace("Ann", "Annie").encode()
    path = upload(host, "nodes.csv", nodes, played).request["PATH_INFO"]
    confirm(host, host.post(path, {"overrule": "on"}, follow=True))
    assert (played["Mara"].marks, played["Dojo"].marks) == ("!!!", "!")


def test_after_starting_from_nothing_a_file_is_all_new(game):
    before = seen(game.scene.game)
    game.gm.do("verge.clear")
    game.imports(**SHEETS)
    assert seen(game.scene.game) == before


def test_export_clone_and_library_give_the_table_as_it_is(host, played):
    host.post(f"/organiser/game/{played.id}/clone/", {"name": "Ours", "keep": ""})
    kept = games.read("verge", library.papers_of(models.Pack.objects.get()))
    for copy in (cloned(host, played), reimported(host, played), games.create("verge", pack=kept)):
        assert seen(copy) == seen(played.scene.game)


def test_what_is_drawn_in_a_clone_takes_no_code_of_the_first_tables(host, game, time):
    for name in ("One", "Two"):
        game.gm.do("verge.draw_node", name=name)
        game.gm.do("verge.add_player", name=f"Player {name}")
        game = VergePlay(cloned(host, game), time)
    assert {"One", "Two"} <= {each.name for each in network.nodes(game.scene)}
    assert len(game.players) == 6


def test_a_node_or_player_in_use_stays(host, played):
    assert "used by Who? fears Joe (Edges)" in said(
        host, edit(host, played, "nodes/Joe", remove="")
    )
    assert "used by Who? (Nodes)" in said(host, edit(host, played, "players/Dee", remove=""))
    with refused("Knight can't be removed"):
        played.imports(replace=True, nodes="name\nMara")


def test_a_removed_player_keeps_their_seat_only_once_play_has_begun(host, game):
    game.gm.do("verge.add_player", name="Cal")
    edit(host, game, "players/Cal", remove="")
    assert "Cal" not in seen(game.scene.game)["players"]
    game.begin()
    game.gm.do("verge.add_player", name="Dee")
    assert "next game" in said(host, edit(host, game, "players/Dee", remove=""))
    assert "Dee" in seen(game.scene.game)["players"]
    assert "Dee" not in seen(cloned(host, game))["players"]


@pytest.mark.parametrize("seed", range(2))
def test_after_any_edits_the_network_clones_and_exports(host, played, seed):
    dice, taken_out = random.Random(seed), []
    for _ in range(30):
        edit_at_random(host, played, dice, taken_out)
    now = played.scene.game
    for copy in (cloned(host, played), reimported(host, played)):
        assert seen(copy)["network"] == seen(now)["network"]
        assert sources.of(copy)["players"] == sources.of(now)["players"]


def test_an_import_keeps_what_was_drawn_while_it_waited_for_the_lock(game):
    with meanwhile(
        lambda: game.ann.do("verge.redraw", element=game["Dojo"], name="Gym", marks="!!!")
    ):
        game.imports(nodes="name,marks\nHarbour,!!")
    assert (game["Gym"].marks, game["Harbour"].marks, game.faults()) == ("!!!", "!!", [])
