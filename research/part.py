from collections.abc import Sequence

from megagame.core.kit.command import by_name, declared_in
from megagame.core.kit.fields import Whole
from megagame.core.kit.part import Part
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import settings, sheets, table, technologies
from research.commands import equations, spending, storage
from research.decks import RESEARCH_CARD


def research(suits: Sequence[str]) -> Part:
    points = {suit: Whole(0, 999, default=0) for suit in suits}
    priced = (each.with_fields(**points) for each in (equations.enter_points, spending.price))
    return Part(
        commands=declared_in(equations, spending, storage) | by_name(*priced),
        settings=settings.SETTINGS,
        sheets=[sheets.TECHNOLOGIES, sheets.RESEARCH_CARDS],
        decks={sheets.TECHNOLOGIES: TECHNOLOGY, sheets.RESEARCH_CARDS: RESEARCH_CARD},
        set_up=[sheets.load],
        timers=[table.deadlines],
        rearm=[table.rearm],
        invariants=[technologies.faults, table.faults],
        styles=["css/research/labs.css"],
    )
