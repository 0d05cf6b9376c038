from council import settings as council_settings
from council import sheets as council_sheets
from council import sittings, votes
from council import waits as council_waits
from council.commands import agenda, custom, seating, voting
from facilities import services as facilities
from facilities import sheets as facility_sheets
from facilities import shop
from facilities.commands import budgets, building, shopping, stacks
from facilities.protection import PROTECTION
from megagame.core import clock, sources
from megagame.core.command import declared_in
from megagame.core.commands import clock as clock_commands
from megagame.core.commands import control, mending, packs, rehearsing, tending
from megagame.core.scene import Act
from megagame.core.system import Phase, Setting, System
from megagame.decks.pack import Pack
from megagame.systems.running_hot import (
    concerns,
    debrief,
    narration,
    overruling,
    pages,
    upkeep,
    waits,
)
from megagame.systems.running_hot.bots import BOTS
from megagame.systems.running_hot.desk import commands as desk
from megagame.systems.running_hot.trades import commands as trades
from megagame.world import cards, roles, trackers
from megagame.world import commands as world_commands
from megagame.world import sheets as world_sheets
from megagame.world.press import commands as press
from research import settings as research_settings
from research import sheets as research_sheets
from research import table, technologies
from research.commands import equations, spending, storage
from research.decks import RESEARCH_CARD
from runs import deeds, equipment, intel
from runs import settings as run_settings
from runs import sheets as run_sheets
from runs import waits as run_waits
from runs.commands import accesses, encounters, grouping, jobs, kit, market, recon, recovery, work
from runs.commands import control as run_control
from runs.play import queue

PHASES = (
    Phase(
        "setup",
        "Setup",
        Setting("setup_minutes", "Minutes of Setup", 15, 1, 240),
        opening=[facilities.renew_free_removals, facilities.tell_of_openings, sittings.convene],
        closing=[shop.close_auctions, sittings.settle_agenda],
    ),
    Phase(
        "action",
        "Action",
        Setting("action_minutes", "Minutes of Action", 15, 1, 240),
        opening=[queue.open_action, table.deal],
        closing=[queue.ring_bell, work.ring_bell, facilities.stand_all_down, votes.ring_bell],
    ),
    Phase(
        "team_time",
        "Team Time",
        Setting("team_time_minutes", "Minutes of Team Time", 5, 1, 240),
        opening=[jobs.expire],
        closing=[queue.end_overtime, trades.lapse, votes.announce_all, upkeep.commit_outstanding],
    ),
)


DECKS = {
    facility_sheets.PROTECTION_CARDS: PROTECTION,
    run_sheets.EQUIPMENT: equipment.EQUIPMENT,
    run_sheets.RECONNAISSANCE: intel.RECON,
    research_sheets.TECHNOLOGIES: technologies.TECHNOLOGY,
    research_sheets.RESEARCH_CARDS: RESEARCH_CARD,
    council_sheets.AGENDAS: sittings.AGENDA,
    run_sheets.BLACKMAIL: equipment.BLACKMAIL,
}


def set_up(act: Act, pack: Pack) -> None:
    world_sheets.load_settings(act, pack)
    world_sheets.load_people(act, pack)
    facility_sheets.load(act, pack)
    run_sheets.load(act, pack)
    research_sheets.load(act, pack)
    council_sheets.load(act, pack)
    world_sheets.load_holdings(act, pack, PROTECTION, equipment.EQUIPMENT, intel.RECON)

    for sheet, kind in DECKS.items():
        shop.delist(act, pack, sheet, kind)
        cards.remove(act, pack, sheet, kind, anyones=kind == RESEARCH_CARD)


RUNNING_HOT = System(
    label="Running Hot",
    credit="Running Hot is by Patrick Rose. This app is unofficial.",
    roles=roles.ROLES,
    trackers=trackers.TRACKERS,
    phases=PHASES,
    settings=(
        *(phase.minutes for phase in PHASES if phase.minutes),
        clock.AUTO_ADVANCE,
        *run_settings.SETTINGS,
        *council_settings.SETTINGS,
        *research_settings.SETTINGS,
    ),
    commands=declared_in(
        *(clock_commands, control, mending, packs, rehearsing, tending),
        *(debrief, overruling, world_commands, upkeep),
        *(building, stacks, budgets, shopping, equations, spending, storage),
        *(grouping, encounters, kit, accesses, run_control),
        *(agenda, custom, voting, seating, press),
        *(jobs, recon, work, recovery, market, trades, desk),
    ),
    page_for=pages.PAGES.__getitem__,
    projector=pages.PROJECTOR,
    sheets=(
        *(
            world_sheets.TEAMS,
            world_sheets.ROSTER,
            facility_sheets.TYPES,
            facility_sheets.FACILITIES,
        ),
        *DECKS,
        *(world_sheets.HOLDINGS, world_sheets.SETTINGS),
    ),
    set_up=set_up,
    printouts={"helper_sheets": "Run helper sheets", "paper": "The game as it stands"},
    minor_holders=("facility",),
    rescue={
        "any_card": "Move any card",
        "late_player": "Add a late player",
        "paper": "Print the game as it stands",
    },
    concerns=concerns.CONCERNS,
    waits=(*run_waits.WAITS, *council_waits.WAITS, *waits.WAITS),
    narrate=narration.narrate,
    bots=BOTS,
    timers=(clock.bell, queue.deadlines, votes.deadlines, table.deadlines, upkeep.due),
    invariants=(
        facilities.faults,
        technologies.faults,
        equipment.faults,
        queue.faults,
        deeds.faults,
        upkeep.faults,
        upkeep.stray_lines,
        sittings.faults,
        votes.faults,
        table.faults,
        sources.faults,
    ),
    rearm=(clock.hold_if_overdue, queue.rearm, votes.rearm, table.rearm),
)
