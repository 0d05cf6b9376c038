from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.command import declared_in
from megagame.core.kit.models import GameRow
from megagame.core.kit.part import Part, assemble
from megagame.core.kit.system import Phase, Told
from megagame.parts.control import Control
from megagame.parts.inbox.part import Inbox
from megagame.parts.messages.part import Messages
from megagame.parts.practice import Practice
from megagame.parts.roster.part import Roster
from megagame.parts.settings import Settings
from megagame.parts.turns import Turns
from megagame.systems.fan_council import bots, pages, terms
from megagame.systems.fan_council.commands import (
    amending,
    characters,
    dealing,
    fighting,
    orders,
    running,
)
from megagame.systems.fan_council.models import Month, Operation, Report
from megagame.systems.fan_council.month import dates, steps
from megagame.systems.fan_council.operations.story import BOARD
from megagame.systems.fan_council.packs import exporting, loading, sheets
from megagame.systems.fan_council.panels import control, record, war

PHASES = [
    Phase(terms.ORDERS, "Orders", deadline=dates.for_orders, opening=[steps.open_month]),
    Phase(
        terms.POSTING,
        "Operations",
        deadline=dates.for_posting,
        opening=[steps.call_for_processing],
        closing=[steps.catch_up, steps.shut_the_window],
    ),
    Phase(
        terms.RESOLVING,
        "Resolution",
        deadline=dates.for_resolving,
        closing=[steps.catch_up, steps.close_month],
    ),
]


def _narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    if isinstance(now, Report) and now.released and not getattr(then, "released", False):
        yield Told(f"{now.faction} may have read its report: {now.title}.", secret=True)
    if (
        isinstance(now, Month)
        and isinstance(then, Month)
        and now.stage == Month.Stage.PROCESSED != then.stage
    ):
        yield Told(
            f"Turn {then.turn}’s orders are unprocessed, and wait for a GM to have them processed."
        )
    if isinstance(now, Operation) and isinstance(then, Operation) and now.tick != then.tick:
        yield Told(f"This operation goes back to an earlier move: {then}.")


RULES = Part(
    commands=declared_in(orders, dealing, characters, running, amending, fighting),
    settings=terms.SETTINGS,
    sheets=sheets.OWN,
    checks=[loading.check],
    set_up=[loading.load],
    invariants=[loading.faults],
    timers=[running.timers, fighting.timers],
    rearm=[running.hold_after_an_undo],
    narrate=[_narrate],
    concerns=[control.concerns, war.concerns],
    waits=[war.waits, record.offers, control.waits],
    styles=["vendor/leaflet.css", "css/fan_council/campaign.css"],
)
MESSAGES = Messages(
    boards={BOARD: "Operations", "roleplay": "Roleplay", "talk": "Out of character"},
    ruled=[BOARD],
    shown_by={BOARD: war.operation.name},
    tags=["RULES", "RP", "TRADE", "OTHER"],
    control_name="the GMs",
    tab="queue",
)
ROSTER = Roster(
    sheet=sheets.ROSTER,
    teams=sheets.FACTIONS,
    role=terms.PLAYER,
    free_form=terms.FACTION,
    control=("control", "GM"),
    tab="faction",
)

FAN_COUNCIL = assemble(
    [
        *(Turns(by_date=True), Control(), Inbox(), Practice(by_date=True), ROSTER),
        *(Settings(world="The campaign", numbers={}), RULES, MESSAGES),
    ],
    label="Fan Council 3062",
    pitches={"fan-council": "A war of monthly orders on a hex map"},
    credit="Fan Council 3062 is by Dave Baughman, with Daemonknight. This app is unofficial.",
    rules="fan-council.md",
    pack_guide="fan-council-packs.md",
    demo_fills_in=False,
    roles={CONTROL: "GM", terms.PLAYER: "Player"},
    trackers=terms.POOLS,
    holder_kinds={terms.FACTION: "Factions", terms.MERCENARY: "Mercenary commands"},
    phases=PHASES,
    last_turn=terms.LAST_TURN,
    time_zone=dates.time_zone,
    page_for=pages.PAGES.__getitem__,
    projector=pages.PROJECTOR,
    as_played=exporting.as_played,
    bots=bots.BOTS,
)
