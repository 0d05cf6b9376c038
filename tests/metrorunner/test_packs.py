"""Typing in a box."""

import pytest

from megagame.core.kit.errors import Refused
from megagame.core.packs import games, sources
from megagame.systems.metrorunner.rules.box import CHOICES
from tests.metrorunner.cast import SHEETS, read
from tests.metrorunner.tabletop import demo


def changed(sheet, old, new):
    assert old in SHEETS[sheet]
    return read(**{sheet: SHEETS[sheet].replace(old, new, 1)})


def test_the_demo_has_the_printed_counts():
    box = demo()
    starting = sum(each.starting for each in box.jobs.values())
    cards = box.contracts, box.tiles, box.network, box.characters, box.rogue_cards
    assert [len(box.jobs) - starting, starting, *map(len, cards)] == [40, 5, 4, 9, 30, 11, 20]
    assert len({each.manipulation for each in box.characters.values()}) == 11
    rewards = [it.rewards for it in box.jobs.values()] + [
        b for it in box.boards.values() for b in it.bonuses
    ]
    assert {*CHOICES} <= {reward for each in rewards for reward in each}


@pytest.mark.parametrize(
    ("sheet", "clean", "typed"),
    [
        ("jobs", "2 red; blue", '"Red, red, BLUE"'),
        ("jobs", "2 red; blue", "2x red cubes + 1 blue cube"),
        ("jobs", "2 red; blue", '"red x2\nblue"'),
        ("jobs", "credit; job", "1 Credit token; a job card"),
        ("jobs", "blue; any", "blue; 1 any colour"),
        ("jobs", "gain red", "Gain: Red"),
        ("jobs", "2 red; blue", "red red blue"),
        ("jobs", "2 red; blue", "2 red 1 blue"),
        ("jobs", "2 red; blue", "1 red + 1 Red 1 blue"),
        ("runner_boards", "credit or cubes", "1 credit or 2 cubes"),
        ("runner_boards", "brute force", "Brute-force token"),
        ("runner_boards", "colour,", "Color,"),
        ("tiles", "NW ES", "se / w-n"),
        ("tiles", "X", "Skull"),
        ("network_cards", "N1 E2", "n1 - e 2"),
        ("network_cards", "2 black in red", "2 Black cubes in Red"),
        ("board", "small,1,", "1-3 players,1,"),
        ("solo_cards", "cycle 1; shift N1", '"Cycle 1, SHIFT n1"'),
    ],
)
def test_a_cell_as_people_type_it_reads_as_the_clean_one(sheet, clean, typed):
    pack = changed(sheet, clean, typed)
    assert (pack.problems, pack.cells) == ([], read().cells)


@pytest.mark.parametrize(
    ("sheet", "old", "new", "problem"),
    [
        ("jobs", "2 red; blue", "2 green", "cost: “green” isn't understood"),
        ("jobs", "2 red; blue", "purpel", "Did you mean “purple”?"),
        ("jobs", "2 red; blue", "99 red", "needs a number from 1 to 9"),
        ("jobs", "gain red", "gain red; gain blue", "This has room for 1, not 2"),
        ("jobs", "1,yes", "1,", "one starting job in black, not 0"),
        ("tiles", "NEW", "NN", "“NN” isn't a tile"),
        ("tiles", "\nX", "", "This needs 9 rows, and has 8"),
        ("network_cards", "N1 E2", "N1 E4", "“E4” isn't a port"),
        ("network_cards", "N1 E2", "N1", "This takes two ports"),
        ("network_cards", "N1 E2", "N1 S3", "Two of its nodes are at S3"),
        ("contracts", "Transit,2", "Transit,3", "11 spaces, and there are only 10 tokens"),
        ("board", "small,2,", "small,21,", "The small side has no space 2"),
        ("board", "small,1,black,,hack", "small,1,black,,", "no Hack space inside black"),
        ("board", "black,blue", "black,black", "two different districts"),
        ("tracks", "8,9,,yes", "8,9,,", "first influence step past the end-game line"),
        ("tracks", "alpha", "two cubes", "The influence track has alpha and beta"),
        ("tracks", "influence,4", "influence,2", "already a row for influence 2"),
        ("characters", "half turn", "half turns", "Did you mean “half_turn”"),
        ("solo_cards", "cycle 1", "cycle 3", "“cycle 3” isn't understood"),
    ],
)
def test_a_slip_is_named_and_nothing_else_is(db, sheet, old, new, problem):
    (found,) = games.try_out("metrorunner", changed(sheet, old, new))
    assert problem in str(found)
    assert found.file == f"{sheet}.csv"


def test_a_count_that_isnt_the_boxs_is_noted(db):
    assert games.try_out("metrorunner", pack := changed("tiles", "NEW", "X")) == []
    assert "Tiles: the box has 1 skull, and this has 2." in pack.notes
    assert "Network cards: the box has 30, and this has 4." in pack.notes


def test_an_exported_set_reads_back_the_same(game, tmp_path):
    suffix, contents = sources.exported(game.scene.game)
    (path := tmp_path / f"set.{suffix}").write_bytes(contents)
    again = games.read("metrorunner", path)
    assert (again.problems, again.cells) == ([], read().cells)


def test_in_play_a_card_can_be_corrected_but_not_added(game):
    game.start(game.red, game.blue)
    game.imports(jobs="code,points\nSRED,7", runner_boards="colour,name\nblack,Soot")
    assert game.red.panel("hand")["jobs"][0]["points"] == 7
    assert len(game.host.panel("table_seats")["places"]) == 2
    with pytest.raises(Refused, match="can be corrected but not added or removed"):
        game.imports(jobs="name,district\nLate,red")
