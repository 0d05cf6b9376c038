from facilities import services, settings, sheets
from facilities.commands import budgets, building, shopping, stacks
from facilities.protection import PROTECTION
from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part

FACILITIES = Part(
    commands=declared_in(building, stacks, budgets, shopping),
    settings=settings.SETTINGS,
    sheets=[sheets.TYPES, sheets.FACILITIES, sheets.PROTECTION_CARDS],
    decks={sheets.PROTECTION_CARDS: PROTECTION},
    set_up=[sheets.load],
    invariants=[services.faults],
    styles=["css/facilities/defences.css"],
)
