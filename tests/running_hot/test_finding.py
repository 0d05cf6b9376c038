"""Control finds its way round a game of ten times the size."""

from megagame.core.models import Team
from megagame.core.packs import games, sources
from tests.benchmark import large
from tests.cast import Play


def test_long_lists_are_cut_searched_filtered_and_pinned(db, time, tmp_path):
    pack = games.read("running-hot", sources.opened(large.running_hot(tmp_path / "pack")))
    game = Play(games.create(pack=pack), time)
    control, gang = game.game_control, Team.objects.get(name="Null Parish-9").pk

    def board(**query):
        tables = control.panel("board", **query)["tables"]
        return [row["name"] for table in tables for row in table["rows"]]

    assert len(board()) > 300 > 80 > len(board(brief="1"))
    widened = [control.panel("board", **it)["finder"]["widened"] for it in ({}, {"brief": "1"})]
    assert widened == [True, False]
    assert board(find="parish-9 VÉSPER") == ["Vesper-9"]
    assert board(find="vesper-9", show="corporation") == ["Vesper-9"]
    assert len(board(brief="1", show="corporation")) == 50
    assert board(find="nobody at all") == []
    assert board(find="voss-3") == ["Crucible Arms-3"]
    assert (
        control.panel("points", pins=Team.objects.get(code="BRI-7").pk)["labs"][0]["name"]
        == "Brightside Media-7"
    )
    theirs = ["Null Parish-9", "Vesper-9", "Sexton-9", "Psalm-9", "Tithe-9", "Heretic-9"]
    assert board(show="pinned", pins=gang) == ["Procatorion", *theirs]
    assert set(theirs) <= set(board(brief="1", pins=gang))

    sites = control.panel("estate", find="forge nine-4")["facilities"]
    assert {each["owner"] for each in sites} == {"Crucible Arms-4"}
    seats = control.panel("seats", find="vesper-9")
    assert ([it["name"] for it in seats["groups"]], seats["total"]) == (["Null Parish-9"], 414)


def test_a_short_list_has_no_finder_and_so_is_never_narrowed(game):
    assert game.control.panel("estate", find="nobody") == game.control.panel("estate")


def test_only_control_is_offered_teams_to_pin(game):
    assert game.ada.browser().get(f"{game.ada.url}lookup/pins/").status_code == 404
    assert "Acme" in game.control.browser().get(f"{game.control.url}lookup/pins/").text
