"""The pack's technologies and research decks."""

from collections import Counter
from collections.abc import Iterator, Mapping
from graphlib import CycleError, TopologicalSorter
from typing import Any

from django import forms

from facilities import services as facilities
from facilities.models import Facility
from facilities.sheets import FACILITIES, TYPES, type_index
from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data
from megagame.core.kit.removal import wipe
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.sheets import (
    MOST_PROBLEMS_SHOWN,
    CheckedPack,
    Code,
    Image,
    Index,
    InText,
    Names,
    Number,
    OneOf,
    Problem,
    Prose,
    Row,
    Sheet,
    Words,
    YesNo,
    did_you_mean,
    fold,
    name_key,
)
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import wording
from megagame.running_hot_base.lingo import Talents, Worded, in_lingo, lingo_of
from megagame.running_hot_base.plays_as import NAMED_ON_A_CARD, UNREAD, PlaysAs
from megagame.running_hot_base.sheets import TEAMS, corporations
from megagame.running_hot_base.technologies import REST, TECHNOLOGY, is_native, piece
from megagame.running_hot_base.wording import read_standing
from megagame.running_hot_base.wording.lingo import Lingo
from research import decks, effects, rules, technologies
from research.models import Storage
from research.tree import Tree

PUBLIC, PRIVATE, FOR_SALE = "public", "private", "for_sale"
MOST_RESEARCH_CARDS = 20_000
NAMED_IN_A_LIST = InText(
    before=rf"{NAMED_ON_A_CARD.before}|(?:,|\band|&) (?:an? |the )?",
    after=rf"{NAMED_ON_A_CARD.after}|(?: facility| card)? (?:and|&) ",
)


class TechnologyRow(Worded):
    code = Code()
    name = Words()
    tree = Words(required=False)
    description = Prose()
    effect = Prose(NAMED_IN_A_LIST)
    plays_as = PlaysAs("technology", "Income +1", NAMED_IN_A_LIST)
    prerequisites = Names()
    facility_type = Words(required=False)
    steal = Number(1, 99)
    copy_strength, destroy_strength = Number(most=49), Number(most=49)
    starting = YesNo()
    stored_in = Names()
    image = Image()

    def clean(self) -> dict[str, Any]:
        row = self.cleaned_data
        summed = (row.get("copy_strength") or 0) + (row.get("destroy_strength") or 0)
        if summed and row.get("steal") not in (None, summed):
            self.add_error("steal", f"The copy and destroy strengths add up to {summed}.")
        return row | {"steal": row.get("steal") or summed or None}


class ResearchCardRow(Worded):
    code = Code()
    deck = Words()
    suit = Words()
    value = Number(1, 20, required=True)
    marking = Words(required=False)
    count = Number(most=50)


def _costs(lingo: Lingo) -> dict[str, forms.Field]:
    return {suit: Number(most=999) for suit in lingo.suits}


def _suited(lingo: Lingo) -> dict[str, forms.Field]:
    markings = [decks.NO_SINGLE, *(f"other_side_must_be_{suit}" for suit in lingo.suits)]
    suit, marking = OneOf([*lingo.suits, rules.WILD]), OneOf(markings, required=False)
    return {"suit": suit, "marking": marking, **_costs(lingo)}


def _headings(lingo: Lingo) -> dict[str, str]:
    return {
        "steal_score": "steal",
        "prerequisite": "prerequisites",
        "required_facility": "facility_type",
        "required_facility_type": "facility_type",
        **{f"{suit}_cost": suit for suit in lingo.suits},
    }


def _wholes(rows: list[Row]) -> dict[str, str]:
    """What a prerequisite may be called, and the name of the whole technology that it means."""
    named = ((piece(row["name"]).whole, row) for row in rows)
    return {
        name_key(key): whole for whole, row in named for key in (whole, row["name"], row["code"])
    }


def _check_prerequisites(rows: list[Row]) -> Iterator[Problem]:
    wholes, needs, hints = _wholes(rows), dict[str, set[str]](), MOST_PROBLEMS_SHOWN
    for row in rows:
        for name in row["prerequisites"]:
            if name_key(name) in wholes:
                needs.setdefault(wholes[name_key(row["code"])], set()).add(wholes[name_key(name)])
            else:
                hint = did_you_mean(name, wholes.values()) if (hints := hints - 1) > 0 else ""
                message = f"There is no technology “{name[:40]}”.{hint}"
                yield row.unresolved("prerequisites", name, message)
    try:
        TopologicalSorter(needs).prepare()
    except CycleError as error:
        cycle = error.args[1][::-1]
        row = next(row for row in rows if wholes[name_key(row["code"])] == cycle[0])
        yield row.problem(
            "prerequisites", f"These go round in a circle: {' needs '.join(cycle[:12])}."
        )


def _proof(row: Row) -> Data:
    card = loading.of_row(row)
    parts = effects.clauses(wording(card), row.names)
    said = sorted(f"Unlock {each.text}." for each in parts if each.unlocks)
    rest = effects.besides_unlocks(wording(card), row.names)
    standing = read_standing(rest, lingo_of(card)) if rest else None
    said += [str(standing)] if standing else []
    automatic = bool(standing or not rest)
    cost = [{"suit": suit, "points": n} for suit, n in decks.cost_of(card).items() if n]
    printed = {name: row[name] for name in ("tree", "prerequisites", "facility_type")}
    return (
        technologies.face(card)
        | printed
        | {
            "cost": cost,
            "automatic": automatic,
            "reads_as": (" ".join(said) or "No effect.") if automatic else None,
        }
    )


def _if_free(row: Row) -> str:
    if (
        any(decks.cost_of(loading.of_row(row)).values())
        or row["stored_in"]
        or row["starting"] == "yes"
    ):
        return ""
    does = "" if row["effect"] else " and no effect"
    return f"with no cost{does}, this is a technology that anyone in its tree can have for free."


def _research_proof(row: Row) -> Data:
    face = decks.printed(loading.of_row(row))._asdict()
    return face | {"deck": row["deck"].replace("_", " ")}


def _technologies_to_print(scene: Scene, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """One for each corporation that can research it, or for each that is stored."""
    have = Counter(each.card.code for each in cards.everywhere(scene, TECHNOLOGY))
    everyone = len(corporations(scene))
    for row in rows:
        researchers = everyone if fold(row["tree"]) in ("", "common") else 1
        yield from [(row, "")] * max(1, researchers, have[row["code"]])


def _research_to_print(scene: Scene, rows: list[Row]) -> Iterator[tuple[Row, str]]:
    """Deck by deck. Each corporation has its own of the private one."""
    owners = corporations(scene)
    names = {name_key(each): name for code, name, _ in owners for each in (code, name)}
    dealt: dict[str, list[Row]] = {}
    for row in rows:
        captions = {
            PUBLIC: ["Public deck"],
            PRIVATE: [name for _, name, _ in owners],
            FOR_SALE: [f"Costs {decks.in_words(decks.cost_of(loading.of_row(row)))}"],
        }
        for caption in captions.get(fold(row["deck"]), [names.get(name_key(row["deck"]), "")]):
            dealt.setdefault(caption, []).extend([row] * int(row.cells.get("count", 1)))
    return ((row, caption) for caption, deck in dealt.items() for row in deck)


TECHNOLOGIES = Sheet(
    "technologies",
    **in_lingo(TechnologyRow, _costs, "plays_as", headings=_headings),
    also=["technology", "tech", "techs"],
    refers={
        "tree": ["teams"],
        "prerequisites": ["technologies"],
        "facility_type": ["facility_types"],
        "stored_in": ["facilities"],
        **dict.fromkeys(("effect", "plays_as"), ("protection", "equipment", "facility_types")),
    },
    face=_proof,
    template="cards/technology.html",
    copies=_technologies_to_print,
    check=_check_prerequisites,
    remark=_if_free,
    opening=["starting", "stored_in"],
)
RESEARCH_CARDS = Sheet(
    "research_cards",
    **in_lingo(ResearchCardRow, _suited, "count"),
    also=["research", "research_decks", "research_deck"],
    headings={"markings": "marking"},
    named_by=["deck", "suit", "value", "marking"],
    refers={"deck": ["teams"]},
    face=_research_proof,
    template="cards/research.html",
    copies=_research_to_print,
)


def load(act: Act, pack: CheckedPack) -> None:
    owners = Index(pack, "corporation", corporations(act))
    _resolve(act, pack, owners)
    loaded = loading.load(act, pack, TECHNOLOGIES, TECHNOLOGY)

    waiting = not act.has_started
    to_house = []
    for card, row in (each for each in loaded if each[1].edited(*TECHNOLOGIES.opening)):
        if waiting or row.was is None:
            to_house.append((card, row))
        else:
            pack.defer(row["name"], "where it starts", "the clock has started")
    gone = [cells["code"] for cells in pack.removed[TECHNOLOGIES]] if waiting else []
    rehoused = [card.code for card, row in to_house if row.was]
    for storage in Storage.objects.filter(
        game=act.game, copy__card__code__in=[*gone, *rehoused], copy__form=""
    ):
        storage.delete()
        storage.copy.delete()
    places = Index(pack, "facility", ((f.code, f.name, f) for f in facilities.everywhere(act)))
    for card, row in to_house:
        for name in row["stored_in"]:
            if facility := places.find(row, "stored_in", name):
                _house(act, pack, row, card, facility)
    # Those with the least choice of home go first.
    for card, row in sorted(to_house, key=lambda each: not each[1]["facility_type"]):
        if row["starting"] == "yes" and not row["stored_in"]:
            _start_with(act, pack, row, card)
    if waiting and (pack.removed[FACILITIES] or pack.removed[TYPES]):
        _rehouse(act, pack, {card.pk: row for card, row in loaded})
    if any(row.was and row["starting"] == "yes" for row in pack[TECHNOLOGIES]):
        for owner in _newcomers(act, pack):
            pack.defer(owner.name, "having the starting technologies", "they have been dealt")
    for *_, owner in corporations(act):
        technologies.license(act, owner)
    _load_decks(act, pack, owners)


def _resolve(act: Act, pack: CheckedPack, owners: Index[Holder]) -> None:
    rows, types = pack[TECHNOLOGIES], type_index(act, pack)
    gone = {
        (sheet.name, each["code"])
        for sheet, rows in pack.removed.items()
        for each in rows
        if sheet.key == "code"
    }
    wholes, unlockables = _wholes(rows), effects.Unlockables(act, gone, pack.names)
    for row in rows:
        needed = types.find(row, "facility_type") if row["facility_type"] else None
        owner = owners.find(row, "tree") if fold(row["tree"]) not in ("", "common") else None
        row["facility_type"] = needed.name if needed else ""
        row["tree"] = owner.team.code if owner and owner.team else ""
        row["prerequisites"] = [
            wholes[key] for name in row["prerequisites"] if (key := name_key(name)) in wholes
        ]
        column = "plays_as" if row["plays_as"] else "effect"
        effect = unlockables.read(row[column])
        row[REST] = "; ".join(effect.manual)
        for name, message in effect.unresolved:
            pack.unresolved(row, column, name, message)
        if (
            row["plays_as"]
            and row[REST]
            and read_standing(row[REST], Talents.of(act).lingo) is None
        ):
            pack.report(row, "plays_as", UNREAD.format(what=f"“{row[REST][:60]}”"))


def _house(act: Act, pack: CheckedPack, row: Row, card: Card, facility: Facility) -> None:
    try:
        technologies.house(act, card, facility)
    except Refused as refusal:
        pack.report(row, "stored_in", str(refusal))


def _start_with(act: Act, pack: CheckedPack, row: Row, card: Card) -> None:
    for *_, owner in corporations(act):
        if is_native(card, owner):
            _find_a_home(act, pack, row, card, owner)


def _find_a_home(act: Act, pack: CheckedPack, row: Row, card: Card, owner: Holder) -> None:
    homes = [f for f, why_not in Tree(act, owner).homes(card, None).items() if not why_not]
    if homes:
        emptiest = min(homes, key=lambda each: technologies.stored_in(each).count())
        _house(act, pack, row, card, emptiest)
    else:
        pack.report(row, "starting", f"{owner} has no facility that can hold it.")


def _rehouse(act: Act, pack: CheckedPack, rows: Mapping[str, Row]) -> None:
    """A technology whose facility has been removed goes with it, unless everyone starts with it."""
    copies = Copy.objects.filter(game=act.game, card__kind=TECHNOLOGY, form="")
    for copy in copies.filter(storage=None).exclude(holder__kind=Holder.BANK):
        row, card, owner = rows.get(copy.card_id), copy.card, copy.holder
        wipe(act, copy)
        if row and row["starting"] == "yes" and not row["stored_in"]:
            _find_a_home(act, pack, row, card, owner)


def _load_decks(act: Act, pack: CheckedPack, owners: Index[Holder]) -> None:
    holders = {
        PUBLIC: [ledger.bank(act)],
        PRIVATE: [each[2] for each in corporations(act)],
        FOR_SALE: [],
    }
    dealt = {}
    for row in pack[RESEARCH_CARDS]:
        row["name"] = str(rules.Face(row["suit"], row["value"]))
        if row.was and row.edited("deck"):
            pack.report(
                row,
                "deck",
                "A card can't change deck in a game that has been made. Add a row instead.",
            )
        if fold(row["deck"]) in holders:
            row["deck"] = fold(row["deck"])
            dealt[row["code"]] = holders[row["deck"]]
        else:
            dealt[row["code"]] = list(filter(None, [owners.find(row, "deck")]))
    loaded = loading.load(act, pack, RESEARCH_CARDS, decks.RESEARCH_CARD)
    newcomers = _newcomers(act, pack)
    more = [
        (card, to, int(row.cells.get("count", 1)) if to in newcomers else row.rise("count", 1))
        for card, row in loaded
        for to in dealt[card.code]
    ]
    if sum(number for *_, number in more) > MOST_RESEARCH_CARDS:
        pack.report(
            loaded[-1][1],
            "count",
            f"The research decks may have {MOST_RESEARCH_CARDS:,} cards in all.",
        )
    else:
        loading.stock(act, pack, more)
    _keep_what_was_paid_for(act, pack)


def _newcomers(act: Act, pack: CheckedPack) -> list[Holder]:
    """The corporations that this import founds."""
    added = {row["code"] for row in pack[TEAMS] if row.was is None}
    return [
        holder
        for code, _, holder in corporations(act)
        if code in added and not cards.held(holder.pk, decks.RESEARCH_CARD).exists()
    ]


def _keep_what_was_paid_for(act: Act, pack: CheckedPack) -> None:
    gone = [cells["code"] for cells in pack.removed[RESEARCH_CARDS]]
    for card in cards.catalogue(act, decks.RESEARCH_CARD).filter(code__in=gone):
        bought = card.facts["deck"] == FOR_SALE
        if paid := card.copies.all() if bought else card.copies.filter(detail__has_key="upgrades"):
            loading.refuse_removal(pack, RESEARCH_CARDS, card, paid)
