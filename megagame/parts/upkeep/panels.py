"""Control's view: what the sheets will do, and staging more."""

from collections import defaultdict
from collections.abc import Iterator

from megagame.core.kit import numbers
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.system import Wait
from megagame.core.kit.words import listed, signed
from megagame.core.models import Balance, Entry
from megagame.core.panels.numbers import history as plain_history
from megagame.parts.upkeep import staging, sums
from megagame.parts.upkeep.models import Item, ToDo, TurnSheet
from megagame.parts.upkeep.terms import Terms

# For this long into a turn, a change was probably meant for the sheet that the bell committed.
JUST_MISSED_MS = 60_000


@shared
def _prompts(look: Look, turn: int) -> dict[str | None, list[str]]:
    prompts: dict[str | None, list[str]] = defaultdict(list)
    for source in Terms.of(look).prompts:
        for team, text in source(look, turn):
            prompts[team].append(text)
    return prompts


@panel("parts/upkeep/to_do")
@shared
def to_do(look: Look) -> Data:
    look.watch(ToDo)
    left = ToDo.objects.filter(game=look.game, done=False)
    return {"to_dos": list(left.values("id", "turn", "source", "text"))}


@shared
def _staged(look: Look) -> tuple[list[int], set[int], list[sums.Change]]:
    """The open sheets' turns, those of them that are prepared, and what they will do."""
    look.watch(TurnSheet, Item)
    turns = staging.open_turns(look.scene)
    changes = sums.plan(look.scene, *turns)
    look.follow(Balance, *(each.item.holder_id for each in changes))
    prepared = staging.sheets(look.scene).filter(committed=False).values_list("turn", flat=True)
    return turns, set(prepared), changes


@shared
def _reminders(look: Look) -> list[Data]:
    return [each._asdict() for each in Terms.of(look).reminders(look)]


def _line(change: sums.Change) -> Data:
    item = change.item
    return {
        "id": item.pk,
        "turn": item.turn,
        "name": item.holder.name,
        "colour": item.holder.colour,
        "reason": item.working or item.reason,
        "struck": item.struck,
        "label": change.label,
        **change.shown,
    }


def _overdrawn(changes: list[sums.Change]) -> list[str]:
    """The numbers that these changes leave below zero, and lower than they were."""
    first = {(each.item.holder_id, each.label): each.before for each in reversed(changes)}
    last = {(each.item.holder_id, each.label): each for each in changes}
    return [
        f"{each.item.holder} with {signed(each.shown['after'])} {each.label}"
        for key, each in last.items()
        if each.after < min(first[key], 0)
    ]


@panel("parts/upkeep/sheet", large=True)
def sheet(look: Look) -> Data:
    """Every sheet yet to be committed, so that a bell pays nothing which wasn't shown."""
    turns, prepared, changes = _staged(look)
    now = look.clock.turn
    working = now if now in turns else now + 1
    after = {(each.item.holder_id, each.item.tracker): each.shown["after"] for each in changes}
    terms, (holders, finder) = Terms.of(look), numbers.narrowed(look)
    personal = {each.pk for each in numbers.everyone(look) if each.is_personal}
    prompts = _prompts(look, working)
    for holder in holders:
        if holder["id"] not in personal:
            holder["prompts"] = prompts.get(holder["team_id"], [])
        for number in holder["numbers"]:
            number["after"] = after.get((holder["id"], number["tracker"]), number["value"])
    quiet = [each.name for each in terms.first]
    lines = [_line(each) for each in changes if each.delta or each.item.kind not in quiet]
    undecided = terms.undecided(look) if look.clock.phase == terms.phase.name else []
    secret_vote_waits = any(each["announced"] for each in undecided)
    return {
        "phase": terms.phase.label,
        "regulars": listed(each.name for each in terms.regulars),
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
        "reminders": _reminders(look),
        "tables": numbers.tables(look, holders),
        "finder": finder,
        **to_do.build(look),
    }


@panel("parts/upkeep/sheet_call")
def sheet_call(look: Look) -> Data:
    look.watch(TurnSheet)
    waiting = staging.sheets(look.scene).filter(committed=False).first()
    return {"turn": waiting.turn if waiting else None, "tab": Terms.of(look).tab}


def _just_missed(look: Look, turn: int) -> bool:
    """Whether the sheet before this turn's was committed a moment ago."""
    clock = look.clock
    if turn == 1 or not staging.sheets(look.scene).filter(turn=turn - 1, committed=True).exists():
        return False
    if turn != clock.turn or clock.phase != look.scene.system.phases[0].name:
        return turn > clock.turn
    bells = Entry.objects.filter(game=look.game, undone=False).exclude(opened="")
    return look.scene.now - (bells.values_list("time", flat=True).first() or 0) < JUST_MISSED_MS


@panel("parts/upkeep/history")
def history(look: Look) -> Data:
    """A number's history. With `stage`, its form is for the sheet of `turn`, or the next one."""
    data = plain_history.build(look)
    if "holder" in data and Terms.of(look).is_used(look.scene):
        data |= {"phase": Terms.of(look).phase.label, "staging": "stage" in look.query}
    if not data.get("staging"):
        return data
    turns = staging.open_turns(look.scene)
    turn = next((each for each in turns if str(each) == look.query.get("turn")), turns[0])
    missed = turn - 1 if _just_missed(look, turn) else None
    return data | {"turns": turns, "turn": turn, "missed": missed}


def waits(look: Look) -> Iterator[Wait]:
    look.watch(TurnSheet)
    waiting = TurnSheet.objects.filter(game=look.game, committed=False)
    for turn in waiting.values_list("turn", flat=True):
        text = f"Check turn {turn}’s sheet"
        yield Wait(roles(CONTROL), text, f"{Terms.of(look).tab}/sheet-{turn}", f"sheet-{turn}")
