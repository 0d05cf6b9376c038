from facilities.part import FACILITIES
from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part, assemble
from megagame.parts.control import Control
from megagame.parts.inbox.part import Inbox
from megagame.parts.practice import Practice
from megagame.parts.turns import Turns
from megagame.running_hot_base import roles, trackers
from megagame.systems.running_hot import concerns, debrief, narration, overruling, pages, parts
from megagame.systems.running_hot.bots import BOTS
from megagame.systems.running_hot.editions import LATER_EDITION
from megagame.systems.running_hot.phases import ACTION, SETUP, TEAM_TIME
from megagame.systems.running_hot.sandbox import SANDBOX
from research.part import RESEARCH
from runs.part import RUNS

OWN_RULES = Part(
    commands=declared_in(debrief, overruling),
    settings=[trackers.OWN_NOTORIETY, LATER_EDITION],
    set_up=[lambda act, pack: trackers.give_runners_notoriety(act)],
    concerns=concerns.CONCERNS,
    narrate=[narration.narrate],
    printouts={"helper_sheets": "Run helper sheets", "paper": "The game as it stands"},
    rescue={"any_card": "Move any card", "paper": "Print the game as it stands"},
    styles=["css/running_hot/pages.css"],
)

RUNNING_HOT = assemble(
    [
        *(Turns(), Control(), Inbox(), Practice(), parts.ROSTER, parts.SETTINGS),
        *(FACILITIES, RUNS, RESEARCH, parts.COUNCIL, parts.CARDS),
        *(parts.PRESS, parts.DESK, parts.TRADES, parts.UPKEEP, OWN_RULES),
    ],
    label="Running Hot",
    credit="Running Hot is by Patrick Rose. This app is unofficial.",
    rules="rules.md",
    roles=roles.ROLES,
    trackers=trackers.TRACKERS,
    holder_kinds=roles.HEADINGS,
    minor_holders=["facility"],
    phases=[SETUP, ACTION, TEAM_TIME],
    page_for=pages.PAGES.__getitem__,
    projector=pages.PROJECTOR,
    voices={"your board": "their board", "the street": "the street"},
    bots=BOTS,
    sandbox=SANDBOX,
)
