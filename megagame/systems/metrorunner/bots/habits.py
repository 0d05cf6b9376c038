"""A bot at its seat: it reads the position as that seat sees it, and taps."""

from megagame.core.kit.bots import WATCH, Bot, Steps, habit, tap
from megagame.parts.turn_order.order import Order
from megagame.systems.metrorunner.bots.mind import Mind
from megagame.systems.metrorunner.rules.play import Play
from megagame.systems.metrorunner.rules.state import State
from megagame.systems.metrorunner.table import RUNNER, Components

# Commands count these from 1.
NUMBERED = ("to", "slot", "stack")


@habit([RUNNER])
def take_turns(bot: Bot) -> Steps:
    while True:
        if (bot.see("clock")["whose"] or {}).get("id") != bot.id:
            yield WATCH
            continue
        seen, box = bot.see("position"), Components.of(bot.system).box
        play = Play(box, State.read(seen["state"]), lambda purpose, cards: list(cards))
        order = Order(**seen["order"])
        move = Mind(play, play.state.runners[order.place], order).next_move()
        fields = {name: it + 1 if name in NUMBERED else it for name, it in move.fields.items()}
        yield tap(f"metro.{move.name}", **fields, step=seen["step"])
