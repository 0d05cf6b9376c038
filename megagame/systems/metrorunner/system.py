from megagame.core.kit.audiences import CONTROL, EVERYONE
from megagame.core.kit.bots import Bots, habits_in
from megagame.core.kit.command import declared_in
from megagame.core.kit.panel import Page, Tab, still
from megagame.core.kit.part import assemble
from megagame.core.kit.sheets import Base
from megagame.core.kit.system import Phase, Shaping, System
from megagame.parts.host import Host
from megagame.parts.inbox.part import Inbox
from megagame.parts.practice import Practice
from megagame.parts.turn_order.part import TurnOrder
from megagame.systems.metrorunner import loading, sheets, table
from megagame.systems.metrorunner.bots import habits, report
from megagame.systems.metrorunner.commands import mending, moves, solo
from megagame.systems.metrorunner.panels import board, hacks, playing

GUIDE = "metrorunner.md"
_KEY = still("metrorunner/key", EVERYONE)
_CITY = [Host.lobby, board.score, board.loop, playing.go, board.rogue, board.network]
_TABS = [
    Tab(table.CITY, "City", "train-front", _CITY),
    Tab("jobs", "Jobs", "briefcase", [playing.hand, board.offer, board.contracts]),
    Tab("runners", "Runners", "users", [board.tracks, board.runners]),
    Tab("story", "Story", "newspaper", [board.story, _KEY]),
]
_HOSTING = [Host.needs_attention, Host.seats, board.mending, Host.house_rules, Host.announce]
_LOOKUPS = [playing.space, hacks.hack, board.history, playing.position]
PAGES = {
    table.RUNNER: Page(
        "metrorunner/player.html",
        [playing.purse],
        _TABS,
        [*_LOOKUPS, playing.job, playing.boosts_on_offer],
        GUIDE,
    ),
    CONTROL: Page(
        "metrorunner/host.html",
        [],
        [
            *_TABS,
            Tab("host", "Host", "settings", [*_HOSTING, Host.repairs, Host.online]),
            Host.log_tab,
        ],
        _LOOKUPS,
        f"{GUIDE}#the-host",
        banners=[Inbox.latest],
    ),
}
PROJECTOR = Page(
    "metrorunner/projector.html",
    [
        *(TurnOrder.clock, Host.lobby, board.loop, board.network, board.offer, board.contracts),
        *(board.score, board.rogue, board.tracks, board.runners, board.story),
    ],
)
BOTS = Bots(
    habits_in(habits),
    report.tally,
    report.totals,
    report.report,
    needless=("table.", "turn.", "clock.", solo.hurry.name),
    pace=(600, 1100),
    turns=50,
    players=4,
)
COMMANDS = declared_in(moves, solo, mending)


def metrorunner(rows: Base) -> System:
    own_rules = table.Components(
        rows=rows,
        commands=COMMANDS,
        settings=[table.HINTS],
        sheets=sheets.ALL,
        checks=[loading.check],
        set_up=[loading.set_up],
        timers=[table.rogue_timer],
        ending=[table.announce_the_result],
        invariants=[table.faults],
        styles=[f"css/metrorunner/{each}.css" for each in ("pieces", "board", "hack")],
    )
    order = TurnOrder(deal=table.deal, finish_turn=table.finish_turn, link=table.CITY)
    return assemble(
        [order, Host(), Inbox(), Practice(), own_rules],
        shaping=Shaping([each.name for each in sheets.ALL], metrorunner),
        label="Metrorunner",
        pitches={"metrorunner": "A board game for one to five, with bots"},
        credit=(
            "Metrorunner is by Stephen Kerr, and published by Thunderworks Games. "
            "This app is unofficial, and its demo components are its own."
        ),
        rules=GUIDE,
        pack_guide="metrorunner-packs.md",
        roles={CONTROL: "Host", table.RUNNER: "Runner"},
        trackers=[],
        phases=[Phase("play", "In play", ticks=True)],
        turn_label="Round",
        host_plays=True,
        page_for=PAGES.__getitem__,
        projector=PROJECTOR,
        bots=BOTS,
    )


METRORUNNER = metrorunner({})
