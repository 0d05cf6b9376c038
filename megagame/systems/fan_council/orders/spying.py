"""What every intelligence operation shares: its price, its roll, and what the enemy notices."""

from collections.abc import Iterable
from typing import NamedTuple, TypeVar

from megagame.systems.fan_council.models import Character, Faction, Unit
from megagame.systems.fan_council.orders.books import Books, Cost
from megagame.systems.fan_council.play import networks
from megagame.systems.fan_council.play.world import World

Named = TypeVar("Named", Unit, Character)
NOTHING = "No intelligence was gathered."


class Roll(NamedTuple):
    # For a false report, this is a roll that would have given a true one.
    total: int
    is_false: bool = False


def price(books: Books, name: str, bonus: int | None, target: object = "") -> Cost:
    once = books.claim(f"{name} {target}".casefold(), "That may be tried on a target once a turn.")
    cost = books.tables[f"{name}_cost"] * books.tables.number("bonus_price", bonus or 0)
    return Cost(cost, claims=[once])


def named(things: Iterable[Named], name: str | None) -> Named | None:
    return next((it for it in things if it.name.casefold() == (name or "").casefold()), None)


def vigil(world: World, faction: Faction) -> dict[str, object]:
    return dict(faction.vigil) if faction.vigil.get("turn") == world.turn else {"turn": world.turn}


def guards(
    world: World, faction: Faction | None, order: str, code: str, of: str = ""
) -> Unit | None:
    """The team that is protecting this, if one is."""
    here = (it for it in world.units.having("at", code) if faction and it.faction_id == faction.pk)
    on_duty = (it for it in here if it.did(world.turn).get("special") == order)
    return next((it for it in on_duty if it.did(world.turn).get("of", "") == of), None)


def protection(world: World, guard: Unit | None) -> int:
    return world.tables.whole("protection_penalty") + guard.did(world.turn)["bonus"] if guard else 0


def _turned(books: Books, target: Faction | None) -> int:
    """The roll that a turned agent forces on this operation, or 0."""
    seen = vigil(books.world, target) if target else {}
    match seen.get(key := f"turned {books.faction.team.code}"):
        case [int(left), int(face)] if left and target:
            target.vigil = seen | {key: [left - 1, face]}
            return face
    return 0


def roll(
    books: Books,
    what: str,
    bonus: int | None,
    target: Faction | None,
    code: str | None = None,
    penalty: int = 0,
    can_be_turned: bool = True,
) -> Roll:
    world, faction, tables = books.world, books.faction, books.tables
    natural = books.dice.roll()
    natural = (can_be_turned and _turned(books, target)) or natural
    counter = vigil(world, target).get("counter") if target else None
    penalty += networks.spying_penalty(world, faction, target, code)
    penalty += counter if isinstance(counter, int) else 0
    penalty += faction.is_mercenary * tables.whole("mercenary_spy_penalty")
    modifier, enough = (bonus or 0) - penalty, tables.whole("intelligence_target")
    verdict = {2: " Compromised.", 3: " Its report is FALSE.", 4: " Its report is FALSE."}
    world.note(faction, f"{what}: {natural} {modifier:+}.{verdict.get(natural, '')}")
    if natural == 2:
        asked = f"{what} was compromised. Say what {target or 'its target'} learns."
        world.refer(faction, "A compromised operation", asked, other=target)
        return Roll(0)
    if natural <= 4:
        # Only as much detail as a true report with these modifiers would have had.
        rolls = (books.dice.roll() for _ in range(50))
        good = (it + modifier for it in rolls if it > 4 and it + modifier >= enough)
        return Roll(total := next(good, 0), is_false=bool(total))
    if target and natural + modifier < enough:
        _leave_clues(books, what, target, is_watchful=counter is not None)
    return Roll(natural + modifier)


def _leave_clues(books: Books, what: str, target: Faction, is_watchful: bool) -> None:
    if books.dice.roll() >= books.tables["watchful_target" if is_watchful else "passive_target"]:
        who = books.faction if is_watchful else "Somebody"
        books.world.tell(target, f"Passive intelligence: {who} tried this, and failed. {what}.")
