from megagame.core.kit.audiences import Secrecy
from megagame.core.kit.system import Tracker

PUBLIC, TEAM = Secrecy.PUBLIC, Secrecy.TEAM

CREDITS = Tracker(
    "credits",
    "Credits",
    signed=True,
    currency=True,
    reasons=("Payment", "Fine", "Reward"),
    one="Credit",
)
INCOME = Tracker("income", "Income", PUBLIC, reasons=("Press story", "New contract", "Scandal"))
POLITICAL_WILL = Tracker(
    "political_will",
    "Political Will",
    PUBLIC,
    signed=True,
    reasons=("Kept a deal", "Broke a deal", "Press story"),
)
NOTORIETY = Tracker("notoriety", "Notoriety", PUBLIC, reasons=("A run", "Press story", "Desertion"))
WOUNDS = Tracker("wounds", "Wounds", TEAM, most=999, reasons=("Injured", "Treated"), one="Wound")
TAGS = Tracker("tags", "Tags", TEAM, most=999, reasons=("Identified", "Lay low"), one="Tag")
BRAWN, HACK, CHARISMA, BODY = (
    Tracker(name, name.title(), TEAM, most=30, reasons=("Training", "Implant"))
    for name in ("brawn", "hack", "charisma", "body")
)
STABILITY = Tracker("stability", "Stability", PUBLIC, reasons=("Council decision", "Press story"))
CIVIL_UNREST = Tracker(
    "civil_unrest", "Civil Unrest", PUBLIC, reasons=("Council decision", "Press story")
)

POINTS = tuple(
    Tracker(suit, suit.title(), currency=True, reasons=("Equation", "Grant"), aside=True)
    for suit in ("cog", "brain", "leaf", "maths")
)

SKILLS = (BRAWN, HACK, CHARISMA)
TRACKERS = (
    *(CREDITS, INCOME, POLITICAL_WILL, NOTORIETY, WOUNDS, TAGS),
    *(*SKILLS, BODY, STABILITY, CIVIL_UNREST, *POINTS),
)
