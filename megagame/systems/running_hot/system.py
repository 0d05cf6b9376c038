from facilities.part import FACILITIES
from megagame.core.kit.command import declared_in
from megagame.core.kit.part import Part, assemble
from megagame.core.kit.sheets import Base
from megagame.core.kit.system import Shaping, System
from megagame.parts.control import Control
from megagame.parts.inbox.part import Inbox
from megagame.parts.practice import Practice
from megagame.parts.turns import Turns
from megagame.running_hot_base import roles, trackers
from megagame.running_hot_base.lingo import Talents, lingo_in
from megagame.systems.running_hot import concerns, debrief, narration, overruling, pages, parts
from megagame.systems.running_hot.bots import BOTS
from megagame.systems.running_hot.editions import LATER_EDITION
from megagame.systems.running_hot.phases import ACTION, SETUP, TEAM_TIME
from megagame.systems.running_hot.sandbox import SANDBOX
from research.part import research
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


def running_hot(rows: Base) -> System:
    own = Talents(lingo=lingo_in(rows))
    return assemble(
        [
            *(Turns(), Control(), Inbox(), Practice(), own, parts.roster(own), parts.SETTINGS),
            *(FACILITIES, RUNS, research(own.lingo.suits), parts.COUNCIL, parts.CARDS),
            *(parts.PRESS, parts.desk(own), parts.trades(own), parts.UPKEEP),
            *(parts.MESSAGES, OWN_RULES),
        ],
        label="Running Hot",
        pitches={"running-hot": "A cyberpunk megagame for about 40"},
        credit="Running Hot is by Patrick Rose. This app is unofficial.",
        rules="rules.md",
        roles=roles.ROLES,
        trackers=trackers.all_of(own.skills, own.points),
        holder_kinds=roles.HEADINGS,
        minor_holders=["facility"],
        phases=[SETUP, ACTION, TEAM_TIME],
        page_for=pages.PAGES.__getitem__,
        projector=pages.PROJECTOR,
        voices={"your board": "their board", "the street": "the street"},
        bots=BOTS,
        sandbox=SANDBOX,
        rows=rows,
        shaping=Shaping([each.name for each in own.sheets], running_hot),
    )


RUNNING_HOT = running_hot({})
