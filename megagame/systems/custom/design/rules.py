"""Rules: effects that happen by themselves."""

import re
from typing import NamedTuple

from megagame.core.kit.sheets import fold
from megagame.systems.custom import sheets
from megagame.systems.custom.design import ranges
from megagame.systems.custom.design.cast import Cast
from megagame.systems.custom.design.phases import GAME, TURN, Timetable
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.effects import Effect
from megagame.systems.custom.formulas.lexicon import WORLD, Group
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.formulas.scope import Scope

MOST_RULES = 500
START, END = "start", "end"
# One of those two, and then a phase's name, TURN or GAME.
Moment = tuple[str, str]
BY_HAND: Moment = ("by", "hand")


class Rule(NamedTuple):
    code: str
    name: str
    when: frozenset[Moment]
    turns: ranges.Turns
    groups: list[Group]
    condition: cells.Formula | None
    effect: Effect
    # It goes by who has a hidden role.
    veiled: bool

    @property
    def label(self) -> str:
        return self.name


def _moment(timetable: Timetable, typed: str) -> Moment:
    if fold(typed) in ("by_hand", "control"):
        return BY_HAND
    found = re.fullmatch(r"(?:at )?(?:the )?(start|beginning|end) of (.+)", typed, re.I)
    if found is None:
        raise Unreadable(f"“{typed[:40]}” isn't “start of” or “end of” a phase, or “by hand”.")
    edge, what = END if found[1].lower() == END else START, found[2]
    plain = re.sub(r"^(the|each|every) ", "", what, flags=re.I)
    if fold(what) in {each.name for each in timetable.phases}:
        return edge, fold(what)
    return edge, fold(plain) if fold(plain) in (TURN, GAME) else timetable.named(plain)


def _rule(line: Line, cast: Cast, timetable: Timetable) -> Rule | None:
    when = line.read_each("when", lambda typed: _moment(timetable, typed))
    groups = line.read_each("for_each", cast.lexicon.group) or [Group(frozenset({WORLD}))]
    for column in (each for each in ("when", "effects") if not line[each]):
        line.complain(column, "This can't be blank.")
    if line["for_each"] and not line.is_sound:
        return None
    scope = Scope.of(cast.lexicon, frozenset(sort for each in groups for sort in each.sorts))
    condition = line.read("if", lambda text: cells.formula(scope, text))
    effect = line.read("effects", lambda text: cells.effect(scope, text))
    if not (line.is_sound and effect):
        return None
    turns = ranges.turns(line["turns"])
    said = f"_{fold(' '.join(line[it] for it in ('if', 'effects')))}_"
    veiled = any(group.hidden_role for group in groups) or any(
        f"_{it.hidden_role}_" in said for it in cast.lexicon.groups.values() if it.hidden_role
    )
    return Rule(
        line["code"], line["name"], frozenset(when), turns, groups, condition, effect, veiled
    )


def read(book: Workbook, cast: Cast, timetable: Timetable) -> list[Rule]:
    lines = book.distinct(sheets.RULES, MOST_RULES)
    return [rule for line in lines if (rule := _rule(line, cast, timetable))]
