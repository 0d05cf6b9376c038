"""The parts that a game may do without. Each starts on if the pack plainly has a use for it."""

from megagame.core.kit.system import Setting
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas.lexicon import SEAT

PRESS, ASKING, TRADES, PAYMENTS = "press", "ask_control", "trades", "payments"
MESSAGES = "messages"


def of(design: Design) -> dict[str, Setting]:
    has_money = any(each.measure.tracker.currency for each in design.tallies.values())
    has_goods = any(each.tradable == "yes" for each in design.cards.values())
    switches = [
        Setting(PRESS, "The press", int(PRESS in design.cast.of(SEAT))),
        Setting(ASKING, "Ask Control", 0),
        Setting(TRADES, "Trades", int(has_money or has_goods)),
        Setting(PAYMENTS, "Payments", int(has_money)),
        Setting(MESSAGES, "Messages", 0),
    ]
    return {each.name: each for each in switches}
