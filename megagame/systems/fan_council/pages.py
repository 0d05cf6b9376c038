from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.panel import Page, Tab
from megagame.parts.control import Control
from megagame.parts.messages.part import Messages
from megagame.parts.practice import Practice
from megagame.parts.roster.part import Roster
from megagame.parts.turns import Turns
from megagame.systems.fan_council.panels import (
    control,
    download,
    duels,
    maps,
    orders,
    record,
    reports,
    war,
)
from megagame.systems.fan_council.terms import PLAYER

MAP = Tab("map", "Map", "map", [maps.frame, maps.overlay, maps.pieces])
FOR_ALL = [
    maps.chart,
    maps.survey,
    reports.report,
    reports.old_reports,
    download.record_sheet,
    war.operation,
]

_PLAYER = Page(
    "fan_council/player.html",
    guide="fan-council.md#players",
    pinned=[Roster.my_numbers],
    tabs=[
        Tab(
            "orders",
            "Orders",
            "clipboard-check",
            [Roster.welcome, orders.draft, reports.latest_reports],
        ),
        MAP,
        Tab("war", "War", "swords", [war.own_operations, duels.own_duels]),
        Tab(
            "faction",
            "Sheet",
            "scroll-text",
            [record.own_pacts, record.record, Roster.statement, Roster.briefing],
        ),
        Tab("messages", "Messages", "send", [Messages.threads, Control.announcements]),
    ],
    lookups=[*FOR_ALL, orders.order_menu, orders.order, orders.quote],
)
_BOARD = [
    Practice.invitation,
    Control.needs_attention,
    Control.announce,
    Control.recent,
    control.month_board,
]
_GAME = [
    *(Control.repairs, Practice.controls, Control.seats, Control.online),
    *(Control.print_room, Control.house_rules, Control.announcements),
]
_CONTROL = Page(
    "fan_council/control.html",
    guide="fan-council.md#gms",
    pinned=[],
    tabs=[
        Tab("board", "Month", "layout-dashboard", _BOARD),
        Tab("queue", "Queue", "inbox", [control.matters, Messages.queue]),
        Tab("war", "War", "swords", [war.operations_board]),
        MAP,
        Tab("pools", "Pools", "coins", [Roster.board]),
        Tab("messages", "Posts", "send", [Messages.threads]),
        Control.log_tab,
        Tab("game", "Game", "settings", _GAME),
    ],
    lookups=[*FOR_ALL, control.preview, control.amend, record.record_of],
)
PAGES = {PLAYER: _PLAYER, CONTROL: _CONTROL}
PROJECTOR = Page(
    "core/pages/projector.html", [Turns.clock, control.standings, Control.announcements]
)
