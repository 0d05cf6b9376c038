"""Which panels each role's page has, and on which tab."""

from collections.abc import Sequence

from council.panels import chamber
from council.panels import desk as council_desk
from facilities.panels import defences, shopping
from megagame.core.audiences import CONTROL
from megagame.core.panel import Page, Panel, Tab
from megagame.core.panels import (
    acting_for,
    alarms,
    clock,
    inbox,
    log,
    mending,
    numbers,
    people,
    printing,
    rehearsing,
)
from megagame.systems.running_hot import debrief, overruling, panels, paper, sheet
from megagame.systems.running_hot.desk import panels as desk
from megagame.systems.running_hot.trades import panels as trades
from megagame.world import panels as world
from megagame.world import roles
from megagame.world.press import panels as press
from research.panels import desk as research_desk
from research.panels import table, tree, vault
from runs.panels import between, helpers, kit, market, notebook, runner, stories, watching


def _player(
    guide: str,
    now: Sequence[Panel],
    tabs: Sequence[Tab] = (),
    deals: Sequence[Panel] = (kit.kit, notebook.notebook),
    lookups: Sequence[Panel] = (),
) -> Page:
    first = [panels.guidance, debrief.books, chamber.council]
    last = [chamber.drafts, desk.requests, panels.team_statement, panels.voice]
    city = [press.news, chamber.gallery, chamber.laws, people.announcements, world.city]
    return Page(
        "running_hot/player.html",
        guide=f"players.md#{guide}",
        pinned=[clock.clock, world.my_numbers, people.latest, press.breaking, *inbox.PINNED],
        tabs=[
            Tab("now", "Now", "zap", [*first, *now, *last]),
            *tabs,
            Tab("deals", "Deals", "coins", [trades.offers, world.pay, *deals, numbers.statement]),
            Tab("team", "Team", "users", [people.briefing, world.gang]),
            Tab("city", "City", "building-2", [*city, between.going_rate]),
        ],
        lookups=[
            *lookups,
            inbox.notices,
            debrief.debrief,
            chamber.drafting,
            press.tip_line,
            press.edition,
            trades.trading,
            trades.accepting,
            desk.asking,
            *(press.one_story, chamber.one_agenda, desk.one_request),
            *(press.old_news, chamber.old_laws, trades.old_offers, desk.old_requests),
            *(notebook.old_notes, numbers.old_statement),
        ],
    )


def _corporate(
    guide: str, now: Sequence[Panel], tabs: Sequence[Tab] = (), lookups: Sequence[Panel] = ()
) -> Page:
    sites = Tab("sites", "Sites", "shield", [defences.defences, vault.vault])
    deals = [between.hiring, kit.kit, notebook.notebook]
    return _player(
        guide, now, [sites, *tabs], deals, [*lookups, between.posting, between.contracting]
    )


_RUNNER = _player(
    "runners-and-freelancers",
    [trades.take, runner.my_run, between.other_action, between.job_board],
    [
        Tab("kit", "Kit", "backpack", [kit.kit]),
        Tab("intel", "Intel", "binoculars", [notebook.scouting, notebook.notebook]),
    ],
    deals=[],
    lookups=[
        runner.recruits,
        runner.targets,
        market.market,
        notebook.scout,
        between.work,
        between.recovery,
        stories.run_story,
    ],
)

_CONTROL = Page(
    "core/pages/control.html",
    guide="control.md",
    pinned=[clock.clock, clock.clock_controls, alarms.alarms, *inbox.PINNED],
    tabs=[
        Tab(
            "board",
            "Board",
            "layout-dashboard",
            [
                *(
                    debrief.books,
                    rehearsing.invitation,
                    sheet.sheet_call,
                    people.attendance,
                    mending.concerns,
                    watching.run_board,
                    sheet.to_do,
                ),
                *(people.announce, log.recent, world.board),
            ],
        ),
        Tab("desk", "Desk", "inbox", [desk.queue, between.hiring, between.remedies]),
        Tab("sites", "Sites", "shield", [defences.estate, shopping.stockroom]),
        Tab(
            "council",
            "Council",
            "landmark",
            [council_desk.council_desk, council_desk.members, chamber.laws, press.news],
        ),
        Tab(
            "labs",
            "Labs",
            "flask-conical",
            [research_desk.proposals, research_desk.research_desk, research_desk.points],
        ),
        Tab("sheet", "Sheet", "clipboard-check", [sheet.sheet]),
        Tab("log", "Log", "scroll-text", [log.log_filters]),
        Tab(
            "game",
            "Game",
            "settings",
            [
                people.seats,
                mending.repairs,
                rehearsing.rehearsal,
                printing.print_room,
                people.settings,
                people.announcements,
            ],
        ),
    ],
    lookups=[
        *(inbox.notices, sheet.history, log.log, watching.run_desk, watching.handouts),
        *(defences.facility, defences.install, defences.reorder, vault.contents, tree.tree),
        *(press.edition, press.one_story, desk.request, between.contracting, market.market_desk),
        *(printing.briefings, printing.cast_list, printing.cut_outs, helpers.helper_sheets),
        *(
            mending.undoing,
            mending.key_in,
            acting_for.seat,
            overruling.any_card,
            overruling.late_player,
        ),
        council_desk.held_over,
        *(paper.paper, debrief.debrief, press.old_news, chamber.old_laws, stories.run_story),
    ],
)

_WRITING = [press.editor, press.own_stories, press.old_tips]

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
        [watching.incursions, defences.plan],
        [Tab("shop", "Shop", "shopping-cart", [shopping.shop])],
        [defences.install, defences.reorder, stories.run_story],
    ),
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: _player("press", [press.newsroom], lookups=_WRITING),
    roles.GOVERNMENT: _player("government", [panels.red_box, press.newsroom], lookups=_WRITING),
    CONTROL: _CONTROL,
}
PROJECTOR = Page(
    "running_hot/projector.html",
    [clock.clock, world.city, people.announcements, press.headlines, chamber.chamber],
)
