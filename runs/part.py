from megagame.core.kit.command import declared_in
from megagame.core.kit.panel import Opener
from megagame.core.kit.part import Part
from megagame.running_hot_base.cards import EQUIPMENT
from runs import deeds, equipment, intel, settings, sheets, talk, waits
from runs.abilities import ABILITY
from runs.commands import (
    abilities,
    accesses,
    control,
    dice,
    encounters,
    grouping,
    jobs,
    kit,
    market,
    questions,
    recon,
    recovery,
    sharing,
    work,
)
from runs.panels import extras
from runs.panels.abilities import ability
from runs.play import queue

RUNS = Part(
    commands=declared_in(grouping, encounters, kit, accesses, control, sharing)
    | declared_in(jobs, recon, work, recovery, market)
    | declared_in(abilities, questions, dice),
    settings=settings.SETTINGS,
    sheets=[sheets.EQUIPMENT_CARDS, sheets.ABILITIES, sheets.RECONNAISSANCE, sheets.BLACKMAIL],
    decks={
        sheets.EQUIPMENT_CARDS: EQUIPMENT,
        sheets.ABILITIES: ABILITY,
        sheets.RECONNAISSANCE: intel.RECON,
        sheets.BLACKMAIL: equipment.BLACKMAIL,
    },
    set_up=[sheets.load],
    timers=[queue.deadlines],
    rearm=[queue.rearm],
    invariants=[equipment.faults, queue.faults, deeds.faults],
    # These include research's, so that the most pressing comes first.
    waits=waits.WAITS,
    rooms=[talk.rooms],
    openers=[
        Opener(extras.catalogue, "Card catalogue", "scroll-text"),
        Opener(extras.dice, "Roll dice", "dices"),
    ],
    player_lookups=[extras.catalogue, extras.dice, ability],
    styles=["css/runs/runs.css"],
)
