"""The pack's technologies and research decks."""

from graphlib import CycleError, TopologicalSorter
from typing import Any

from django import forms

from facilities import services as facilities
from facilities.models import Facility
from facilities.sheets import type_index
from megagame.core import ledger
from megagame.core.errors import Refused
from megagame.core.models import Holder
from megagame.core.scene import Act
from megagame.decks.cells import Code, Names, Number, OneOf, Prose, Words, fold
from megagame.decks.pack import Index, Pack
from megagame.decks.sheet import Row, Sheet
from megagame.world import cards
from megagame.world.models import Card, Copy
from megagame.world.sheets import corporations
from research import decks, rules, technologies
from research.effects import Unlockables
from research.tree import Tree

MARKINGS = [decks.NO_SINGLE, *(f"other_side_must_be_{suit}" for suit in rules.SUITS)]
PUBLIC, PRIVATE, FOR_SALE = "public", "private", "for_sale"


class TechnologyRow(forms.Form):
    code = Code()
    name = Words()
    tree = Words(required=False)
    description = Prose()
    effect = Prose()
    cog, brain, leaf, maths = (Number(most=999) for _ in rules.SUITS)
    prerequisites = Names()
    facility_type = Words(required=False)
    steal = Number(1, 99)
    copy_strength, destroy_strength = Number(most=49), Number(most=49)
    starting = OneOf(["yes", "no"], required=False)
    stored_in = Names()

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        summed = (row.get("copy_strength") or 0) + (row.get("destroy_strength") or 0)
        if summed and row.get("steal") not in (None, summed):
            self.add_error("steal", f"The copy and destroy strengths add up to {summed}.")
        return row | {"steal": row.get("steal") or summed or None}


class ResearchCardRow(forms.Form):
    code = Code()
    deck = Words()
    suit = OneOf([*rules.SUITS, rules.WILD])
    value = Number(1, 20, required=True)
    marking = OneOf(MARKINGS, required=False)
    count = Number(most=50)
    cog, brain, leaf, maths = (Number(most=999) for _ in rules.SUITS)


TECHNOLOGIES = Sheet("technologies", TechnologyRow)
RESEARCH_CARDS = Sheet("research_cards", ResearchCardRow)


def load(act: Act, pack: Pack) -> None:
    owners = Index(pack, "corporation", corporations(act))
    _check_technologies(act, pack, owners)
    made = {c.code: c for c in cards.load(act, pack, TECHNOLOGIES, technologies.TECHNOLOGY)}
    places = Index(pack, "facility", ((f.code, f.name, f) for f in facilities.everywhere(act)))
    rows = [row for row in pack[TECHNOLOGIES] if row["code"] in made]
    for row in rows:
        for name in row["stored_in"]:
            if facility := places.find(row, "stored_in", name):
                _house(act, pack, row, made[row["code"]], facility)
    # Those with the least choice of home go first.
    for row in sorted(rows, key=lambda row: not row["facility_type"]):
        if row["starting"] == "yes" and not row["stored_in"]:
            _start_with(act, pack, row, made[row["code"]])
    _load_decks(act, pack, owners)


def _check_technologies(act: Act, pack: Pack, owners: Index[Holder]) -> None:
    rows, types, unlockables = pack[TECHNOLOGIES], type_index(act, pack), Unlockables(act)
    wholes = {row["code"]: rules.piece(row["name"]).whole for row in rows}
    known = Index(pack, "technology", [(whole, whole, whole) for whole in set(wholes.values())])
    known.codes |= {
        key.casefold(): wholes[r["code"]] for r in rows for key in (r["name"], r["code"])
    }
    needs: dict[str, set[str]] = {}
    for row in rows:
        needed = types.find(row, "facility_type") if row["facility_type"] else None
        owner = owners.find(row, "tree") if fold(row["tree"]) not in ("", "common") else None
        row["facility_type"] = needed.name if needed else ""
        row["tree"] = owner.team.code if owner and owner.team else ""
        found = (known.find(row, "prerequisites", name) for name in row["prerequisites"])
        row["prerequisites"] = list(filter(None, found))
        needs.setdefault(wholes[row["code"]], set()).update(row["prerequisites"])
        for problem in unlockables.read(row["effect"]).problems:
            pack.report(row, "effect", problem)
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        row = next(row for row in rows if wholes[row["code"]] == cycle[0])
        pack.report(
            row, "prerequisites", f"These go round in a circle: {' needs '.join(cycle[:12])}."
        )


def _house(act: Act, pack: Pack, row: Row, card: Card, facility: Facility) -> None:
    try:
        technologies.house(act, card, facility)
    except Refused as refusal:
        pack.report(row, "stored_in", str(refusal))


def _start_with(act: Act, pack: Pack, row: Row, card: Card) -> None:
    for *_, owner in corporations(act):
        if technologies.is_native(card, owner):
            homes = [f for f, why_not in Tree(act, owner).homes(card, None).items() if not why_not]
            if homes:
                emptiest = min(homes, key=lambda each: technologies.stored_in(each).count())
                _house(act, pack, row, card, emptiest)
            else:
                pack.report(row, "starting", f"{owner} has no facility that can hold it.")


def _load_decks(act: Act, pack: Pack, owners: Index[Holder]) -> None:
    holders = {
        PUBLIC: [ledger.bank(act)],
        PRIVATE: [each[2] for each in corporations(act)],
        FOR_SALE: [],
    }
    dealt = {}
    for row in pack[RESEARCH_CARDS]:
        row["name"] = str(rules.Face(row["suit"], row["value"]))
        if fold(row["deck"]) in holders:
            row["deck"] = fold(row["deck"])
            dealt[row["code"]] = holders[row["deck"]]
        else:
            dealt[row["code"]] = list(filter(None, [owners.find(row, "deck")]))
    Copy.objects.bulk_create(
        Copy(game=act.game, card=card, holder=holder)
        for card in cards.load(act, pack, RESEARCH_CARDS, decks.RESEARCH_CARD)
        for holder in dealt[card.code]
        for _ in range(1 if card.facts["count"] is None else card.facts["count"])
    )
