"""Undoing, stepping back and rewinding."""

from django.db.models import QuerySet

from megagame.core.journal.undo import planning, rewind, telling
from megagame.core.kit import audiences, clock, notices
from megagame.core.kit.command import Slow, command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Reference, Whole
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count, listed
from megagame.core.models import Clock, Entry, Stall


def _undo(act: Act, entry: Entry, together: int | None) -> list[Entry]:
    """`together` is how many later entries may go with it; None for any number."""
    undone = planning.undo(act, entry)
    if together is not None and len(others := undone[:-1]) > together:
        named = listed(f"#{each.number}" for each in others[:8])
        raise Refused(
            f"Later play depends on it. Undo it together with {named}: {others[0].summary}"
        )
    if not act.system.host_plays:
        telling.tell(act, undone)
    return undone


@command(
    "journal.undo",
    entry=Reference(lambda act: Entry.objects.all()),
    together=Whole(default=0),
    reroll=Flag(default=False),
)
def undo(act: Act, entry: Entry, together: int, reroll: bool) -> str:
    """Reverse an entry, and up to `together` that depend on it. Dice repeat, unless rerolled."""
    was = act.clock.turn, act.clock.phase
    undone = _undo(act, entry, together)
    rewound = any(each.moved_time for each in undone)
    if act.system.host_plays:
        # Its log holds no secret, and an undo may have shown the host what is coming.
        with notices.for_good():
            said = f"Play has gone back to {act.moment}, before this: {entry.summary}"
            notices.announce(act, audiences.PUBLIC, "Everyone", said, "the host")
    elif rewound or was != (act.clock.turn, act.clock.phase):
        what = "undone some play"
        if entry.command == "journal.rewind":
            what = "undone the rewind, so all that it took back stands again"
        with notices.for_good():
            now = f"Control has {what}. It is {act.moment}."
            notices.announce(act, audiences.PUBLIC, "Everyone", now)
    if reroll:
        for purpose in {purpose for each in undone for purpose in each.rolls}:
            act.game.rerolls[purpose] = act.game.rerolls.get(purpose, 0) + 1
    others = (
        f", with {count(len(undone) - 1, 'later entry', 'later entries')}" if undone[1:] else ""
    )
    said = f"Undid #{entry.number}{others}{', for a reroll' if reroll else ''}"
    return f"{said}." if entry.flips else f"{said}: {entry.summary}"


def last_bell(scene: Scene) -> Entry | None:
    return Entry.objects.filter(game=scene.game, command="clock.advance", undone=False).first()


def _phase_moved_unseen(act: Act) -> bool:
    if act.seen is None:
        return False
    since = Entry.objects.filter(game=act.game, number__gt=act.seen)
    return since.exclude(turn=act.clock.turn, phase=act.clock.phase).exists()


@command(
    "clock.step_back",
    offered=lambda act: last_bell(act) is not None,
    seconds=Whole(0, 3600, default=60),
    entry=Reference(lambda act: Entry.objects.filter(command="clock.advance"), optional=True),
)
def step_back(act: Act, seconds: int, entry: Entry | None) -> str:
    """Go back to the phase that has just ended, with at least this long left. Its runs revive.

    Naming the entry that ended it means that two taps go back one phase.
    """
    if (entry and entry != last_bell(act)) or _phase_moved_unseen(act):
        raise Refused(f"The game is now in {act.moment}.")
    if (bell := last_bell(act)) is None:
        raise Refused("No phase has ended yet.")
    _undo(act, bell, None)
    # A date that has passed is held instead, until Control gives a new one.
    if (left := clock.remaining(act)) < seconds * 1000 and not act.phase.deadline:
        act.clock.change(ends_at=act.now + max(left, seconds * 1000), hold=False)
    for rearm in act.system.rearm:
        rearm(act)
    with notices.for_good():
        notices.announce(act, audiences.PUBLIC, "Everyone", f"We are back in {act.phase.label}.")
    return f"Stepped back to {act.moment}."


@command("clock.go_past", stall=Pick(lambda act: Stall.objects.exclude(state=Stall.State.PASSED)))
def go_past(act: Act, stall: Stall) -> str:
    """Do without a step or a deadline that keeps failing, until the next phase has begun."""
    stall.change(state=Stall.State.PASSED)
    return f"Went past this: {stall}"


def points(scene: Scene) -> QuerySet[Entry]:
    return (
        Entry.objects.filter(game=scene.game, undone=False)
        .exclude(opened="")
        .defer("changes", "topics")
    )


@Slow(lambda scene, to: rewind.Stretch(scene, to), reads=())
@command("journal.rewind", offered=lambda act: points(act).exists(), to=Pick(points))
def rewind_game(act: Act, to: Entry) -> str:
    """Put the whole game back to the start of a phase, paused. This too can be undone."""
    rewind.rewind(act, act.worked or rewind.Stretch(act, to))
    if act.ticking:
        act.clock.change(status=Clock.Status.PAUSED)
    with notices.for_good():
        notices.announce(
            act,
            audiences.PUBLIC,
            "Everyone",
            f"The game has gone back to the start of {to.opened}.",
        )
    return f"Rewound the game to the start of {to.opened}."
