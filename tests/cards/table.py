"""Short ways to get a card into play."""

from tests.runs.test_consequences import face
from tests.runs.test_gear import dice, play

__all__ = ["answer", "charge", "dice", "face", "harm", "play", "strength", "take"]


def take(game, *answers, by=None):
    """Take the consequence, with answers named by their labels."""
    by = by or game.ada
    for label in answers:
        value = next(each["value"] for each in by.sees["options"] if label in each["label"])
        by.move("take", answer=value)
    if not answers:
        by.move("take")


def charge(game, card, *more, runners=None):
    face(game, card, *more, runners=runners, budget=9, directed=True)
    game.security.move("charge")


def answer(player, label):
    question = next(iter(player.panel("questions")["questions"]), None) or player.sees["pending"]
    value = next(each["value"] for each in question["options"] if label in each["label"])
    return player.do("card.answer", question=question["id"], answer=value)


def harm(player):
    return player["wounds"], player["tags"]


def strength(player):
    return player.sees["tests"][0]["strength"]
