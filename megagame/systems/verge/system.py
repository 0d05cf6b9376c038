from collections.abc import Iterator

from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.command import declared_in
from megagame.core.kit.models import GameRow
from megagame.core.kit.panel import Page, Tab
from megagame.core.kit.part import Part, assemble
from megagame.core.kit.system import Told
from megagame.parts.control import Control
from megagame.parts.inbox.part import Inbox
from megagame.parts.roster.part import Roster
from megagame.parts.roster.terms import Purse
from megagame.parts.turns import Turns
from megagame.systems.verge import conflicts, loading, network, panels, sheets, table, waits
from megagame.systems.verge.commands import changing, drawing, resolving, scenes
from megagame.systems.verge.models import Beat, Element, Side

_TABLE = [panels.asks, panels.conflict, panels.scene, panels.graph]
_TABS = [
    Tab("table", "Table", "git-fork", [Roster.welcome, *_TABLE]),
    Tab("story", "Story", "newspaper", [panels.story, Roster.briefing]),
]
_GAME = [
    Control.needs_attention,
    Control.seats,
    panels.newcomer,
    Control.repairs,
    Control.online,
    Control.house_rules,
]
_LOOKUPS = [panels.element, panels.adding, panels.story]
PAGES = {
    table.PLAYER: Page("verge/player.html", [panels.my_numbers], _TABS, _LOOKUPS, "verge.md"),
    CONTROL: Page(
        "verge/gm.html",
        [panels.my_numbers],
        [*_TABS, Control.log_tab, Tab("game", "Game", "settings", _GAME)],
        _LOOKUPS,
        "verge.md#the-gm",
        banners=[Inbox.latest],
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


# Paying, adding and renaming go into the story, so Verge has its own commands for them.
ROSTER = Roster(
    sheet=sheets.PLAYERS,
    role=table.PLAYER,
    purses={role: Purse(role, [table.TOKENS]) for role in table.ROLES},
    control=("gm", "GM"),
    most_players=12,
    recasts=False,
)
OWN_RULES = Part(
    commands=declared_in(drawing, scenes, changing, resolving),
    sheets=[sheets.NODES, sheets.EDGES],
    set_up=[loading.set_up],
    waits=[waits.waits],
    narrate=[narrate],
    invariants=[network.faults, conflicts.faults],
    styles=["css/verge/table.css"],
)

VERGE = assemble(
    [Turns(timed=False), Control(), Inbox(), ROSTER, OWN_RULES],
    label="Verge",
    pitches={"verge": "A story game for one table"},
    credit="Verge is by Adam Dray. This app is unofficial.",
    pack_guide="verge.md#importing-a-network",
    roles=table.ROLES,
    trackers=[table.TOKENS],
    phases=[table.DRAWING, table.PLAY],
    turn_label="Scene",
    page_for=PAGES.__getitem__,
    projector=Page(
        "verge/projector.html",
        [Turns.clock, panels.my_numbers, panels.scene, panels.conflict, panels.graph, panels.story],
    ),
    as_played=sheets.as_played,
)
