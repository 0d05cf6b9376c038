from collections.abc import Callable, Iterable
from typing import Any

from django.db.models import QuerySet
from django.utils.text import Truncator

from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Amount, Choice, Flag, Pick, Text, Whole, scoped
from megagame.core.kit.notices import notify
from megagame.core.kit.offers import trackers
from megagame.core.kit.paging import Current
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.desk import gifts
from megagame.parts.desk.models import Request
from megagame.parts.desk.terms import ANYONE, Terms

MOST_OPEN, MOST_MESSAGES = 3, 30


@scoped
def known(act: Act) -> QuerySet[Request]:
    requests = Request.objects.filter(game=act.game).select_related("seat")
    return requests if act.overrules else requests.filter(seat=act.seat)


def _any_open(act: Act) -> bool:
    return known(act).filter(open=True).exists()


def _say(act: Act, request: Request, text: str, **more: Any) -> None:
    request.change(messages=[*request.messages, {"by": act.player.name, "text": text, **more}])


def _tell(act: Act, request: Request, text: str) -> None:
    link = f"lookup/one_request/?request={request.pk}"
    notify(act, request.seat, Truncator(text).chars(160), link)


def _check_open(request: Request) -> None:
    if request.withdrawn:
        raise Refused(f"{request.seat} has withdrawn that.")
    if not request.open:
        raise Refused(f"{request.claimed_by} has already dealt with that.")


def _one_of(names: Callable[[Terms], Iterable[str]]) -> Choice:
    return Choice(lambda act: {name: name for name in names(Terms.of(act))}, optional=True)


@command(
    "desk.ask",
    who=players,
    text=Text(500),
    desk=_one_of(lambda terms: terms.all_desks),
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
            game=act.game, seat=act.player, desk=desk or ANYONE, messages=[]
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
    "desk.withdraw",
    who=players,
    offered=lambda act: any(not each.rolled for each in known(act).filter(open=True)),
    request=Current(known, open=True),
)
def withdraw(act: Act, request: Request) -> str:
    """Take your request out of Control's queue."""
    _check_open(request)
    if request.rolled:
        raise Refused("The dice have been rolled, so Control says what comes of it.")
    request.change(open=False, roll=None, turn=act.clock.turn, order=act.entry.number)
    _say(act, request, "Withdrawn.", withdrawn=True)
    summary = f"{act.player} withdrew a request."
    if request.claimed_by:
        notify(act, request.claimed_by, summary, f"lookup/request/?request={request.pk}")
    return summary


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
    _check_open(request)
    if (other := request.claimed_by) and other != act.seat:
        if not take_over:
            raise Refused(f"{other} is dealing with that.")
        link = f"lookup/request/?request={request.pk}"
        notify(act, other, f"{act.player} took over {request}.", link)
    request.change(claimed_by=act.seat)


@command(
    "desk.reply",
    offered=_any_open,
    request=Current(known, open=True),
    text=Text(500, optional=True),
    keep_open=Flag(default=False),
    question=Flag(default=False),
    cancel_roll=Flag(default=False),
    tracker=Choice(trackers, optional=True),
    delta=Amount(-999, 999, default=0),
    no_debt=Flag(default=False),
    card=Pick(lambda act: cards.catalogue(act, *Terms.of(act).gives), optional=True),
    new_card=Text(60, optional=True),
    new_effect=Text(300, optional=True),
    new_category=_one_of(lambda terms: terms.categories),
    skill=_one_of(lambda terms: (each.name for each in terms.skills)),
    roll_dice=Whole(0, 30, default=0),
    needs=Whole(1, 30, default=1),
)
def reply(
    act: Act,
    request: Request,
    text: str,
    keep_open: bool,
    question: bool,
    cancel_roll: bool,
    skill: str | None,
    roll_dice: int,
    needs: int,
    **given: Any,
) -> str:
    """Answer, and in the same step charge or grant anything, or call for a roll.

    A `question` waits for the player's answer, and `keep_open` leaves the request with Control. A
    roll that has been called for stands until it is made, replaced or cancelled.
    """
    _claim(act, request)
    if question and not text:
        raise Refused("Type your question.")
    terms, call = Terms.of(act), request.roll
    money = given.pop(terms.currency.name) if terms.currency else 0
    outcome = gifts.grant(act, request.seat, money, **given)
    if skill and not terms.has_skills(request.seat):
        raise Refused(f"{request.seat} has no skills. Give a number of dice instead.")
    if skill or roll_dice:
        if terms.rolling is None:
            raise Refused("This game has no rolls to call for.")
        call = {"skill": skill, "dice": roll_dice, "needs": needs}
        what = act.system.tracker(skill).label if skill else f"{roll_dice}d{terms.rolling.sides}"
        outcome.append(f"Roll {what} for {count(needs, 'success', 'successes')}.")
    elif call and cancel_roll:
        call = None
        outcome.append("The roll is off.")
    stays_open = keep_open or question or call is not None
    said = " ".join([text, *outcome]).strip() or ("Noted." if stays_open else "Done.")
    request.change(open=stays_open, roll=call, turn=act.clock.turn)
    if not request.open:
        # The latest answers are the ones that stay on the player's page.
        request.change(order=act.entry.number)
    _say(act, request, said, **({"question": True} if question else {}))
    _tell(act, request, f"Control {'asks' if question else 'answered'}: {said}")
    return f"To {request.seat}: {said}"


@command(
    "desk.roll",
    who=lambda seat: True,
    offered=lambda act: known(act).filter(roll__isnull=False).exists(),
    request=Current(known, open=True),
)
def roll(act: Act, request: Request) -> str:
    """Make the roll that Control called for."""
    if (call := request.roll) is None or (rolling := Terms.of(act).rolling) is None:
        raise Refused("No roll is due.")
    key = f"request/{request.order}/{len(request.messages)}"
    successes, shown = rolling.roll(act, request.seat, call["skill"] or call["dice"], key)
    verdict = "enough" if successes >= call["needs"] else "not enough"
    text = f"{count(successes, 'success', 'successes')}: {verdict}."
    request.change(roll=None)
    _say(act, request, text, dice=shown)
    _tell(act, request, f"Control rolled for you: {text}")
    return f"{request.seat} rolled {text}"
