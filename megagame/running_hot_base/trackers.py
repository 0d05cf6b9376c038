from collections.abc import Sequence

from megagame.core.kit import ledger
from megagame.core.kit.audiences import Secrecy
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Setting, Tracker
from megagame.running_hot_base.roles import GANG, RUNNER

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


def give_runners_notoriety(act: Act) -> None:
    """Where Notoriety is each runner's, any runner who has none gets a count of their own."""
    if act.setting(OWN_NOTORIETY):
        for runner in Holder.objects.filter(game=act.game, kind=RUNNER).exclude(
            balances__tracker=NOTORIETY.name
        ):
            ledger.open_balances(act, runner, {NOTORIETY: 0})


OWN_NOTORIETY = Setting(
    "own_notoriety",
    "Notoriety is each runner’s, and adds up to the gang’s",
    0,
    changed=give_runners_notoriety,
)
NOTORIETY = Tracker(
    "notoriety",
    "Notoriety",
    PUBLIC,
    reasons=("A run", "Press story", "Desertion"),
    rolls_up=OWN_NOTORIETY,
)
WOUNDS = Tracker("wounds", "Wounds", TEAM, most=999, reasons=("Injured", "Treated"), one="Wound")
TAGS = Tracker("tags", "Tags", TEAM, most=999, reasons=("Identified", "Lay low"), one="Tag")


def skill(name: str) -> Tracker:
    return Tracker(name, name.title(), TEAM, most=30, reasons=("Training", "Implant"))


def points_in(suit: str) -> Tracker:
    return Tracker(suit, suit.title(), currency=True, reasons=("Equation", "Grant"), aside=True)


BODY = skill("body")
STABILITY = Tracker("stability", "Stability", PUBLIC, reasons=("Council decision", "Press story"))
CIVIL_UNREST = Tracker(
    "civil_unrest", "Civil Unrest", PUBLIC, reasons=("Council decision", "Press story")
)


def all_of(skills: Sequence[Tracker], points: Sequence[Tracker]) -> list[Tracker]:
    return [
        *(CREDITS, INCOME, POLITICAL_WILL, NOTORIETY, WOUNDS, TAGS),
        *(*skills, BODY, STABILITY, CIVIL_UNREST, *points),
    ]


def whose(scene: Scene, purse: Holder, tracker: Tracker) -> Holder:
    """Where a card's "gain 1 Notoriety" goes: to its owner, or else their team, or the city."""
    having = Holder.objects.filter(game=scene.game, balances__tracker=tracker.name)
    teams = having.filter(team=purse.team_id, kind=GANG) if purse.team_id else having.none()
    return (
        having.filter(pk=purse.pk).first()
        or teams.first()
        or having.filter(kind=Holder.WORLD).first()
        or purse
    )
