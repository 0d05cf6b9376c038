"""Which panels each role's page has, and on which tab."""

from council.panels import chamber, desk
from facilities.panels import defences, shopping
from megagame.core.audiences import CONTROL
from megagame.core.panel import Page, Panel, Tab
from megagame.core.panels import clock, log, numbers, people
from megagame.systems.running_hot import panels
from megagame.world import panels as world
from megagame.world import roles
from megagame.world.press import panels as press
from research.panels import desk as research_desk
from research.panels import table, tree, vault
from runs.panels import runner, watching


def _player(now: list[Panel], *tabs: Tab, lookups: tuple[Panel, ...] = ()) -> Page:
    return Page(
        "running_hot/player.html",
        pinned=[clock.clock, world.my_numbers, people.latest, press.breaking],
        tabs=[
            Tab(
                "now",
                "Now",
                "zap",
                [
                    panels.guidance,
                    chamber.council,
                    *now,
                    chamber.drafts,
                    panels.team_statement,
                    panels.voice,
                ],
            ),
            *tabs,
            Tab("money", "Money", "coins", [world.pay, numbers.statement]),
            Tab("team", "Team", "users", [people.briefing, world.gang]),
            Tab(
                "city",
                "City",
                "building-2",
                [press.news, chamber.gallery, chamber.laws, people.announcements, world.city],
            ),
        ],
        lookups=[*lookups, chamber.drafting, press.tip_line, press.edition],
    )


_SITES = Tab("sites", "Sites", "shield", [defences.defences, vault.vault, runner.kit])
_RUNNER = _player(
    [runner.my_run],
    Tab("kit", "Kit", "backpack", [runner.kit]),
    lookups=(runner.recruits, runner.targets),
)

PAGES = {
    roles.CEO: _player([defences.build], _SITES),
    roles.RESEARCH: _player(
        [table.research_table, table.scoring, table.order_of_play],
        Tab("lab", "Lab", "flask-conical", [tree.tree]),
        _SITES,
        lookups=(table.equation, tree.technology, tree.deck, tree.proposing),
    ),
    roles.SECURITY: _player(
        [watching.incursions, defences.plan],
        _SITES,
        Tab("shop", "Shop", "shopping-cart", [shopping.shop]),
        lookups=(defences.install, defences.reorder),
    ),
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: _player([press.newsroom], lookups=(press.editor,)),
    roles.GOVERNMENT: _player([panels.red_box, press.newsroom], lookups=(press.editor,)),
    CONTROL: Page(
        "core/pages/control.html",
        pinned=[clock.clock, clock.clock_controls],
        tabs=[
            Tab(
                "board",
                "Board",
                "layout-dashboard",
                [
                    *(panels.sheet_call, people.attendance, watching.run_board, panels.to_do),
                    *(people.announce, log.recent, world.board),
                ],
            ),
            Tab("sites", "Sites", "shield", [defences.estate, shopping.stockroom]),
            Tab(
                "council",
                "Council",
                "landmark",
                [desk.council_desk, desk.members, chamber.laws, press.news],
            ),
            Tab(
                "labs",
                "Labs",
                "flask-conical",
                [research_desk.proposals, research_desk.research_desk, research_desk.points],
            ),
            Tab("sheet", "Sheet", "clipboard-check", [panels.sheet]),
            Tab("log", "Log", "scroll-text", [log.log_filters]),
            Tab("game", "Game", "settings", [people.seats, people.settings, people.announcements]),
        ],
        lookups=[
            *(numbers.history, log.log, watching.run_desk, watching.handouts),
            *(defences.facility, defences.install, defences.reorder, vault.contents, tree.tree),
            press.edition,
        ],
    ),
}

PROJECTOR = Page(
    "running_hot/projector.html",
    [clock.clock, world.city, people.announcements, press.headlines, chamber.chamber],
)
