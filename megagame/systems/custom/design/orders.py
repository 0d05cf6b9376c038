"""What players can do. An order and a card are played alike."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from megagame.core.kit.panel import Data
from megagame.core.kit.sheets import fold
from megagame.systems.custom import sheets
from megagame.systems.custom.design import ranges
from megagame.systems.custom.design.cast import Cast, Crowd
from megagame.systems.custom.design.phases import Timetable
from megagame.systems.custom.design.rows import Line, Workbook
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.effects import Effect
from megagame.systems.custom.formulas.lexicon import SEAT, TEAM, WORLD, Face, Lexicon, Named
from megagame.systems.custom.formulas.parsing import Unreadable
from megagame.systems.custom.formulas.scope import NUMBER, TEXT, Scope, Type

MOST_ORDERS, MOST_CARDS, MOST_COPIES = 500, 5000, 20_000
AT_ONCE, AT_THE_BELL, BY_CONTROL = "at once", "end of phase", "control"
PICKS = ("origin", "target")


@dataclass(frozen=True)
class Action:
    code: str
    label: str
    description: str
    # Its row's place among all orders and then all cards.
    rank: int
    who: Crowd
    phases: list[str]
    turns: ranges.Turns
    limit: ranges.Limit | None
    # Of "origin" and "target", those that it takes, each with the sorts that it may be.
    picks: dict[str, frozenset[str]]
    amount: range | None
    # The question, if it takes text.
    asks: str
    requires: list[cells.Formula]
    cost: list[cells.Price]
    resolve: str
    # For one that waits for the bell: whose, if not that of the phase in which it is given.
    due: str
    roll: cells.Roll | None
    success: Effect | None
    failure: Effect | None
    # It is a hidden role's.
    veiled: bool


class CardType(NamedTuple):
    face: Face
    printed: Data
    action: Action
    copies: int
    holder: Named | None
    when_drawn: bool
    keep: bool
    # "yes", "no" or, for one that can be offered but isn't listed to be asked for, blank.
    tradable: str

    @property
    def is_playable(self) -> bool:
        does = self.action.success or self.action.failure or self.action.resolve == BY_CONTROL
        return bool(does) and not self.when_drawn


def scope_for(lexicon: Lexicon, subjects: frozenset[str], **more: Type) -> Scope:
    seats, teams = lexicon.sorts(SEAT), lexicon.sorts(TEAM)
    words = {"self": seats | teams | {WORLD}, "seat": seats, "team": teams}
    return Scope(lexicon, subjects | teams | {WORLD}, words | more)


def _resolve(timetable: Timetable, typed: str) -> tuple[str, str]:
    words = fold(typed).removeprefix("by_")
    if words in ("at_once", "now", "immediately"):
        return AT_ONCE, ""
    if words in ("end_of_phase", "end_of_the_phase", "together"):
        return AT_THE_BELL, ""
    if words == BY_CONTROL:
        return BY_CONTROL, ""
    if found := re.fullmatch(r"end of (.+)", typed, re.I):
        return AT_THE_BELL, timetable.named(found[1])
    raise Unreadable(
        f"“{typed}” isn't one of: at once, end of phase, end of a named phase, control."
    )


def _action(
    line: Line, cast: Cast, timetable: Timetable, rank: int, text: str, asks: str
) -> Action:
    lexicon = cast.lexicon
    who = cast.crowd(line, "who") if line["who"] else Crowd(lexicon.sorts(SEAT))
    picks = {each: cast.sorts_in(line, each) for each in PICKS if line[each]}
    has_subjects = line.is_sound
    does = line["success"] or line["failure"] or line.sheet == sheets.CARDS
    usual = (AT_ONCE if does else BY_CONTROL), ""
    resolve, due = line.read("resolve", lambda typed: _resolve(timetable, typed)) or usual
    question = line[asks] if fold(line[asks]) not in ("yes", "no") else ""
    if not question and (resolve == BY_CONTROL or fold(line[asks]) == "yes"):
        question = "What do you do?"
    amount = line.read("amount", ranges.span)
    inputs: dict[str, Type] = {**picks}
    inputs |= ({"amount": NUMBER} if amount else {}) | ({"text": TEXT} if question else {})
    scope = scope_for(lexicon, lexicon.sorts(SEAT), **inputs)
    after = scope_for(
        lexicon, lexicon.sorts(SEAT), **inputs, **({"roll": NUMBER} if line["roll"] else {})
    )
    # Formulas about a target that can't be found would only be blamed for that.
    said = line if has_subjects else Line(line.sheet, line.place, {}, [])
    if line["failure"] and not (
        line["roll"] or resolve == BY_CONTROL or line.sheet == sheets.CARDS
    ):
        line.complain("failure", "With no roll, it can't fail.")
    return Action(
        code=line["code"],
        label=line["name"],
        description=line[text],
        rank=rank,
        who=who,
        phases=line.read_each("phase", timetable.named),
        turns=ranges.turns(line["turns"]),
        limit=line.read("limit", ranges.limit),
        picks=picks,
        amount=amount,
        asks=question,
        requires=said.read("requires", lambda it: cells.conditions(scope, it)) or [],
        cost=said.read("cost", lambda it: cells.cost(scope, it)) or [],
        resolve=resolve,
        due=due,
        roll=said.read("roll", lambda it: cells.roll(scope, it)),
        success=said.read("success", lambda it: cells.effect(after, it)),
        failure=said.read("failure", lambda it: cells.effect(after, it)),
        veiled=bool(who.hidden_roles or line["role"]),
    )


def read_orders(book: Workbook, cast: Cast, timetable: Timetable) -> dict[str, Action]:
    return {
        line["code"]: _action(line, cast, timetable, line.place, "description", "text")
        for line in book.distinct(sheets.ORDERS, MOST_ORDERS)
    }


def _card(line: Line, cast: Cast, timetable: Timetable) -> CardType:
    action = _action(line, cast, timetable, MOST_ORDERS + line.place, "text", "asks")
    face = Face(line["code"], line["name"], fold(line["deck"]), fold(line["role"]))
    if when_drawn := line["when"] == "drawn":
        for column in (it for it in (*PICKS, "amount", "asks", "cost", "requires") if line[it]):
            line.complain(column, "A card that plays itself when it is drawn can't have this.")
    holder = line.read("holder", lambda typed: cast.thing(typed, SEAT, TEAM))
    keep = line.is_on("keep") or bool(face.role)
    tradable = line["tradable"] or ("no" if keep else "")
    printed, copies = sheets.card_face(line.cells), int(line["count"] or 1)
    return CardType(face, printed, action, copies, holder, when_drawn, keep, tradable)


def read_cards(book: Workbook, cast: Cast, timetable: Timetable) -> dict[str, CardType]:
    cards, copies = {}, 0
    for line in book[sheets.CARDS]:
        copies += int(line["count"] or 1)
        if line.place >= MOST_CARDS or copies > MOST_COPIES:
            line.complain(
                "count", f"A game may have {MOST_CARDS:,} cards, in {MOST_COPIES:,} copies."
            )
            break
        cards[line["code"]] = _card(line, cast, timetable)
    return cards
