"""One side of an offer: what it says, and finding and moving it."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple, TypedDict

from megagame.core.kit import ledger
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import listed
from megagame.core.models import GameRow, Seat
from megagame.parts.roster.purses import purse_with, to_spend
from megagame.parts.trades.terms import Terms


class Bundle(TypedDict):
    # By tracker.
    amounts: dict[str, int]
    # Given: the things' own ids. Wanted: ids from the catalogue.
    things: list[str]
    names: list[str]
    # The things wanted must meet the game's condition.
    strong: bool


def in_words(scene: Scene, bundle: Bundle) -> str:
    amounts = (
        scene.system.tracker(name).counted(n) for name, n in sorted(bundle["amounts"].items())
    )
    condition = f" ({Terms.of(scene).condition.lower()})" if bundle["strong"] else ""
    return (listed([*amounts, *bundle["names"]]) or "nothing") + condition


class Alternatives(NamedTuple):
    """Something asked for, which its seller could meet in more than one way."""

    name: str
    number: int
    options: list[GameRow]


def choices(scene: Scene, seat: Seat, wants: Bundle) -> list[Alternatives]:
    goods, found = Terms.of(scene).goods, []
    held, names = goods.held_by(seat), dict(zip(wants["things"], wants["names"], strict=True))
    for pk, number in Counter(wants["things"]).items():
        options = list(goods.matching(held, pk, wants["strong"]))
        different = {(goods.name_of(each), goods.says(each)) for each in options}
        if len(options) > number and len(different) > 1:
            found.append(Alternatives(names[pk], number, options))
    return found


def gather(
    scene: Scene, seat: Seat, bundle: Bundle, exact: bool, kept: Collection[GameRow] = ()
) -> tuple[list[GameRow], list[str]]:
    """What this seat would hand over, and the names of what it lacks."""
    goods = Terms.of(scene).goods
    held = [each for each in goods.held_by(seat) if each not in kept]
    found, lacking = [], []
    for pk, name in zip(bundle["things"], bundle["names"], strict=True):
        options = (
            (each for each in held if each.pk == pk)
            if exact
            else goods.matching(held, pk, bundle["strong"])
        )
        if thing := next(options, None):
            held.remove(thing)
            found.append(thing)
        else:
            lacking.append(name)
    have = to_spend(scene, seat)
    short = sorted(name for name, n in bundle["amounts"].items() if n > have.get(name, 0))
    return found, [*(f"enough {scene.system.tracker(name).label}" for name in short), *lacking]


def hand_over(
    act: Act, amounts: Mapping[str, int], things: list[GameRow], giver: Seat, taker: Seat
) -> None:
    for name, amount in amounts.items():
        tracker = act.system.tracker(name)
        payer, payee = purse_with(giver, tracker), purse_with(taker, tracker)
        ledger.transfer(act, tracker, amount, payer, payee, f"{giver}’s trade with {taker}")
    for thing in things:
        Terms.of(act).goods.give(act, thing, giver, taker)
