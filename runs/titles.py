"""A card that names one which doesn't exist would silently never work, so names are checked."""

from collections.abc import Iterator

from facilities import protection
from facilities.models import FacilityType
from facilities.protection import PROTECTION
from facilities.sheets import PROTECTION_CARDS, TYPES
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import CheckedPack, Row, Sheet, did_you_mean, name_key
from megagame.parts import cards
from megagame.parts.cards import loading
from megagame.running_hot_base.cards import EQUIPMENT, wording
from megagame.running_hot_base.lingo import lingo_in
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_ability, read_equipment, read_standing
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.rules import Rules
from megagame.running_hot_base.wording.words import words_of
from research.effects import besides_unlocks
from research.sheets import TECHNOLOGIES
from runs import viruses

Named = Iterator[tuple[str, str]]
A_PROTECTION, AN_ITEM, A_TYPE = "protection card", "equipment card", "facility type"
# Looking for a near miss is slow, so only the first few problems get one.
MOST_HINTS = 50


def _in_effects(effects: list[fx.Effect]) -> Named:
    for effect in effects:
        if isinstance(effect, Perk) and effect.kind is Kind.BEAT and effect.what:
            yield A_PROTECTION, effect.what
        elif isinstance(effect, fx.Boost):
            yield from ((A_PROTECTION, title) for title in effect.titles)
        elif isinstance(effect, fx.Make):
            yield AN_ITEM, effect.title


def _in_rules(row: Row, rules: Rules | None) -> Named:
    if rules:
        yield from _in_effects(rules.effects)
        counted = (each for rule in rules.rules for each in (rule.gate, rule.scale))
        yield from ((A_TYPE, each.type) for each in counted if each and each.type)
        if rules.upgrade:
            yield AN_ITEM, viruses.next_version(row["name"], rules.upgrade)


def _named(
    pack: CheckedPack, equipment: Sheet, abilities: Sheet
) -> Iterator[tuple[Row, str, Named]]:
    lingo = lingo_in(pack.cells)
    for row in pack[PROTECTION_CARDS]:
        # Reading is most of a large deck's import, and only a boost names another card.
        texts = (row[name] for name in ("consequence", "charge_consequence", "plays_as"))
        if any(
            "«" in word
            for text in texts
            if "strength" in text.casefold()
            for word in words_of(text)
        ):
            yield row, "consequence", _in_effects(protection.read(loading.of_row(row)).effects)
    for sheet, read in ((equipment, read_equipment), (abilities, read_ability)):
        for row in pack[sheet]:
            yield row, "effect", _in_rules(row, read(wording(loading.of_row(row)), lingo))
    for row in pack[TECHNOLOGIES]:
        rest = besides_unlocks(wording(loading.of_row(row)), pack.names)
        yield row, "effect", _in_rules(row, read_standing(rest, lingo))
    for row in pack[TYPES]:
        yield (
            row,
            "benefit",
            _in_rules(row, read_standing(row["plays_as"] or row["benefit"], lingo)),
        )
        yield row, "effect", _in_rules(row, read_standing(row["effect"], lingo))


def check(act: Act, pack: CheckedPack, equipment: Sheet, abilities: Sheet) -> None:
    have = {
        A_PROTECTION: (
            PROTECTION_CARDS,
            cards.catalogue(act, PROTECTION).values_list("code", "name"),
        ),
        AN_ITEM: (equipment, cards.catalogue(act, EQUIPMENT).values_list("code", "name")),
        A_TYPE: (TYPES, FacilityType.objects.filter(game=act.game).values_list("code", "name")),
    }
    known: dict[str, dict[str, str]] = {}
    for what, (sheet, rows) in have.items():
        gone = {cells["code"] for cells in pack.removed[sheet]}
        names = {code: name for code, name in rows if code not in gone}
        names |= {row["code"]: row["name"] for row in pack[sheet]}
        known[what] = {name_key(name): name for name in names.values()}
    hints = MOST_HINTS
    for row, column, named in _named(pack, equipment, abilities):
        for what, title in (it for it in named if name_key(it[1]) not in known[it[0]]):
            hint = did_you_mean(title, known[what].values()) if (hints := hints - 1) > 0 else ""
            message = f"No {what} is called “{title}”.{hint}"
            pack.unresolved(row, "plays_as" if row["plays_as"] else column, title, message)
