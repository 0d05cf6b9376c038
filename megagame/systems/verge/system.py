from collections.abc import Iterator

from megagame.core.audiences import CONTROL
from megagame.core.command import declared_in
from megagame.core.commands import clock as clock_commands
from megagame.core.commands import control, mending, packs, tending
from megagame.core.models import GameRow
from megagame.core.panel import Page, Tab
from megagame.core.panels import acting_for, alarms, clock, inbox, log, numbers, people
from megagame.core.panels import mending as repairs
from megagame.core.system import System, Told
from megagame.systems.verge import conflicts, loading, network, panels, sheets, table, waits
from megagame.systems.verge.commands import changing, drawing, resolving, scenes
from megagame.systems.verge.models import Beat, Element, Side

_PINNED = [clock.clock, panels.my_numbers, people.latest, *inbox.PINNED]
_TABS = [
    Tab("table", "Table", "git-fork", [panels.asks, panels.conflict, panels.scene, panels.graph]),
    Tab("story", "Story", "newspaper", [panels.story]),
]
_LOOKUPS = [inbox.notices, panels.element, panels.adding, panels.story]
PAGES = {
    table.PLAYER: Page("verge/player.html", _PINNED, _TABS, _LOOKUPS, "verge.md"),
    CONTROL: Page(
        "verge/gm.html",
        [*_PINNED, alarms.alarms],
        [
            *_TABS,
            Tab("log", "Log", "scroll-text", [log.log_filters]),
            Tab(
                "game",
                "Game",
                "settings",
                [repairs.concerns, people.seats, panels.newcomer, repairs.repairs, people.settings],
            ),
        ],
        [*_LOOKUPS, numbers.history, log.log, repairs.undoing, repairs.key_in, acting_for.seat],
        "verge.md#the-gm",
    ),
}


def narrate(now: GameRow | None, then: GameRow | None) -> Iterator[Told]:
    match now, then:
        case Element(), None:
            yield Told(f"{now} leaves the network.", [now.owner])
        case _, Element():
            state = "destroyed" if then.destroyed else then.marks or "unmarked"
            yield Told(f"{then} is as it was: {state}", [then.owner])
        case Side(), Side() if now.faces != then.faces:
            yield Told(f"Everyone has seen {now.seat}’s dice.", secret=True)
        case Beat(), None if now.say:
            yield Told(f"This leaves the story: {now.say}")


VERGE = System(
    label="Verge",
    credit="Verge is by Adam Dray. This app is unofficial.",
    roles=table.ROLES,
    trackers=[table.TOKENS],
    phases=[table.DRAWING, table.PLAY],
    turn_label="Scene",
    settings=(),
    commands=declared_in(control, mending, packs, tending, drawing, scenes, changing, resolving)
    | {clock_commands.finish.name: clock_commands.finish},
    page_for=PAGES.__getitem__,
    projector=Page(
        "verge/projector.html",
        [clock.clock, panels.my_numbers, panels.scene, panels.conflict, panels.graph, panels.story],
    ),
    sheets=[sheets.PLAYERS, sheets.NODES, sheets.EDGES],
    set_up=loading.set_up,
    as_played=sheets.as_played,
    waits=[waits.waits],
    narrate=narrate,
    invariants=[network.faults, conflicts.faults],
)
