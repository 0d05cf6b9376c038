"""What a seat has been told, and what it is waited on for."""

from urllib.parse import parse_qsl

from tests.screens import with_every_tab


def inbox(player):
    """Newest first."""
    return [each["text"] for each in player.panel("notices")["notices"]]


def heard(game, words):
    """Who has a notice with these words in it."""
    return {each.name for each in game.players if any(words in text for text in inbox(each))}


def follow(player):
    """The lookup that the newest notice leads to."""
    _, name, query = player.panel("notices")["notices"][0]["link"].split("/")
    return player.panel(name, **dict(parse_qsl(query.lstrip("?"))))


def waited_on(game, words):
    """Who has a banner with these words in it. Each must lead to something on their page."""
    found = set()
    for player in game.players:
        for wait in player.panel("waiting")["waits"]:
            if words in wait["text"]:
                tab, _, element = wait["link"].partition("/")
                with with_every_tab():
                    page = player.browser().get(player.url).text
                assert f'id="tab-{tab}"' in page
                assert page.count(f'id="{element}"') == 1
                found.add(player.name)
    return found
