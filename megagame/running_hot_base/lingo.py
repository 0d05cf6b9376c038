"""A pack's own skills and research suits: their sheets, and what they do to the other sheets."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from megagame.core.kit import ledger
from megagame.core.kit.models import Holder
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import Base, CheckedPack, Code, Problem, Row, Sheet, Widening, Words
from megagame.core.kit.system import Tracker
from megagame.core.kit.words import listed
from megagame.parts.cards.models import Card
from megagame.running_hot_base import trackers
from megagame.running_hot_base.wording.lingo import BRAWN_AND_HACK, USUAL, Lingo
from megagame.running_hot_base.wording.parser import is_spoken_for

# A fact of each card whose pack has words of its own.
LINGO = "lingo"
MOST = 6
# Besides the grammar's words: the headings and fields that a skill or a suit stands among.
TAKEN = {
    *("code", "name", "role", "team", "player", "email", "votes", "briefing", "attachments"),
    *("tree", "description", "prerequisites", "starting", "image", "marking", "wild", "proposal"),
    *("prerequisite", "income", "stability", "lingo", "rest", "unreturned", "discord"),
}


class OneWord(Words):
    def __init__(self, example: str) -> None:
        super().__init__(10)
        self.example = example

    def to_python(self, value: Any) -> str:
        typed = super().to_python(value)
        if typed and not (typed.isalpha() and typed.isascii()):
            raise forms.ValidationError("This must be one word, of the letters A to Z.")
        if typed and (typed.lower() in TAKEN or is_spoken_for(typed.lower())):
            raise forms.ValidationError(f"“{typed}” already means something in the game.")
        return typed.title()


class SkillRow(forms.Form):
    code = Code()
    name = OneWord("Stealth")


class SuitRow(forms.Form):
    code = Code()
    name = OneWord("Steel")


def _not_too_many(rows: list[Row]) -> Iterator[Problem]:
    if len({*(row["name"].lower() for row in rows)}) > MOST:
        yield rows[MOST].problem("name", f"A phone has room for {MOST}.")


SKILLS = Sheet("skills", SkillRow, check=_not_too_many, ordered=True)
SUITS = Sheet("suits", SuitRow, check=_not_too_many, ordered=True)


def lingo_in(rows: Base) -> Lingo:
    skills, suits = (
        [str(it["name"]).lower() for it in rows.get(sheet.name, ()) if "name" in it]
        for sheet in (SKILLS, SUITS)
    )
    return Lingo(
        tuple(dict.fromkeys([*BRAWN_AND_HACK, *skills])) if skills else USUAL.skills,
        tuple(dict.fromkeys(suits)) or USUAL.suits,
    )


def as_facts(lingo: Lingo) -> dict[str, Any]:
    return {} if lingo == USUAL else {LINGO: [list(each) for each in lingo]}


def lingo_of(card: Card) -> Lingo:
    return Lingo(*map(tuple, card.facts[LINGO])) if LINGO in card.facts else USUAL


class Worded(forms.Form):
    """A row whose text or columns depend on the pack's lingo."""

    lingo = USUAL

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "plays_as" in self.fields:
            self.fields["plays_as"].widget.attrs["data-skills"] = " ".join(
                self.lingo.skills
            ).title()


def in_lingo(
    form: type[Worded],
    columns: Callable[[Lingo], Mapping[str, forms.Field]] = lambda lingo: {},
    after: str = "",
    **more: Callable[[Lingo], Any],
) -> dict[str, Any]:
    """A sheet's `form` and `widening`. Its new `columns` go after that one."""

    def changes(rows: Base) -> dict[str, Any]:
        lingo = lingo_in(rows)
        added = columns(lingo)
        own: Any = type(form.__name__, (form,), {"lingo": lingo, **added})
        names = [*form.base_fields]
        place = names.index(after) + 1 if after else 0
        order = dict.fromkeys(
            [*names[:place], *(it for it in added if it not in names), *names[place:]]
        )
        own.base_fields = {name: own.base_fields[name] for name in order}
        return {"form": own, "implied": as_facts(lingo)} | {it: more[it](lingo) for it in more}

    return changes({}) | {"widening": Widening([SKILLS.name, SUITS.name], changes)}


@dataclass(kw_only=True, eq=False)
class Talents(Part):
    lingo: Lingo

    def __post_init__(self) -> None:
        self.skills = [*map(trackers.skill, self.lingo.skills)]
        self.points = [*map(trackers.points_in, self.lingo.suits)]
        self.sheets, self.checks, self.set_up = [SKILLS, SUITS], [_check], [self._open]

    def _open(self, act: Act, pack: CheckedPack) -> None:
        """Whoever has the others gets one that is new."""
        for group in (self.skills, self.points):
            names = [each.name for each in group]
            held = ledger.all_values(act)
            for holder in Holder.objects.filter(
                game=act.game, balances__tracker__in=names
            ).distinct():
                lacks: list[Tracker] = [it for it in group if it.name not in held[holder.pk]]
                ledger.open_balances(act, holder, dict.fromkeys(lacks, 0))


def _check(system: object, pack: CheckedPack) -> None:
    was, now = lingo_in(pack.base), lingo_in(pack.cells)
    for row in (each for each in pack[SUITS] if each["name"].lower() in now.skills):
        pack.report(row, "name", f"{row['name']} is a skill too.")
    for sheet, before, after in zip((SKILLS, SUITS), was, now, strict=True):
        if pack.base and (gone := [each.title() for each in before if each not in after]):
            advice = "List those too, or make a new game from a whole pack."
            message = f"Cards and numbers here already use {listed(gone)}. {advice}"
            pack.complain([Problem(sheet.label, 0, "", message)])
