"""The Chair sets the agenda and amends it; Control signs off and overrules."""

from council import effects, rules, sittings, telling
from council.commands import (
    chairs,
    check_state,
    in_session,
    known,
    seated_or_control,
    some,
    within_limits,
)
from council.models import Agenda, Amendment, State
from council.terms import Stage, setting_the_agenda, stage
from megagame.core.kit.command import command, deadlines_only
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Text, Whole
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Card

FOR_THE_CHAIR = [setting_the_agenda, chairs]
MOST_AMENDMENTS = 20


@command(
    "council.discard",
    who=seated_or_control,
    when=FOR_THE_CHAIR,
    offered=some(State.DEALT),
    item=Pick(known),
)
def discard(act: Act, item: Agenda) -> str:
    """Discard one of the three cards dealt, keeping the other two."""
    check_state(item, State.DEALT)
    kept = sittings.keep_all_but(act, item)
    return f"The Chair kept {kept}, and discarded “{item}”."


@command(
    "council.promote",
    who=seated_or_control,
    when=FOR_THE_CHAIR,
    offered=some(State.HELD),
    item=Pick(known),
)
def promote(act: Act, item: Agenda) -> str:
    """Put one item that was held over in an earlier turn on this turn's agenda."""
    check_state(item, State.HELD)
    check_time(act)
    sitting = in_session(act)
    if not act.overrules:
        if sitting.promoted or item.turn >= act.clock.turn:
            raise Refused("The Chair may promote one item a turn, held over from an earlier turn.")
        sitting.change(promoted=True)
    sittings.check_room(act)
    sittings.put(act, item, State.TABLED)
    return telling.members_and_author(act, item, f"“{item}” was promoted to this turn's agenda.")


def check_time(act: Act) -> None:
    in_session(act)
    if stage(act) == Stage.RISEN:
        raise Refused("This turn's votes are over.")


@command(
    "council.force", when=[check_time], card=Pick(lambda act: cards.catalogue(act, sittings.AGENDA))
)
def force(act: Act, card: Card) -> str:
    """Put any agenda card on this turn's agenda."""
    if sittings.agendas(act, State.DEALT, State.TABLED, State.VOTING).filter(card=card).exists():
        raise Refused(f"“{card}” is already before the Council.")
    sittings.check_room(act)
    item = sittings.draw(act, card, State.TABLED)
    telling.members_and_author(act, item, f"Control put “{item}” on this turn's agenda.")
    return f"Forced “{card}” on to the agenda."


@command("council.drop", offered=some(State.TABLED, State.HELD), item=Pick(known))
def drop(act: Act, item: Agenda) -> str:
    """Drop an item that is held over or yet to be voted on. A custom one goes to its author."""
    check_state(item, State.TABLED, State.HELD)
    sittings.lapse_amendments(act, item)
    telling.members_and_author(act, item, f"Control took “{item}” off the agenda.")
    if item.author:
        item.change(state=State.RETURNED, remarks="Taken off the agenda.")
    else:
        item.change(state=State.DISCARDED)
    return f"Took “{item}” off the agenda."


def _amendable(act: Act) -> tuple[str, ...]:
    return (State.TABLED, State.HELD) if act.overrules else (State.TABLED,)


def _may_amend(act: Act) -> bool:
    return (act.overrules or stage(act) == Stage.AGENDA) and some(*_amendable(act))(act)


@command(
    "council.amend",
    who=seated_or_control,
    when=[chairs],
    offered=_may_amend,
    item=Pick(known),
    resolution=Whole(1, default=None),
    text=Text(optional=True),
    keep_effects=Flag(default=False),
)
def amend(act: Act, item: Agenda, resolution: int | None, text: str, keep_effects: bool) -> str:
    """Reword a resolution, remove it (no text), or add one (no number).

    The Chair's amendment waits for Control. Control's is made at once, and may keep the effects.
    """
    if item.closable_at is not None:
        raise Refused(f"Voting on “{item}” has opened, so it can't be amended.")
    setting_the_agenda(act)
    check_state(item, *_amendable(act))
    if resolution is None and not text:
        raise Refused("Say what the new resolution is.")
    if not act.overrules and item.amendments.count() >= MOST_AMENDMENTS:
        raise Refused(
            f"“{item}” has had {MOST_AMENDMENTS} amendments. Propose a new agenda in its place."
        )

    used = [
        *(each["number"] for each in item.resolutions),
        *(a.number for a in item.amendments.all()),
    ]
    change = {"number": resolution or max(used) + 1, "text": text, "new": resolution is None}
    amendment = Amendment(game=act.game, agenda=item, order=act.entry.number, **change)
    waiting = list(item.amendments.filter(signed=None))
    if any(each.number == amendment.number for each in waiting):
        raise Refused("An amendment to that resolution is already waiting for Control.")
    if act.overrules:
        amendment.signed = True
        amendment.save()
        return f"Amended “{item}”: {_apply(act, amendment, keep_effects)}."
    size = sum(1 if each.new else 0 if each.text else -1 for each in (*waiting, amendment))
    with within_limits():
        rules.check_count(len(item.resolutions) + size)
        if resolution:
            # Only to see that it is there: whether it fits depends on what is signed first.
            rules.amended(item.resolutions, resolution, text or "-", new=False)
    amendment.save()
    return f"The Chair asks to amend “{item}”: {amendment}."


@command(
    "council.sign_off",
    offered=lambda act: Amendment.objects.filter(game=act.game, signed=None).exists(),
    amendment=Pick(lambda act: Amendment.objects.filter(agenda__turn=act.clock.turn)),
    allow=Flag(default=True),
    keep_effects=Flag(default=False),
)
def sign_off(act: Act, amendment: Amendment, allow: bool, keep_effects: bool) -> str:
    """Allow or refuse an amendment. A reworded resolution loses its effects, unless told not to."""
    item, summary = amendment.agenda, f"“{amendment.agenda}”: {amendment}."
    if amendment.signed is not None:
        opened = item.closable_at is not None
        raise Refused(f"Voting on “{item}” has opened." if opened else "That has been answered.")
    amendment.change(signed=allow)
    if allow:
        _apply(act, amendment, keep_effects)
    else:
        sittings.tell_chair(act, f"Control refused your amendment to {summary}")
    return f"{'Signed off' if allow else 'Refused'} an amendment to {summary}"


def _apply(act: Act, amendment: Amendment, keep_effects: bool) -> str:
    """Returns the change in words, which need the resolution as it was."""
    item, change = amendment.agenda, str(amendment)
    with within_limits():
        revised = rules.amended(item.resolutions, amendment.number, amendment.text, amendment.new)
    if amendment.text and not keep_effects:
        revised = rules.with_effects(revised, {amendment.number: ""})
    item.change(resolutions=revised, revision=item.revision + 1)
    telling.members_and_author(act, item, f"“{item}” was amended: {change}.")
    return change


@command(
    "council.attach",
    offered=some(State.WITH_CONTROL, State.TABLED, State.HELD),
    item=Pick(known),
    resolution=Whole(1),
    does=Text(300, optional=True),
)
def attach(act: Act, item: Agenda, resolution: int, does: str) -> str:
    """Say what a resolution stages if it passes, as "TRACKER -1; TRACKER +1 for NAME"."""
    check_state(item, State.WITH_CONTROL, State.TABLED, State.HELD)
    worded = effects.in_words(act, does)
    with within_limits():
        revised = rules.with_effects(item.resolutions, {resolution: worded})
    item.change(resolutions=revised, revision=item.revision + 1)
    said = "; ".join(effects.for_players(act, worded)) or "nothing by itself"
    summary = f"A resolution of “{item}” now does: {said}."
    if item.state != State.WITH_CONTROL:
        telling.members_and_author(act, item, summary)
    return summary


@command("council.recess", who=deadlines_only, final="The recess changed nothing but a notice.")
def recess(act: Act) -> str:
    """The Council leaves the chamber. The game gives this by itself."""
    in_session(act).change(in_recess=True)
    return telling.members(act, "The Council went into recess.")
