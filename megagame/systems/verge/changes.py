"""The ways to change the network: each one's price, whose permission it needs, and what it does."""

from collections.abc import Callable
from typing import Any, NamedTuple

from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count, listed
from megagame.systems.verge import network, rules, table
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Ask, Element, Step

Terms = dict[str, Any]


class Change(NamedTuple):
    # As it follows "wants to".
    text: str
    price: int
    # What it needs control of.
    needs: list[Element]
    make: Callable[[Act], str]
    # Forced on a loser, it is paid for to them.
    harms: bool = False


def _find(scene: Scene, pk: str) -> Element:
    if (element := network.live(scene).filter(pk=pk).first()) is None:
        raise Refused("That is no longer in the network.")
    return element


def _create(scene: Scene, terms: Terms) -> Change:
    old = _find(scene, terms["node"])
    network.check_room(scene, terms["name"])
    names = (old, terms["name"]) if terms["outward"] else (terms["name"], old)

    def make(act: Act) -> str:
        new = network.add(act, terms["name"], controller=table.game_master(act))
        source, target = (old, new) if terms["outward"] else (new, old)
        network.add(act, terms["edge"], source=source, target=target, hostile=terms["hostile"])
        return ""

    text = f"bring in {terms['name']}: {names[0]} {terms['edge']} {names[1]}"
    return Change(text, rules.CREATE_COST, [old], make)


def _link(scene: Scene, terms: Terms) -> Change:
    source, target = _find(scene, terms["source"]), _find(scene, terms["target"])
    if source == target:
        raise Refused("An edge joins two different nodes.")

    def make(act: Act) -> str:
        network.add(act, terms["name"], source=source, target=target, hostile=terms["hostile"])
        return ""

    text = f"draw an edge: {source} {terms['name']} {target}"
    return Change(text, rules.LINK_COST, [source, target], make)


def _marking(
    verb: str, mark: str, cost: Callable[[str, int], int]
) -> Callable[[Scene, Terms], Change]:
    def plan(scene: Scene, terms: Terms) -> Change:
        element, by = _find(scene, terms["element"]), terms["by"]
        return Change(
            f"{verb} {f'“{element}”' if element.is_edge else element} by {by}",
            cost(element.marks, by),
            [element],
            lambda act: f" It is now {network.mark(element, mark * by)}.",
            harms=mark == rules.DRAIN,
        )

    return plan


def _destroy(scene: Scene, terms: Terms) -> Change:
    node = _find(scene, terms["node"])
    edges = network.edges(scene).filter(network.touching(node))

    def make(act: Act) -> str:
        network.destroy(act, node)
        return ""

    price = rules.destroy_cost(node.marks, [each.marks for each in edges])
    return Change(f"destroy {node}", price, [node], make, harms=True)


KINDS = {
    "create": _create,
    "link": _link,
    "strengthen": _marking("strengthen", rules.SURGE, rules.strengthen_cost),
    "weaken": _marking("weaken", rules.DRAIN, rules.weaken_cost),
    "destroy": _destroy,
}


class Rights(NamedTuple):
    """Whose permission a change needs, and whom a conflict's winner may force it on instead."""

    ask: list[Seat]
    forced_on: Seat | None = None


def rights(scene: Scene, seat: Seat, needs: list[Element], out_of_turn: bool = False) -> Rights:
    owners, fight, now = [each.owner for each in needs], Fight.now(scene), table.spotlight(scene)
    loser = None
    if fight and (side := fight.winner_choosing(seat)):
        weaker = fight.weaker_than(side)
        if (loser := next((each for each in owners if each in weaker), None)) is None:
            raise Refused(f"Your effect must fall on something of {listed(weaker, 'or')}’s.")
        # Only one node is stolen.
        owners.remove(loser)
    elif out_of_turn:
        pass
    elif fight and fight.conflict.step != Step.OVER:
        raise Refused("The conflict must be settled first.")
    elif now and seat != now.focus and not seat.is_control:
        raise Refused(f"This is {now.focus}’s scene.")
    return Rights([each for each in dict.fromkeys(owners) if each != seat], loser)


def propose(act: Act, kind: str, price: int | None, **terms: Any) -> str:
    seat, change = act.player, KINDS[kind](act, terms)
    ask, loser = rights(act, seat, change.needs, act.waives_phase)
    if price not in (None, change.price):
        raise Refused(f"That now costs {change.price}.")
    if not ask:
        return _make(act, seat, change, loser)
    table.check_afford(act, seat, change.price)
    open_ask(act, kind, terms | {"price": change.price}, change.text, ask)
    return f"{seat} asks {listed(ask)} for leave to {change.text}."


def open_ask(act: Act, kind: str, terms: Terms, text: str, of: list[Seat]) -> None:
    if Ask.objects.filter(asker=act.player).exists():
        raise Refused("You are waiting for an answer already. Take that question back first.")
    Ask.objects.create(
        game=act.game,
        asker=act.player,
        kind=kind,
        terms=terms,
        text=text,
        waiting=[each.pk for each in of],
        order=act.entry.number,
    )


def granted(act: Act, ask: Ask) -> str:
    change = KINDS[ask.kind](act, ask.terms)
    if change.price != ask.terms["price"]:
        raise Refused(f"Its price has changed to {change.price}, so {ask.asker} must ask again.")
    return _make(act, ask.asker, change, rights(act, ask.asker, change.needs, True).forced_on)


def _make(act: Act, seat: Seat, change: Change, loser: Seat | None) -> str:
    payee = loser if change.harms else None
    table.pay(act, seat, change.price, f"To {change.text}", payee)
    paid = f"{count(change.price, 'token')}{f' to {payee}' if payee else ''}"
    said = f"{seat} pays {paid} to {change.text}.{change.make(act)}"
    if loser is None:
        return said
    table.tell(act, loser, said, table.page_of(change.needs[0]))
    return said + effect_taken(act, seat)


def effect_taken(act: Act, seat: Seat) -> str:
    fight = Fight.now(act)
    assert fight
    side = fight.side(seat.pk)
    assert side
    return fight.next_effect(act, after=side.rank or 0)
