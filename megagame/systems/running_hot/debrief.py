"""The whole day, for everyone, once Control has opened the books."""

from collections import Counter, defaultdict
from itertools import accumulate

from council.models import Agenda, State
from megagame.core.kit import charts
from megagame.core.kit.audiences import EVERYONE
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag
from megagame.core.kit.models import Clock, Entry, Holder, Line
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import listed
from megagame.parts.press.models import Story
from megagame.running_hot_base import trackers
from megagame.running_hot_base.roles import CORPORATION, GANG, WORLD
from runs.models import Event, Run

CHARTED = (
    ((trackers.INCOME,), CORPORATION),
    ((trackers.POLITICAL_WILL,), CORPORATION),
    ((trackers.CREDITS,), CORPORATION),
    ((trackers.NOTORIETY,), GANG),
    ((trackers.STABILITY, trackers.CIVIL_UNREST), WORLD),
)
MILESTONES = ("research.research", "facility.build", "trade.cash_certificate")


def game_over(act: Act) -> None:
    if act.clock.status != Clock.Status.FINISHED:
        raise Refused("Finish the game first: this shows every secret to everyone.")


@command("game.open_books", when=[game_over], open=Flag(default=True))
def open_books(act: Act, open: bool) -> str:
    """Give everyone the debrief, secrets and all."""
    act.clock.change(books_open=open)
    return f"{'Opened' if open else 'Closed'} the books."


def by_turn(look: Look) -> list[Data]:
    moves: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
    # What was undone, and the undoing of it, never happened.
    lines = Line.objects.filter(entry__game=look.game, entry__undone=False, entry__flips={})
    for number, turn, holder, tracker, before, after in lines.values_list(
        "entry__number", "entry__turn", "holder", "tracker", "before", "after"
    ):
        moves[holder, tracker][0 if number == 1 else min(turn, look.clock.turn)] += after - before
    turns = range(look.clock.turn + 1)

    def series(holder: Holder, tracker: Tracker) -> tuple[str, str, list[int]]:
        values = list(accumulate(moves[holder.pk, tracker.name][turn] for turn in turns))
        if holder.kind == WORLD:
            return tracker.label, "teal" if tracker == trackers.STABILITY else "red", values
        return holder.name, holder.colour, values

    holders = Holder.objects.filter(game=look.game).select_related("team")
    return [
        charts.lines(
            listed(each.label for each in shown),
            ["Start", *turns[1:]],
            [series(holder, each) for holder in holders if holder.kind == kind for each in shown],
        )
        for shown, kind in CHARTED
    ]


@panel("running_hot/books", EVERYONE)
def books(look: Look) -> Data:
    return {"open": look.clock.nothing_is_secret}


@panel("running_hot/opening_books")
def opening_books(look: Look) -> Data:
    return {"over": look.clock.status == Clock.Status.FINISHED, "open": look.clock.books_open}


@panel("running_hot/debrief", EVERYONE)
def debrief(look: Look) -> Data:
    if not (look.clock.nothing_is_secret or look.viewer.is_control):
        return {}
    turns: dict[int, Data] = {
        n: {"turn": n, "laws": [], "headlines": [], "events": [], "runs": []}
        for n in range(1, look.clock.turn + 1)
    }

    def of(turn: int) -> Data:
        """Stepping back leaves later play standing. It is told in the turn that the clock is in."""
        return turns[min(turn, look.clock.turn)]

    for law in Agenda.objects.filter(game=look.game, state__in=(State.PASSED, State.REPEALED)):
        of(law.turn)["laws"].append(
            {"title": law.title, "text": law.resolutions[law.winner]["text"]}
        )
    for story in (
        Story.objects.filter(game=look.game, state=Story.State.PUBLISHED)
        .select_related("outlet")
        .reverse()
    ):
        of(story.turn)["headlines"].append({"outlet": story.outlet.name, "text": story.headline})
    milestones = Entry.objects.filter(game=look.game, command__in=MILESTONES, undone=False)
    for turn, summary in milestones.reverse().values_list("turn", "summary"):
        of(turn)["events"].append(summary)

    stories = defaultdict(list)
    for event in Event.objects.filter(game=look.game).reverse().values("run", "text", "dice"):
        stories[event.pop("run")].append(event)  # type: ignore[misc]
    for run in (
        Run.objects.filter(game=look.game)
        .exclude(key="")
        .select_related("leader__team", "facility")
    ):
        replay = {"name": f"{run} at {run.facility}", "colour": run.leader.colour, "won": run.won}
        of(run.turn)["runs"].append(replay | {"story": stories[run.pk]})
    return {"name": look.game.name, "charts": by_turn(look), "turns": list(turns.values())}
