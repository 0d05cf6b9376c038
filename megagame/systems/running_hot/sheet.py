"""Control's view of Team Time: what the sheets will do, and staging more."""

from collections import defaultdict

from council import sittings
from council.models import Agenda, State
from megagame.core.models import Balance, Entry
from megagame.core.panel import Data, Look, panel, shared
from megagame.core.panels import numbers
from megagame.core.panels.clock import countdown
from megagame.core.words import count, signed
from megagame.systems.running_hot import upkeep
from megagame.world import roles, staging
from megagame.world.models import Item, Sheet, Story, ToDo
from megagame.world.panels import HEADINGS, tables
from runs import notoriety
from runs.models import Run, Status

# For this long into Setup, a change was probably meant for the sheet that the bell committed.
JUST_MISSED_MS = 60_000
# Beside one team's numbers.
MOST_STORIES = 8


@shared
def _prompts(look: Look, turn: int) -> dict[str | None, list[str]]:
    """What happened to each team that Control might want to turn into numbers."""
    look.watch(Story)
    look.follow(Run, Status.OVER)
    prompts: dict[str | None, list[str]] = defaultdict(list)
    stories = Story.objects.filter(game=look.game, sheet=turn, state=Story.State.PUBLISHED)
    for story in stories.select_related("outlet").defer("body").reverse():
        for team in story.tags:
            prompts[team].append(f"{story.outlet}: {story}")
    for told in prompts.values():
        if earlier := told[:-MOST_STORIES]:
            more = count(len(earlier), "earlier story", "earlier stories")
            told[:-MOST_STORIES] = [f"{more}, in the news under Council"]
    for team, text in notoriety.prompts(look.scene, turn):
        prompts[team].append(text)
    return prompts


@panel("running_hot/to_do")
@shared
def to_do(look: Look) -> Data:
    look.watch(ToDo)
    left = ToDo.objects.filter(game=look.game, done=False)
    return {"to_dos": list(left.values("id", "turn", "source", "text"))}


@shared
def _staged(look: Look) -> tuple[list[int], set[int], list[upkeep.Change]]:
    """The open sheets' turns, those of them that are prepared, and what they will do."""
    look.watch(Sheet, Item)
    turns = staging.open_turns(look.scene)
    changes = upkeep.plan(look.scene, *turns)
    look.follow(Balance, *(each.item.holder_id for each in changes))
    prepared = staging.sheets(look.scene).filter(committed=False).values_list("turn", flat=True)
    return turns, set(prepared), changes


def _line(change: upkeep.Change) -> Data:
    item = change.item
    return {
        "id": item.pk,
        "turn": item.turn,
        "name": item.holder.name,
        "colour": item.holder.colour,
        "reason": item.reason,
        "struck": item.struck,
        **{name: getattr(change, name) for name in ("label", "delta", "before", "after")},
    }


def _overdrawn(changes: list[upkeep.Change]) -> list[str]:
    """The numbers that these changes leave below zero, and lower than they were."""
    first = {(each.item.holder_id, each.label): each.before for each in reversed(changes)}
    last = {(each.item.holder_id, each.label): each for each in changes}
    return [
        f"{each.item.holder} with {signed(each.after)} {each.label}"
        for key, each in last.items()
        if each.after < min(first[key], 0)
    ]


def _undecided(look: Look) -> list[Data]:
    """The votes whose laws aren't on the sheet yet."""
    if look.clock.phase != "team_time":
        return []
    look.watch(Agenda)
    return [
        {"title": each.title, "announced": countdown(look.scene, each.announce_at)}
        for each in sittings.agendas(look.scene, State.COUNTED)
    ]


@panel("running_hot/sheet")
def sheet(look: Look) -> Data:
    """Every sheet yet to be committed, so that a bell pays nothing which wasn't shown."""
    turns, prepared, changes = _staged(look)
    now = look.clock.turn
    working = now if now in turns else now + 1
    after = {(each.item.holder_id, each.item.tracker): each.after for each in changes}
    holders = numbers.holders(look, lambda each: each.kind in HEADINGS)
    prompts = _prompts(look, working)
    for holder in holders:
        if holder["kind"] != roles.RUNNER:
            holder["prompts"] = prompts.get(holder["team_id"], [])
        for number in holder["numbers"]:
            number["after"] = after.get((holder["id"], number["tracker"]), number["value"])
    lines = [_line(each) for each in changes if each.delta or each.item.kind != Item.Kind.HEALING]
    undecided = _undecided(look)
    secret_vote_waits = any(each["announced"] for each in undecided)
    return {
        "turn": turns[0],
        "prepared": turns[0] in prepared,
        "just_committed": working > now,
        "sheets": [
            {
                "turn": turn,
                "prepared": turn in prepared,
                "reopened": turn < now,
                "ready": turn == turns[0] and not (turn == now and secret_vote_waits),
                "this_turns": turn == now,
                "lines": [each for each in lines if each["turn"] == turn],
                "overdrawn": _overdrawn([each for each in changes if each.item.turn == turn]),
            }
            for turn in turns
        ],
        "lines": lines,
        "undecided": undecided,
        "tables": tables(holders),
        **to_do.build(look),
    }


@panel("running_hot/sheet_call")
def sheet_call(look: Look) -> Data:
    look.watch(Sheet)
    waiting = staging.sheets(look.scene).filter(committed=False).first()
    return {"turn": waiting.turn if waiting else None}


def _just_missed(look: Look, turn: int) -> bool:
    """Whether the sheet before this turn's was committed a moment ago."""
    clock = look.clock
    if turn == 1 or not staging.sheets(look.scene).filter(turn=turn - 1, committed=True).exists():
        return False
    if turn != clock.turn or clock.phase != "setup":
        return turn > clock.turn
    bells = Entry.objects.filter(game=look.game, undone=False).exclude(opened="")
    return look.scene.now - (bells.values_list("time", flat=True).first() or 0) < JUST_MISSED_MS


@panel("running_hot/history")
def history(look: Look) -> Data:
    """A number's history. With `stage`, its form is for the sheet of `turn`, or the next one."""
    data = numbers.history.build(look)
    if not data.get("staging"):
        return data
    turns = staging.open_turns(look.scene)
    turn = next((each for each in turns if str(each) == look.query.get("turn")), turns[0])
    missed = turn - 1 if _just_missed(look, turn) else None
    return data | {"turns": turns, "turn": turn, "missed": missed}
