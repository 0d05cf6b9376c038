"""Practice: bots in the empty seats, a faster clock, and a clean slate afterwards."""

from megagame.core.access import passes
from megagame.core.commands import clock
from megagame.core.ids import new_token
from megagame.core.journal import backups, changes
from megagame.core.journal.undo import rewind
from megagame.core.kit import notices
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import Slow, command, unfinished
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Whole
from megagame.core.kit.panel import ALWAYS_WATCHED
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count
from megagame.core.models import Announcement, Clock, Entry, Pass, Seat, recording
from megagame.core.packs import laying, sources
from megagame.decks.sheet import BadPack

FASTEST = 20


def empty_seats(scene: Scene) -> list[str]:
    """At a table, one phone may hold several seats and have only one of them open."""
    free = Pass.objects.filter(game=scene.game, taken_by__in=("", Pass.BY_LINK))
    rows = free.values_list("seat", "seat__role", "connected_until")
    return [
        pk for pk, role, until in rows if role != Seat.CONTROL and (until or 0) < scene.real_time
    ]


def _openly(act: Act, done: str) -> str:
    """A host who plays could gain by it, so the table is told."""
    if act.system.host_plays and act.has_started:
        notices.notify(act, EVERYONE, f"The host {done[0].lower()}{done[1:]}")
    return done


@command(
    "bots.fill", when=[unfinished], speed=Whole(1, FASTEST, default=None), start=Flag(default=False)
)
def fill(act: Act, speed: int | None, start: bool) -> str:
    """Hand bots every player's seat that nobody has open. `start` starts the clock too."""
    empty = empty_seats(act)
    Seat.objects.filter(pk__in=empty).update(bot=True)
    if speed and not act.system.time_zone:
        act.clock.correct(speed=speed)
    said = _openly(act, f"Handed {count(len(empty), 'seat')} to bots.")
    if start and act.clock.status == Clock.Status.WAITING:
        said += " " + clock.start.perform(act)
    return said


@command("bots.seat", seat=Pick(lambda act: Seat.objects.all()), bot=Flag(default=True))
def hand_over(act: Act, seat: Seat, bot: bool) -> str:
    """Hand one seat to a bot, or take it back. In a Control seat, a bot answers the desks."""
    seat.change(bot=bot)
    return _openly(act, f"Handed {seat} to a bot." if bot else f"Took {seat} back from its bot.")


@command("bots.dismiss")
def dismiss(act: Act) -> str:
    """Take every seat back from the bots."""
    Seat.objects.filter(game=act.game, bot=True).update(bot=False)
    return _openly(act, "Dismissed the bots.")


@command("clock.speed", when=[unfinished], speed=Whole(1, FASTEST))
def set_speed(act: Act, speed: int) -> str:
    """Run the clock, and every timer, this many times as fast."""
    act.clock.change(speed=speed)
    return (
        f"Set the clock to {speed} times its speed." if speed > 1 else "Set the clock to real time."
    )


def _start(scene: Scene) -> Entry | None:
    return Entry.objects.filter(game=scene.game, undone=False).exclude(opened="").last()


def _set_aside(scene: Scene) -> rewind.Stretch:
    """Backs the game up, and reads all that has been played."""
    if (start := _start(scene)) is None:
        raise Refused("The game hasn't started, so there is nothing to reset.")
    backups.keep(scene.game)
    before = Entry.objects.filter(game=scene.game, number__lt=start.number)[0]
    return rewind.Stretch(scene, before)


def _only_bots_have_played(act: Act, since: int) -> bool:
    bots = Seat.objects.filter(game=act.game, bot=True).values_list("pk", flat=True)
    return changes.since(act.game, since).givers <= set(bots)


@Slow(_set_aside, reads=())
@command(
    "game.reset", final="A reset leaves nothing to undo. Restore the backup made just before it."
)
def reset(act: Act) -> str:
    """Go back to before the clock started, with fresh dice. Decks and badges stay as they are."""
    played = act.worked or _set_aside(act)
    if not _only_bots_have_played(act, played.seen):
        backups.keep(act.game)
    decks = sources.of(act.game)
    act.former_seats = dict(Seat.objects.filter(game=act.game).values_list("code", "pk"))
    # What was played, and the rewinding of it, cancel out. The journal keeps neither.
    with recording.aside():
        rewind.rewind(act, played, forget=True)
        Announcement.objects.filter(game=act.game, for_good=True).delete()
    # It has just wiped from the log any entry that revoked a link.
    act.entry.flips, act.entry.revokes = {}, True
    act.game.seed, act.game.rerolls = new_token(), {}
    if not act.system.host_plays:
        dismiss.perform(act)
    act.clock.correct(speed=1)

    try:
        laying.apply(act, sources.back_to(act.game, decks))
    except BadPack as bad:
        raise Refused(f"The pack as it is now can't begin a game: {bad.problems[0]}") from None
    recording.current().topics.update(ALWAYS_WATCHED)
    _say_so(act)
    return "Reset the game."


def _say_so(act: Act) -> None:
    """Only to those who saw it happen. The rest are to arrive at a clean game."""
    here = passes.of_game(act.game.pk).filter(connected_until__gt=act.real_time)
    seats = [each.seat for each in here]
    if act.system.host_plays:
        notices.notify(act, seats, "The host has cleared the table for a new game.")
        return
    with notices.for_good():
        for seat in seats:
            notices.tell(act, seat, "Control has reset the game to before its start.")
