import pytest

from megagame.core.kit.errors import Malformed
from megagame.parts.press.models import Story
from tests.cast import refused
from tests.screens import projected


def publish(game, headline="Acme Lies", **more):
    game.press.do("press.publish", headline=headline, tags=[game.ceo.seat.team_id], **more)
    return Story.objects.get(headline=headline)


def news(game):
    return [(each["headline"], each["state"]) for each in game.ada.panel("news")["stories"]]


def prompts(game):
    rows = (row for table in game.control.panel("sheet")["tables"] for row in table["rows"])
    return {row["name"]: row["prompts"] for row in rows if row.get("prompts")}


def test_a_draft_is_published_even_in_a_pause_and_reaches_everyone(game):
    game.control.do("clock.start")
    game.control.do("clock.pause")
    game.press.do("press.draft", headline="Something")
    assert news(game) == []

    story = publish(game, story=Story.objects.get())
    assert news(game) == [("Acme Lies", "published")]
    assert game.dot.panel("breaking")["stories"][0]["id"] == story.pk
    assert "Acme Lies" in projected(game)
    with refused("That story is published"):
        publish(game, story=story)


def test_a_story_sits_beside_its_teams_numbers_on_the_next_sheet(game):
    publish(game)
    assert prompts(game) == {"Acme": ["News: Acme Lies"]}

    game.until("team_time")
    game.control.do("upkeep.commit", turn=1)
    publish(game, "Acme Lies Again")
    assert prompts(game) == {"Acme": ["News: Acme Lies Again"]}


def test_corrections_and_retractions_are_shown_as_such(game):
    story = publish(game, body="They do.")
    game.press.do(
        "press.correct", story=story, headline="Acme Fibs", body="A bit.", tags=story.tags
    )
    assert game.ada.panel("news")["stories"][0]["corrected"]

    game.press.do("press.retract", story=story)
    assert (news(game), prompts(game)) == ([("Acme Fibs", "retracted")], {})
    assert game.ada.panel("news")["stories"][0]["body"] == ""


def test_control_pulls_a_story_and_only_its_outlet_is_told(game):
    game.control.do("press.pull", story=publish(game), note="Out of character")
    assert (news(game), prompts(game)) == ([], {})
    assert "Acme Lies" not in projected(game)
    assert game.press.panel("newsroom")["stories"][0]["note"] == "Out of character"


def test_an_outlet_touches_only_its_own_stories(game):
    with pytest.raises(Malformed):
        game.minister.do("press.retract", story=publish(game))
    with pytest.raises(Malformed, match="ids of teams"):
        game.press.do("press.publish", headline="Who?", tags=["nobody"])


def test_a_tip_is_anonymous_unless_signed_and_ten_a_turn_is_enough(game):
    tip = {"outlet": game.press.seat.team, "text": "Psst"}
    game.ceo.do("press.tip", signed=True, **tip)
    for _ in range(10):
        game.ada.do("press.tip", **tip)
    with refused("10 tips a turn"):
        game.ada.do("press.tip", **tip)
    assert {each["source"] for each in game.press.panel("newsroom")["tips"]} == {"Ceo", None}


def test_a_turns_edition_prints_as_a_newspaper(game):
    publish(game, "<i>Old</i> News")
    game.next_turn()
    publish(game, "New News")
    paper = game.ada.browser().get(f"{game.ada.url}print/edition/?turn=1").text
    assert "&lt;i&gt;Old&lt;/i&gt; News" in paper
    assert "New News" not in paper


def test_the_government_reads_the_citys_numbers_and_issues_statements(game):
    numbers = game.minister.panel("red_box")["numbers"]
    assert [(each["label"], each["value"]) for each in numbers] == [
        ("Stability", 6),
        ("Civil Unrest", 2),
    ]

    game.minister.do("press.publish", headline="Remain Calm")
    assert game.ada.panel("news")["stories"][0]["official"]
