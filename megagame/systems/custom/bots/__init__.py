"""Bots that play any workbook. They know nothing of its aims, so they try what is allowed."""

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.bots import Bots, Habit
from megagame.systems.custom import switches
from megagame.systems.custom.bots import dealing, playing, report
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas.lexicon import SEAT


def _needless(design: Design) -> tuple[str, ...]:
    on = {name: each.default for name, each in switches.of(design).items()}
    uses = {
        "order.": design.orders or design.cards,
        "card.": design.cards,
        "motion.": design.bodies,
        "tracker.edit": any(each.edited_by for each in design.tallies.values()),
        **{"press.": on[switches.PRESS], "desk.": on[switches.ASKING]},
        **{"trade.": on[switches.TRADES], "currency.": on[switches.PAYMENTS]},
        "message.": False,
    }
    return tuple(name for name, used in uses.items() if not used)


def for_game(design: Design) -> Bots:
    players, phases = design.cast.of(SEAT), [each.name for each in design.timetable.phases]
    in_each_phase = (playing.give_orders, playing.propose, dealing.deal, dealing.write)
    habits = [
        *(Habit(each, players, phases) for each in in_each_phase),
        Habit(playing.vote, players, ()),
        Habit(playing.rule, [CONTROL], ()),
    ]
    return Bots(
        habits,
        report.tally,
        report.totals,
        report.report,
        charts=True,
        after_the_bell=True,
        needless=_needless(design),
    )
