from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import settings, sheets, table, technologies
from research.commands import equations, spending, storage
from research.decks import RESEARCH_CARD

RESEARCH = Part(
    commands=declared_in(equations, spending, storage),
    settings=settings.SETTINGS,
    sheets=[sheets.TECHNOLOGIES, sheets.RESEARCH_CARDS],
    decks={sheets.TECHNOLOGIES: TECHNOLOGY, sheets.RESEARCH_CARDS: RESEARCH_CARD},
    set_up=[sheets.load],
    timers=[table.deadlines],
    rearm=[table.rearm],
    invariants=[technologies.faults, table.faults],
    styles=["css/research/labs.css"],
)
