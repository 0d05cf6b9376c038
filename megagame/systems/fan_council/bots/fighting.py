"""Making whatever move an operation is waiting for."""

from megagame.core.kit.bots import WATCH, Bot, Steps, Tap, tap
from megagame.core.kit.panel import Data
from megagame.systems.fan_council.bots import forms
from megagame.systems.fan_council.bots.leading import as_leader

# How much each is liked. Any other answer counts 1, and any other move nothing.
LIKING = {
    **{"attack": 30, "defend": 20, "interdict": 20, "naval_engagement": 6, "bombard": 8},
    **{"break_interdiction": 8, "press_on": 20, "engage": 3, "confirm": 30, "begin": 99},
    **{"join": 30, "call_reserves": 10, "nuke": 2, "offer_terms": 0.2, "accept_terms": 5},
    **{"guerrilla": 0.3, "dispute": 0},
}
# It gives up on an operation that has refused it this often.
MOST_TRIES = 6


def _choose(bot: Bot, op: Data, is_stuck: bool) -> Tap:
    moves = op["movers"][0]["moves"]
    if is_stuck:
        move = next((it for it in moves if it["name"] == "call_off"), moves[0])
    else:
        (move,) = bot.rng.choices(moves, [LIKING.get(it["name"], it["answers"]) for it in moves])
    fields = forms.filled(bot, [it for it in move["asks"] if it["name"] != "amount"])
    return tap("campaign.declare", operation=op["id"], move=move["name"], tick=op["tick"], **fields)


@as_leader()
def fight(bot: Bot) -> Steps:
    tries: dict[tuple[str, int], int] = {}
    while True:
        ours = [it["id"] for it in bot.see("operations")["operations"] if it["is_ours"]]
        ops = (bot.see("operation", operation=it) for it in ours)
        if op := next(
            (it for it in ops if tries.get((it["id"], it["tick"]), 0) < MOST_TRIES), None
        ):
            tried = tries[op["id"], op["tick"]] = tries.get((op["id"], op["tick"]), 0) + 1
            if op["thread"] and bot.chance(0.02):
                yield tap("message.reply", thread=op["thread"]["id"], text="*Hold the line.*")
                continue
            yield _choose(bot, op, is_stuck=tried > MOST_TRIES / 2)
        else:
            yield WATCH
