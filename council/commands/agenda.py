"""The Chair sets the agenda and amends it; Control signs off and overrules."""

from council import effects, rules, sittings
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
from megagame.core.command import command, deadlines_only, during
from megagame.core.errors import Refused
from megagame.core.fields import Flag, Pick, Text, Whole
from megagame.core.scene import Act
from megagame.core.words import listed
from megagame.world import cards
from megagame.world.models import Card

IN_SETUP = [during("setup"), chairs]
MOST_AMENDMENTS = 20


@command(
    "council.discard",
    who=seated_or_control,
    when=IN_SETUP,
    offered=some(State.DEALT),
    item=Pick(known),
)
def discard(act: Act, item: Agenda) -> str:
    """Discard one of the three cards dealt, keeping the other two."""
    check_state(item, State.DEALT)
    kept = listed(f"“{each}”" for each in sittings.agendas(act, State.DEALT) if each != item)
    sittings.keep_all_but(act, item)
    return f"The Chair kept {kept}, and discarded “{item}”."


@command(
    "council.promote",
    who=seated_or_control,
    when=IN_SETUP,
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
    return f"“{item}” was promoted to this turn's agenda."


def check_time(act: Act) -> None:
    in_session(act)
    if act.clock.phase == "team_time":
        raise Refused("This turn's votes are over.")


@command(
    "council.force", when=[check_time], card=Pick(lambda act: cards.catalogue(act, sittings.AGENDA))
)
def force(act: Act, card: Card) -> str:
    """Put any agenda card on this turn's agenda."""
    if sittings.agendas(act, State.DEALT, State.TABLED, State.VOTING).filter(card=card).exists():
        raise Refused(f"“{card}” is already before the Council.")
    sittings.check_room(act)
    sittings.draw(act, card, State.TABLED)
    return f"Forced “{card}” on to the agenda."


@command("council.drop", offered=some(State.TABLED, State.HELD), item=Pick(known))
def drop(act: Act, item: Agenda) -> str:
    """Take an item off the agenda before its vote. A custom one goes back to its author."""
    check_state(item, State.TABLED, State.HELD)
    item.amendments.filter(signed=None).update(signed=False)
    item.change(state=State.RETURNED if item.author else State.DISCARDED)
    return f"Took “{item}” off the agenda."


@command(
    "council.amend",
    who=seated_or_control,
    when=[chairs],
    offered=lambda act: (act.overrules or act.clock.phase == "setup") and some(State.TABLED)(act),
    item=Pick(known),
    resolution=Whole(1, default=None),
    text=Text(optional=True),
)
def amend(act: Act, item: Agenda, resolution: int | None, text: str) -> str:
    """Ask Control to reword a resolution, remove it (no text), or add one (no number)."""
    if item.closable_at is not None:
        raise Refused(f"Voting on “{item}” has opened, so it can't be amended.")
    during("setup")(act)
    check_state(item, State.TABLED)
    if resolution is None and not text:
        raise Refused("Say what the new resolution is.")
    if item.amendments.count() >= MOST_AMENDMENTS:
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
        with within_limits():
            item.resolutions = rules.amended(
                item.resolutions, amendment.number, amendment.text, amendment.new
            )
        _revise(item, None if keep_effects else amendment.number, "")
    return f"{'Signed off' if allow else 'Refused'} an amendment to {summary}"


def _revise(item: Agenda, number: int | None, worded: str) -> None:
    revised = [r | {"effects": worded} if r["number"] == number else r for r in item.resolutions]
    item.change(resolutions=revised, revision=item.revision + 1)


@command(
    "council.attach",
    offered=some(State.WITH_CONTROL, State.TABLED, State.HELD),
    item=Pick(known),
    resolution=Whole(1),
    does=Text(300, optional=True),
)
def attach(act: Act, item: Agenda, resolution: int, does: str) -> str:
    """Say what a resolution stages if it passes, such as "Stability -1; Income +1 for Acme"."""
    check_state(item, State.WITH_CONTROL, State.TABLED, State.HELD)
    if all(each["number"] != resolution for each in item.resolutions):
        raise Refused("That resolution is no longer there.")
    _revise(item, resolution, worded := effects.in_words(act, does))
    return f"A resolution of “{item}” now does: {worded or 'nothing by itself'}."


@command("council.recess", who=deadlines_only, final="The recess changed nothing but a notice.")
def recess(act: Act) -> str:
    """The Council leaves the chamber. The game gives this by itself."""
    in_session(act).change(in_recess=True)
    return "The Council went into recess."
