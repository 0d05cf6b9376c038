"""A faction is run by one bot, and by none if a person has one of its seats."""

from collections.abc import Callable
from functools import wraps

from megagame.core.kit.bots import Bot, Habit, Steps
from megagame.systems.fan_council.terms import PLAYER


def as_leader(*phases: str) -> Callable[[Callable[[Bot], Steps]], Habit]:
    def habit(steps: Callable[[Bot], Steps]) -> Habit:
        @wraps(steps)
        def if_it_leads(bot: Bot) -> Steps:
            players = bot.see("record")["players"]
            if players[0]["id"] == bot.id and len({it["bot"] for it in players}) == 1:
                yield from steps(bot)

        return Habit(if_it_leads, [PLAYER], phases)

    return habit
