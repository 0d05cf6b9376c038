"""Which panels each role's page has, and on which tab. The parts add their own lookups."""

from collections.abc import Sequence
from dataclasses import replace

from facilities.panels import defences, shopping
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.panel import Page, Panel, Switched, Tab
from megagame.parts.control import Control
from megagame.parts.desk.part import Desk
from megagame.parts.inbox.part import Inbox
from megagame.parts.messages.part import Messages
from megagame.parts.practice import Practice
from megagame.parts.roster.part import Roster
from megagame.parts.trades.part import Trades
from megagame.parts.turns import Turns
from megagame.running_hot_base import roles
from megagame.systems.running_hot import debrief, overruling, panels, paper
from megagame.systems.running_hot.parts import COUNCIL, MESSAGES_ON, PRESS, UPKEEP
from research.panels import desk as research_desk
from research.panels import table, tree, vault
from runs.panels import (
    abilities,
    between,
    extras,
    helpers,
    kit,
    market,
    notebook,
    runner,
    sharing,
    stories,
    watching,
)

_QUEUE, _THREADS = (
    Switched.of(each, lambda scene: scene.setting(MESSAGES_ON))
    for each in (Messages.queue, Messages.threads)
)


def _player(
    guide: str,
    now: Sequence[Panel],
    tabs: Sequence[Tab] = (),
    deals: Sequence[Panel] = (kit.kit, notebook.notebook),
    lookups: Sequence[Panel] = (),
) -> Page:
    first = [Roster.welcome, panels.guidance, debrief.books, abilities.questions, COUNCIL.floor]
    last = [abilities.abilities, COUNCIL.drafts, Desk.requests, UPKEEP.team_statement, Inbox.voice]
    city = [PRESS.news, COUNCIL.gallery, COUNCIL.laws, Control.announcements]
    return Page(
        "running_hot/player.html",
        guide=f"players.md#{guide}",
        pinned=[Roster.my_numbers],
        tabs=[
            Tab("now", "Now", "zap", [*first, *now, *last]),
            *tabs,
            Tab("deals", "Deals", "coins", [Trades.offers, Roster.pay, *deals, Roster.statement]),
            Tab("messages", "Messages", "send", [_THREADS]),
            Tab("team", "Team", "users", [Roster.briefing, panels.gang]),
            Tab("city", "City", "building-2", [*city, Roster.public_numbers, between.going_rate]),
        ],
        lookups=[*lookups, debrief.debrief, notebook.old_notes],
    )


def _corporate(
    guide: str, now: Sequence[Panel], tabs: Sequence[Tab] = (), lookups: Sequence[Panel] = ()
) -> Page:
    sites = Tab("sites", "Sites", "shield", [defences.defences, vault.vault, defences.benefits])
    deals = [between.hiring, kit.kit, notebook.notebook]
    return _player(
        guide, now, [sites, *tabs], deals, [*lookups, between.posting, between.contracting]
    )


_RUNNER = _player(
    "runners-and-freelancers",
    [watching.incursions, sharing.take, runner.my_run, between.other_action, between.job_board],
    [
        Tab("kit", "Kit", "backpack", [kit.kit]),
        Tab("intel", "Intel", "binoculars", [notebook.scouting, notebook.notebook]),
    ],
    deals=[],
    lookups=[
        *(runner.recruits, runner.targets, market.market, notebook.scout),
        *(between.work, between.recovery, stories.run_story),
    ],
)

_BOARD = [
    *(debrief.books, Practice.invitation, UPKEEP.sheet_call, Control.attendance),
    *(Control.needs_attention, watching.run_board, UPKEEP.to_do),
    *(Control.announce, Control.recent, Roster.board),
]
_DESK = [
    *(Desk.queue, _QUEUE, abilities.questions, extras.free_rolls),
    *(between.hiring, between.remedies, _THREADS),
]
_COUNCIL = [COUNCIL.control_desk, COUNCIL.roll, replace(COUNCIL.laws, large=True), PRESS.news]
_LABS = [research_desk.proposals, research_desk.research_desk, research_desk.points]
_GAME = [
    *(debrief.opening_books, Control.repairs, Practice.controls, Control.seats, Control.online),
    *(Control.print_room, Control.house_rules, Control.announcements),
]
_CONTROL = Page(
    "running_hot/control.html",
    guide="control.md",
    pinned=[],
    tabs=[
        Tab("board", "Board", "layout-dashboard", _BOARD),
        Tab("desk", "Desk", "inbox", _DESK),
        Tab("sites", "Sites", "shield", [defences.estate, shopping.stockroom]),
        Tab("council", "Council", "landmark", _COUNCIL),
        Tab("labs", "Labs", "flask-conical", _LABS),
        Tab("sheet", "Sheet", "clipboard-check", [UPKEEP.sheet]),
        Control.log_tab,
        Tab("game", "Game", "settings", _GAME),
    ],
    lookups=[
        *(watching.run_desk, watching.handouts, stories.run_story, helpers.helper_sheets),
        *(defences.facility, defences.install, defences.reorder, vault.contents, tree.tree),
        *(between.contracting, market.market_desk),
        *(overruling.any_card, paper.paper, debrief.debrief),
    ],
)

PAGES = {
    roles.CEO: _corporate("ceo", [defences.build]),
    roles.RESEARCH: _corporate(
        "research",
        [table.research_table, table.scoring, table.order_of_play],
        [Tab("lab", "Lab", "flask-conical", [tree.tree])],
        [table.equation, tree.technology, tree.deck, tree.proposing],
    ),
    roles.SECURITY: _corporate(
        "security",
        [watching.incursions, abilities.hired_guns, defences.plan],
        [Tab("shop", "Shop", "shopping-cart", [shopping.shop])],
        [defences.install, defences.reorder, stories.run_story],
    ),
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: _player("press", [PRESS.newsroom]),
    roles.GOVERNMENT: _player("government", [panels.red_box, PRESS.newsroom]),
    CONTROL: _CONTROL,
}
PROJECTOR = Page(
    "running_hot/projector.html",
    [
        *(Turns.clock, Roster.public_numbers, Control.announcements),
        *(PRESS.headlines, COUNCIL.on_the_projector),
    ],
)
