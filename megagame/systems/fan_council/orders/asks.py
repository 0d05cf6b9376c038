"""What an order asks of its giver. Each reads what was typed, and says how a page is to ask."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from megagame.systems.fan_council.models import Element, Faction, Unit
from megagame.systems.fan_council.orders.books import Books, Illegal, need
from megagame.systems.fan_council.play import forces, land
from megagame.systems.fan_council.rules import hexes
from megagame.systems.fan_council.rules.numbers import plain

Typed = str | list[str]
# By key: its label, and what the order is given.
Options = Mapping[str, tuple[str, object]]
MOST_STOPS, MOST_OF_A_FORMATION = 40, 99


@dataclass(frozen=True)
class Ask:
    label: str
    widget: str
    # Given what was typed: the thing, and how it is said.
    read: Callable[[Books, Any], tuple[object, str]]
    options: Callable[[Books], Options] | None = None
    # What a blank stands for, if it may be left blank.
    blank: str = ""
    # The choices of `option` that it goes with, if not all.
    only: tuple[str, ...] = ()

    def only_for(self, *options: str) -> "Ask":
        return replace(self, only=options)


def menu(label: str, options: Callable[[Books], Options], blank: str = "") -> Ask:
    def read(books: Books, key: str) -> tuple[object, str]:
        said, thing = need(options(books).get(key), f"{label}: that isn't one of your choices.")
        return thing, said

    return Ask(label, "menu", read, options, blank)


def some(label: str, options: Callable[[Books], Options], blank: str = "") -> Ask:
    def read(books: Books, keys: list[str]) -> tuple[object, str]:
        known = options(books)
        found = [
            need(known.get(it), f"{label}: that isn't one of your choices.")
            for it in dict.fromkeys(keys)
        ]
        return [thing for _, thing in found], ", ".join(said for said, _ in found)

    return Ask(label, "ticks", read, options, blank)


def one_of(label: str, labels: Mapping[str, str], blank: str = "") -> Ask:
    options = {key: (said, key) for key, said in labels.items()}
    return menu(label, lambda books: options, blank)


def listing(books: Books, wanted: Callable[[Unit], object]) -> Options:
    own = sorted(
        filter(wanted, books.world.units_of(books.faction)), key=lambda it: (it.at, it.name)
    )
    return {it.code: (f"{it.at} {it}, {plain(forces.fp(books.world, it))} FP", it) for it in own}


def _own_unit(books: Books, code: str, wanted: Callable[[Unit], object]) -> Unit:
    found = books.world.units.get(code)
    is_own = found and found.faction_id == books.faction.pk and wanted(found)
    return need(found if is_own else None, "That isn't one of your units that can do this.")


def is_ready(unit: Unit) -> bool:
    return unit.state == Unit.State.READY


def unit(label: str = "Unit", wanted: Callable[[Unit], object] = is_ready, blank: str = "") -> Ask:
    def read(books: Books, code: str) -> tuple[object, str]:
        return (found := _own_unit(books, code, wanted)), found.name

    return Ask(label, "menu", read, lambda books: listing(books, wanted), blank)


def force(wanted: Callable[[Unit], object] = is_ready) -> Ask:
    def read(books: Books, codes: list[str]) -> tuple[object, str]:
        found = [_own_unit(books, code, wanted) for code in dict.fromkeys(codes)]
        need(len({it.at for it in found}) == 1, "Units that go together must start in one hex.")
        return found, ", ".join(map(str, found))

    return Ask("Units", "ticks", read, lambda books: listing(books, wanted))


def faction(
    label: str = "Faction", wanted: Callable[[Faction], object] = bool, blank: str = ""
) -> Ask:
    def options(books: Books) -> Options:
        others = (it for it in books.world.factions.values() if it != books.faction and wanted(it))
        return {it.team.code: (it.name, it) for it in others}

    return menu(label, options, blank)


def element(label: str, wanted: Callable[[Books, Element], object]) -> Ask:
    def options(books: Books) -> Options:
        owned = books.world.elements.having("owner_id", books.faction.pk)
        return {f"{it.at}/{it.order}": (str(it), it) for it in owned if wanted(books, it)}

    return menu(label, options)


def character(label: str = "Character") -> Ask:
    def options(books: Books) -> Options:
        own = books.world.characters.having("faction_id", books.faction.pk)
        return {it.code: (it.name, it) for it in own if not (it.dead or it.captor_id)}

    return menu(label, options)


def _code(books: Books, typed: str) -> str:
    code = hexes.code_of(typed)
    return need(code if code in books.world.owners else None, f"There is no hex “{typed[:12]}”.")


def place(label: str = "Hex", blank: str = "") -> Ask:
    def read(books: Books, typed: str) -> tuple[object, str]:
        return (found := books.world.hex(_code(books, typed))), str(found)

    return Ask(label, "hex", read, blank=blank)


def site(label: str, *kinds: str) -> Ask:
    """A hex in which the faction has one of these, working."""

    def options(books: Books) -> Options:
        codes = (it.at for it in land.working(books.world, books.faction, *kinds))
        return {it.code: (str(it), it) for it in books.world.hexes.having("code", *codes)}

    return menu(label, options)


def path(label: str = "Path", blank: str = "") -> Ask:
    def read(books: Books, typed: str) -> tuple[object, str]:
        stops = re.findall(r"[^\s,;>→]+", typed)
        need(0 < len(stops) <= MOST_STOPS, f"A path has from 1 to {MOST_STOPS} hexes.")
        return (codes := [_code(books, it) for it in stops]), f"to {codes[-1]}"

    return Ask(label, "path", read, blank=blank)


def amount(label: str, blank: str = "", places: int = 2) -> Ask:
    def read(books: Books, typed: str) -> tuple[object, str]:
        pattern = rf"\d{{1,6}}(\.\d{{1,{places}}})?" if places else r"\d{1,3}"
        number = Decimal(typed) if re.fullmatch(pattern, typed, re.ASCII) else None
        kind = f"number above 0, to {places} decimal places" if places else "whole number above 0"
        if number == 0 and blank == "None":
            return None, f"{label} 0"
        number = need(number, f"{label}: that isn't a {kind}.")
        return number if places else int(number), f"{label} {plain(number)}"

    return Ask(label, "number" if places else "whole", read, blank=blank)


def line(label: str, blank: str = "") -> Ask:
    return Ask(label, "line", lambda books, typed: (typed, typed), blank=blank)


def prose(label: str, blank: str = "") -> Ask:
    return Ask(label, "prose", lambda books, typed: (typed, f"“{typed[:60]}”"), blank=blank)


def flag(label: str) -> Ask:
    return Ask(label, "flag", lambda books, typed: (True, label), blank="No")


def bonus() -> Ask:
    def options(books: Books) -> Options:
        prices = books.tables.charts["bonus_price"]
        return {str(n): (f"+{n}, for {it} times the cost", n) for n, it in prices.items() if n}

    return menu("Bonus", options, blank="None")


def formations(label: str = "Formations") -> Ask:
    def options(books: Books) -> Options:
        known = books.tables.formations.items()
        return {code: (f"{it.name}, {plain(it.fp)} FP", it) for code, it in known}

    def read(books: Books, typed: list[str]) -> tuple[object, str]:
        parts: dict[str, int] = {}
        for each in typed:
            code, _, n = each.rpartition("=") if "=" in each else (each, "", "1")
            if code.upper() not in books.tables.formations or not re.fullmatch("[0-9]{1,2}", n):
                raise Illegal(f"“{each[:60]}” isn't a formation, with a count up to 99.")
            parts[code.upper()] = parts.get(code.upper(), 0) + int(n)
        parts = need({code: n for code, n in parts.items() if n}, "Choose some formations.")
        need(max(parts.values()) <= MOST_OF_A_FORMATION, "A unit has up to 99 of a formation.")
        return parts, str(books.tables.makeup(parts))

    return Ask(label, "formations", read, options)
