from typing import Any

from django.db.models import QuerySet

from megagame.core import dice, ledger
from megagame.core.command import command, players
from megagame.core.commands.control import trackers
from megagame.core.errors import Refused
from megagame.core.fields import Choice, Flag, Pick, Text, Whole, one_of
from megagame.core.models import Holder
from megagame.core.paging import Current
from megagame.core.scene import Act
from megagame.core.system import Tracker
from megagame.core.words import count, signed
from megagame.systems.running_hot.models import Desk, Request
from megagame.world import cards
from megagame.world.commands import purse_of
from megagame.world.models import Card
from megagame.world.roles import GANG, RUNNING_ROLES, WORLD
from megagame.world.trackers import CREDITS
from runs import deeds, equipment
from runs.commands.control import GIVABLE
from runs.commands.encounters import skills

MOST_OPEN, MOST_MESSAGES = 3, 30


def known(act: Act) -> QuerySet[Request]:
    requests = Request.objects.filter(game=act.game).select_related("seat")
    return requests if act.overrules else requests.filter(seat=act.seat)


def _any_open(act: Act) -> bool:
    return known(act).filter(open=True).exists()


def _say(act: Act, request: Request, text: str, **more: Any) -> None:
    request.change(messages=[*request.messages, {"by": act.player.name, "text": text, **more}])


@command(
    "desk.ask",
    who=players,
    text=Text(500),
    desk=one_of(*Desk.values, optional=True),
    request=Pick(known, optional=True),
)
def ask(act: Act, text: str, desk: str | None, request: Request | None) -> str:
    """Put a scheme or a question to Control, or add to one that you have sent."""
    if not (request and request.open):
        if known(act).filter(open=True).count() >= MOST_OPEN:
            raise Refused(
                f"You have {MOST_OPEN} requests waiting. Add to one of them, or go and ask."
            )
        request = request or Request(
            game=act.game, seat=act.player, desk=desk or Desk.ANYONE, messages=[]
        )
        request.open, request.asked_at = True, act.real_time
        request.turn, request.order = act.clock.turn, act.entry.number
        request.save()
    if len(request.messages) >= MOST_MESSAGES:
        raise Refused(
            f"That has {MOST_MESSAGES} messages. Start a new request, or go and find Control."
        )
    _say(act, request, text)
    return f"{act.player} asks Control: {text}"


@command(
    "desk.claim",
    offered=_any_open,
    request=Current(known, open=True),
    take_over=Flag(default=False),
)
def claim(act: Act, request: Request, take_over: bool) -> str:
    """Tell the rest of Control that you are dealing with this."""
    _claim(act, request, take_over)
    return f"{act.player} is dealing with {request}."


def _claim(act: Act, request: Request, take_over: bool = False) -> None:
    if not request.open:
        raise Refused(f"{request.claimed_by} has already dealt with that.")
    if request.claimed_by not in (None, act.seat) and not take_over:
        raise Refused(f"{request.claimed_by} is dealing with that.")
    request.change(claimed_by=act.seat)


@command(
    "desk.reply",
    offered=_any_open,
    request=Current(known, open=True),
    text=Text(500, optional=True),
    keep_open=Flag(default=False),
    credits=Whole(-9999, 9999, default=0),
    tracker=Choice(trackers, optional=True),
    delta=Whole(-999, 999, default=0),
    card=Pick(lambda act: cards.catalogue(act, *GIVABLE), optional=True),
    new_card=Text(60, optional=True),
    new_effect=Text(300, optional=True),
    new_category=one_of(*equipment.Category, optional=True),
    skill=Choice(skills, optional=True),
    roll_dice=Whole(0, 30, default=0),
    needs=Whole(1, 30, default=1),
)
def reply(
    act: Act,
    request: Request,
    text: str,
    keep_open: bool,
    skill: str | None,
    roll_dice: int,
    needs: int,
    **gifts: Any,
) -> str:
    """Answer, and in the same step charge or grant anything, or call for a roll."""
    _claim(act, request)
    outcome = _grant(act, request, **gifts)
    if skill and request.seat.role not in RUNNING_ROLES:
        raise Refused(f"{request.seat} has no skills. Give a number of dice instead.")
    if called := bool(skill or roll_dice):
        what = skill.title() if skill else f"{roll_dice}d8"
        outcome.append(f"Roll {what} for {count(needs, 'success', 'successes')}.")
    if not (said := " ".join([text, *outcome]).strip()):
        said = "Done."
    request.change(
        open=keep_open or called,
        roll={"skill": skill, "dice": roll_dice, "needs": needs} if called else None,
        turn=act.clock.turn,
    )
    if not request.open:
        # The latest answers are the ones that stay on the player's page.
        request.change(order=act.entry.number)
    _say(act, request, said)
    return f"To {request.seat}: {said}"


def _grant(
    act: Act,
    request: Request,
    credits: int,
    tracker: Tracker | None,
    delta: int,
    card: Card | None,
    new_card: str,
    new_effect: str,
    new_category: str | None,
) -> list[str]:
    purse, outcome = purse_of(request.seat), []
    if bool(tracker) != bool(delta):
        raise Refused("Give both the number to change and by how much.")
    if bool(new_card) != bool(new_effect):
        raise Refused("A new card needs both a name and an effect.")
    for each, amount in ((CREDITS, credits), (tracker, delta)):
        if each and amount:
            holder = _whose(request, each)
            before, after = ledger.adjust(act, holder, each, amount, "Agreed with Control")
            outcome.append(f"{each.label} {signed(after - before)}.")
    given = [card] if card else []
    if new_card:
        facts = {
            "category": new_category or equipment.Category.SINGLE_USE,
            "effect": new_effect,
            "cost": None,
        }
        given.append(cards.invent(act, equipment.EQUIPMENT, new_card, facts))
    for each_card in given:
        cards.mint(act, each_card, purse)
        outcome.append(f"You get {each_card}.")
    return outcome


def _whose(request: Request, tracker: Tracker) -> Holder:
    """The player's own number if they have one; or else their gang's, or the city's."""
    seat = request.seat
    having = Holder.objects.filter(game=seat.game_id, balances__tracker=tracker.name)
    nearest = (
        having.filter(pk=seat.purse_id),
        having.filter(team=seat.team_id, kind=GANG),
        having.filter(kind=WORLD),
    )
    return next((found[0] for found in nearest if found), purse_of(seat))


@command(
    "desk.roll",
    who=lambda seat: True,
    offered=lambda act: known(act).filter(roll__isnull=False).exists(),
    request=Current(known, open=True),
)
def roll(act: Act, request: Request) -> str:
    """Make the roll that Control called for."""
    if (call := request.roll) is None:
        raise Refused("No roll is due.")
    key = f"request/{request.order}/{len(request.messages)}"
    if call["skill"]:
        rolled = deeds.roll_skill(act, request.seat, call["skill"], key)
    else:
        rolled = deeds.Roll(dice.roll(act.game, key, call["dice"], 8), 8)
    verdict = "enough" if rolled.successes >= call["needs"] else "not enough"
    text = f"{count(rolled.successes, 'success', 'successes')}: {verdict}."
    request.change(roll=None)
    _say(act, request, text, dice=rolled.shown)
    return f"{request.seat} rolled {text}"
