"""What each shared part is told about Running Hot."""

from council.part import Council
from facilities import shop
from facilities.protection import PROTECTION
from megagame.core.kit.part import switched
from megagame.core.kit.system import Setting
from megagame.parts.cards.part import Cards, Hands
from megagame.parts.desk.part import Desk
from megagame.parts.desk.terms import Inventing, Rolling
from megagame.parts.messages.part import Messages
from megagame.parts.press.part import Press
from megagame.parts.roster.part import Roster
from megagame.parts.roster.terms import Purse
from megagame.parts.settings import Settings
from megagame.parts.trades.part import Trades
from megagame.parts.upkeep.part import Upkeep
from megagame.parts.upkeep.terms import Regular
from megagame.running_hot_base import roles, sheets
from megagame.running_hot_base import trackers as t
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Talents
from megagame.systems.running_hot import goods, overruling
from megagame.systems.running_hot.phases import ACTION, SETUP, TEAM_TIME
from research.decks import RESEARCH_CARD
from runs import notoriety, payouts, talk
from runs.commands.control import GIVABLE
from runs.equipment import Category
from runs.intel import RECON

SETTINGS = Settings(world="Procatorion", numbers={t.STABILITY: 6, t.CIVIL_UNREST: 0})
COUNCIL = Council(
    agenda=SETUP,
    voting=ACTION,
    results=TEAM_TIME,
    members=roles.CEO,
    weight=t.POLITICAL_WILL,
    groups=[roles.CORPORATION, roles.GANG, roles.RUNNER],
    example="Stability -1; Income +1 for all corporations",
)
CARDS = Cards(
    taken_back=[RESEARCH_CARD],
    before_removing=shop.delist,
    hands=Hands(sheets.HOLDINGS, sheets.card_holders, [PROTECTION, EQUIPMENT, RECON]),
)
PRESS = Press(
    writers=[roles.PRESS, roles.GOVERNMENT], tipped=[roles.PRESS], official=[roles.GOVERNMENT]
)
MESSAGES_ON = Setting("messages", "Messages", 0)
MESSAGES = switched(
    Messages(
        boards={},
        channels=[Messages.team_channels, talk.channels],
        closable=[SETUP, ACTION, TEAM_TIME],
        closed=[TEAM_TIME.name],
        tab="desk",
    ),
    MESSAGES_ON,
)
UPKEEP = Upkeep(
    phase=TEAM_TIME,
    # Wounds staged now don't heal now, and Income is paid as it has just been changed.
    first=[Regular("healing", roles.RUNNER, t.WOUNDS, -1, "Rest")],
    last=[Regular("income", roles.CORPORATION, t.CREDITS, t.INCOME, "Income")],
    extras=payouts.extras,
    reminders=payouts.reminders,
    prompts=[PRESS.prompts, notoriety.prompts],
    undecided=COUNCIL.undecided,
    check=COUNCIL.check_announced,
)


def roster(own: Talents) -> Roster:
    runners = (t.CREDITS, t.WOUNDS, t.TAGS, *own.skills, t.BODY, *own.points)
    late = {each: 3 if each.name == "charisma" else 2 for each in own.skills}
    return Roster(
        sheet=sheets.ROSTER,
        purses=dict.fromkeys(roles.RUNNING_ROLES, Purse(roles.RUNNER, runners, needs=[t.BODY])),
        teams=sheets.TEAMS,
        team_trackers=sheets.team_trackers(own.points),
        belongs=sheets.TEAM_KIND,
        may_be_alone=[roles.PRESS, roles.GOVERNMENT],
        loners="Freelancers",
        currency=t.CREDITS,
        late_numbers={t.CREDITS: 5, **late, t.BODY: 5},
        pins_aside=[roles.RESEARCH],
    )


def desk(own: Talents) -> Desk:
    return Desk(
        desks={
            "facility": "Facilities",
            "council": "Council",
            "research": "Research",
            "runner": "Runners",
        },
        currency=t.CREDITS,
        gives=GIVABLE,
        inventing=Inventing(
            overruling.invent, [each.value for each in Category], Category.SINGLE_USE.value
        ),
        rolling=Rolling(
            overruling.roll,
            "runs/small_dice.html",
            overruling.SIDES,
            own.skills,
            roles.RUNNING_ROLES,
        ),
    )


def trades(own: Talents) -> Trades:
    return Trades(
        currency=t.CREDITS,
        points=own.points,
        points_label="Research points",
        goods=goods.CardsAndIntel(),
        condition="No weak copies",
        lapses=TEAM_TIME,
    )
