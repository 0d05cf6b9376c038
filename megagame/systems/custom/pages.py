"""Every game has the same panels. Those that it has no use for are blank, and so are their tabs."""

from collections.abc import Callable

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.panel import Page, Panel, Switched, Tab
from megagame.core.kit.scene import Scene
from megagame.parts.control import Control
from megagame.parts.desk.part import Desk
from megagame.parts.inbox.part import Inbox
from megagame.parts.messages.part import Messages
from megagame.parts.practice import Practice
from megagame.parts.press.part import Press
from megagame.parts.roster.part import Roster
from megagame.parts.trades.part import Trades
from megagame.parts.turns import Turns
from megagame.parts.upkeep.part import Upkeep
from megagame.systems.custom import switches
from megagame.systems.custom.panels import (
    control,
    giving,
    maps,
    motions,
    numbers,
    orders,
    timetable,
)
from megagame.systems.custom.play.boards import design_of


def _if(wanted: Callable[[Scene], object], *panels: Panel) -> list[Panel]:
    return [Switched.of(each, wanted) for each in panels]


def _if_on(name: str, *panels: Panel) -> list[Panel]:
    return _if(lambda scene: scene.setting(scene.system.setting(name)), *panels)


def _if_upkeep(*panels: Panel) -> list[Panel]:
    return _if(lambda scene: design_of(scene).timetable.upkeep, *panels)


def _player(press: Press) -> Page:
    now = [
        *(Roster.welcome, timetable.timetable, motions.floor, orders.given_orders, orders.orders),
        *_if_on(switches.PRESS, press.newsroom),
        *_if_on(switches.ASKING, Desk.requests),
        *(*_if_upkeep(Upkeep.team_statement), Inbox.voice),
    ]
    books = [
        *(numbers.own_numbers, *_if_on(switches.TRADES, Trades.offers)),
        *(*_if_on(switches.PAYMENTS, numbers.pay), numbers.seen_numbers, Roster.public_numbers),
        *_if(lambda scene: design_of(scene).tallies, Roster.statement),
    ]
    news = [*_if_on(switches.PRESS, Press.news), motions.decided, Control.announcements]
    return Page(
        "custom/player.html",
        guide="workbook-play.md#players",
        pinned=[numbers.my_numbers],
        tabs=[
            Tab("now", "Now", "zap", now),
            Tab("cards", "Cards", "backpack", [orders.hand]),
            Tab("map", "Map", "crosshair", [maps.chart]),
            Tab("numbers", "Numbers", "coins", books),
            Tab("news", "News", "newspaper", news),
            Tab("messages", "Messages", "send", _if_on(switches.MESSAGES, Messages.threads)),
            Tab("team", "Team", "users", [Roster.briefing, timetable.who_is_who]),
        ],
        lookups=[
            giving.order,
            giving.quote,
            orders.old_orders,
            maps.place,
            motions.proposing,
            motions.old_motions,
        ],
    )


_BOARD = [
    *(Practice.invitation, *_if_upkeep(Upkeep.sheet_call), Control.attendance),
    *(Control.needs_attention, Upkeep.to_do, timetable.timetable),
    *(Control.announce, Control.recent, Roster.board),
]
_DESK = [
    control.rulings,
    *_if_on(switches.ASKING, Desk.queue),
    control.rule_desk,
    *_if_on(switches.PRESS, Press.news),
]
_MESSAGES = _if_on(switches.MESSAGES, Messages.queue, Messages.threads)
_GAME = [
    *(Control.repairs, Practice.controls, Control.seats, Control.online),
    *(Control.print_room, Control.house_rules, Control.announcements),
]
_CONTROL = Page(
    "core/pages/control.html",
    guide="workbook-play.md#control",
    pinned=[],
    tabs=[
        Tab("board", "Board", "layout-dashboard", _BOARD),
        Tab("desk", "Desk", "inbox", _DESK),
        Tab("messages", "Messages", "send", _MESSAGES),
        Tab("votes", "Votes", "landmark", [motions.chamber, motions.decided]),
        Tab("cards", "Cards", "backpack", [control.decks]),
        Tab("map", "Map", "crosshair", [maps.chart]),
        Tab("sheet", "Sheet", "clipboard-check", _if_upkeep(control.on_commit, Upkeep.sheet)),
        Control.log_tab,
        Tab("game", "Game", "settings", _GAME),
    ],
    lookups=[
        *(control.ruling, control.resolved, control.applying, control.dealing, control.paper),
        *(maps.place, motions.proposing, motions.old_motions),
    ],
)
PROJECTOR = Page(
    "custom/projector.html",
    [
        *(Turns.clock, timetable.timetable, numbers.gauges, maps.on_the_projector),
        *(motions.gallery, Control.announcements, *_if_on(switches.PRESS, Press.headlines)),
    ],
)


def page_for(press: Press) -> Callable[[str], Page]:
    return lambda role: _CONTROL if role == CONTROL else _player(press)
