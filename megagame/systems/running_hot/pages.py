"""Which panels each role's page has, and on which tab."""

from facilities.panels import defences, shopping
from megagame.core.audiences import CONTROL
from megagame.core.panel import Page, Panel, Tab
from megagame.core.panels import clock, log, numbers, people
from megagame.systems.running_hot import panels
from megagame.world import panels as world
from megagame.world import roles
from research import panels as research
from runs.panels import runner, watching


def _player(now: list[Panel], *tabs: Tab, lookups: tuple[Panel, ...] = ()) -> Page:
    return Page(
        "core/pages/player.html",
        pinned=[clock.clock, world.my_numbers, people.latest],
        tabs=[
            Tab("now", "Now", "zap", [panels.guidance, *now, panels.team_statement]),
            *tabs,
            Tab("money", "Money", "coins", [world.pay, numbers.statement]),
            Tab("team", "Team", "users", [people.briefing, world.gang]),
            Tab("city", "City", "building-2", [people.announcements, world.city]),
        ],
        lookups=lookups,
    )


_SITES = Tab("sites", "Sites", "shield", [defences.defences, research.vault, runner.kit])
_RUNNER = _player(
    [runner.my_run],
    Tab("kit", "Kit", "backpack", [runner.kit]),
    lookups=(runner.recruits, runner.targets),
)

PAGES = {
    roles.CEO: _player([defences.build], _SITES),
    roles.RESEARCH: _player([], _SITES),
    roles.SECURITY: _player(
        [watching.incursions, defences.plan],
        _SITES,
        Tab("shop", "Shop", "shopping-cart", [shopping.shop]),
        lookups=(defences.install, defences.reorder),
    ),
    roles.RUNNER: _RUNNER,
    roles.FREELANCER: _RUNNER,
    roles.PRESS: _player([]),
    roles.GOVERNMENT: _player([]),
    CONTROL: Page(
        "core/pages/control.html",
        pinned=[clock.clock, clock.clock_controls],
        tabs=[
            Tab(
                "board",
                "Board",
                "layout-dashboard",
                [
                    *(panels.sheet_call, people.attendance, watching.run_board),
                    *(people.announce, log.recent, world.board),
                ],
            ),
            Tab("sites", "Sites", "shield", [defences.estate, shopping.stockroom]),
            Tab("sheet", "Sheet", "clipboard-check", [panels.sheet]),
            Tab("log", "Log", "scroll-text", [log.log_filters]),
            Tab("seats", "Seats", "users", [people.seats]),
            Tab("game", "Game", "settings", [people.settings, people.announcements]),
        ],
        lookups=[
            *(numbers.history, log.log, watching.run_desk, watching.handouts),
            *(defences.facility, defences.install, defences.reorder, research.contents),
        ],
    ),
}

PROJECTOR = Page("running_hot/projector.html", [clock.clock, world.city, people.announcements])
