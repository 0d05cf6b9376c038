from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part
from runs import deeds, equipment, intel, settings, sheets, waits
from runs.commands import (
    accesses,
    control,
    encounters,
    grouping,
    jobs,
    kit,
    market,
    recon,
    recovery,
    sharing,
    work,
)
from runs.play import queue

RUNS = Part(
    commands=declared_in(grouping, encounters, kit, accesses, control, sharing)
    | declared_in(jobs, recon, work, recovery, market),
    settings=settings.SETTINGS,
    sheets=[sheets.EQUIPMENT, sheets.RECONNAISSANCE, sheets.BLACKMAIL],
    decks={
        sheets.EQUIPMENT: equipment.EQUIPMENT,
        sheets.RECONNAISSANCE: intel.RECON,
        sheets.BLACKMAIL: equipment.BLACKMAIL,
    },
    set_up=[sheets.load],
    timers=[queue.deadlines],
    rearm=[queue.rearm],
    invariants=[equipment.faults, queue.faults, deeds.faults],
    # These include research's, so that the most pressing comes first.
    waits=waits.WAITS,
    styles=["css/runs/runs.css"],
)
