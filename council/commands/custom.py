"""A custom agenda goes from its author to Control, back, and then to the Chair."""

from collections.abc import Callable

from django.db.models import QuerySet

from council import effects, rules, sittings, telling
from council.commands import chairs, check_state, known, seated_or_control, some, within_limits
from council.commands.agenda import check_time
from council.models import Agenda, State
from council.terms import setting_the_agenda
from megagame.core.kit.command import command, players
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Flag, Pick, Text, Texts, Whole, one_of, scoped
from megagame.core.kit.scene import Act

WITH_AUTHOR = (State.RETURNED, State.AGREED, State.REJECTED)
UNTABLED = (State.WITH_CONTROL, *WITH_AUTHOR, State.WITH_CHAIR)
MOST_DRAFTS, MOST_HELD = 3, 15
RULINGS = {"urgent": State.TABLED, "important": State.HELD, "rejected": State.REJECTED}


@scoped
def own(act: Act) -> QuerySet[Agenda]:
    return Agenda.objects.filter(author=act.seat).exclude(state=State.DISCARDED)


def _has(*states: str) -> Callable[[Act], bool]:
    return lambda act: own(act).filter(state__in=states).exists()


def _check_seen(item: Agenda, revision: int | None) -> None:
    if revision not in (None, item.revision):
        raise Refused(f"“{item}” was changed just before your tap. Read it again.")


def _may_draft(act: Act) -> None:
    if not sittings.may_draft(act, act.player.pk):
        raise Refused("In this game only Council members draft agendas.")


@command(
    "council.draft",
    who=players,
    when=[setting_the_agenda, _may_draft],
    item=Pick(own, optional=True),
    title=Text(80),
    text=Text(500, optional=True),
    resolutions=Texts(20, each=200),
)
def draft(act: Act, item: Agenda | None, title: str, text: str, resolutions: list[str]) -> str:
    """Send Control a custom agenda, or a new version of one."""
    with within_limits():
        rules.check_count(len(resolutions))
    if item is None:
        if own(act).filter(state__in=UNTABLED).count() >= MOST_DRAFTS:
            raise Refused(f"You have {MOST_DRAFTS} agendas on the go. Withdraw one first.")
        item = Agenda(game=act.game, author=act.player, resolutions=[])
    else:
        check_state(item, State.WITH_CONTROL, *WITH_AUTHOR)
    item.title, item.text, item.revision = title, text, item.revision + 1
    item.resolutions = rules.redrafted(item.resolutions, resolutions)
    item.state, item.turn, item.order = State.WITH_CONTROL, act.clock.turn, act.entry.number
    item.save()
    return f"{act.player} sent Control an agenda: {item}"


def _effects(act: Act, given: list[str]) -> dict[int, str]:
    found = {}
    for each in given:
        number, equals, does = each.partition("=")
        if not (equals and number.isdecimal()):
            raise Malformed("Does: write each as the resolution's number, “=” and its effects.")
        found[int(number)] = effects.in_words(act, does)
    return found


@command(
    "council.review",
    offered=some(State.WITH_CONTROL),
    item=Pick(known),
    agree=Flag(default=True),
    remarks=Text(300, optional=True),
    revision=Whole(default=None),
    does=Texts(2 * rules.MOST_RESOLUTIONS, each=310, optional=True),
)
def review(
    act: Act, item: Agenda, agree: bool, remarks: str, revision: int | None, does: list[str]
) -> str:
    """Agree to a custom agenda, or send it back. Remarks are printed on it.

    Each of `does` sets a resolution's effects, as "2=TRACKER -1", or with "2=" clears them.
    """
    check_state(item, State.WITH_CONTROL)
    _check_seen(item, revision)
    with within_limits():
        item.correct(resolutions=rules.with_effects(item.resolutions, _effects(act, does)))
    item.change(state=State.AGREED if agree else State.RETURNED, remarks=remarks)
    answer = "Agreed to" if agree else "Sent back"
    telling.author(act, item, f"Control {answer.lower()} your agenda “{item}”. {remarks}".strip())
    return f"{answer} {item.author}’s agenda “{item}”. {remarks}".strip()


@command(
    "council.submit",
    who=players,
    when=[setting_the_agenda],
    offered=_has(State.AGREED, State.REJECTED),
    item=Pick(own),
)
def submit(act: Act, item: Agenda) -> str:
    """Accept Control's remarks and hand your agenda to the Chair."""
    if item.state in (State.WITH_CONTROL, State.RETURNED):
        raise Refused("Control must agree to it first.")
    check_state(item, State.AGREED, State.REJECTED)
    if item.state == State.REJECTED and item.turn >= act.clock.turn:
        raise Refused("This turn's Chair has rejected it. Try the next one.")
    sittings.put(act, item, State.WITH_CHAIR)
    return f"{act.player} handed “{item}” to the Chair."


@command("council.withdraw", who=players, offered=_has(*UNTABLED), item=Pick(own))
def withdraw(act: Act, item: Agenda) -> str:
    """Drop your agenda, if the Chair hasn't accepted it."""
    check_state(item, *UNTABLED)
    if item.state == State.WITH_CHAIR:
        sittings.tell_chair(act, f"{act.player} withdrew “{item}”.")
    item.change(state=State.DISCARDED)
    return f"{act.player} withdrew “{item}”."


@command(
    "council.rule",
    who=seated_or_control,
    when=[chairs, check_time],
    offered=some(State.WITH_CHAIR),
    item=Pick(known),
    ruling=one_of(*RULINGS),
)
def rule(act: Act, item: Agenda, ruling: str) -> str:
    """Accept a custom agenda as urgent (this turn) or important (held over), or reject it."""
    check_state(item, State.WITH_CHAIR)
    if ruling == "urgent":
        sittings.check_room(act)
    if ruling == "important" and sittings.agendas(act, State.HELD).count() >= MOST_HELD:
        raise Refused(f"{MOST_HELD} items are held over. Promote one, or have Control drop one.")
    sittings.put(act, item, RULINGS[ruling])
    if ruling == "rejected":
        telling.author(act, item, f"The Chair rejected “{item}”. You can try the next Chair.")
    else:
        fate = "will be voted on this turn" if ruling == "urgent" else "is held over"
        telling.members_and_author(act, item, f"The Chair ruled “{item}” {ruling}: it {fate}.")
    return f"The Chair ruled “{item}” {ruling}."
