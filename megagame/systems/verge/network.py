"""Reading the network, and adding to it."""

from collections.abc import Iterator
from typing import Any

from django.db.models import Q, QuerySet

from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import public
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.systems.verge import rules
from megagame.systems.verge.models import Element

MOST_ELEMENTS = 400


@public
def elements(scene: Scene) -> QuerySet[Element]:
    related = ("controller__purse", "source__controller__purse", "target__controller")
    return Element.objects.filter(game=scene.game).select_related(*related)


@public
def live(scene: Scene) -> QuerySet[Element]:
    return elements(scene).filter(destroyed=False)


@public
def nodes(scene: Scene) -> QuerySet[Element]:
    return live(scene).filter(source=None)


@public
def edges(scene: Scene) -> QuerySet[Element]:
    return live(scene).exclude(source=None)


def touching(node: Element) -> Q:
    return Q(source=node) | Q(target=node)


def character_of(scene: Scene, seat: Seat) -> Element | None:
    return nodes(scene).filter(controller=seat, character=True).first()


def check_room(scene: Scene, new_node: str = "", but: Element | None = None) -> None:
    if but is None and elements(scene).count() >= MOST_ELEMENTS:
        raise Refused(f"A network may have {MOST_ELEMENTS} nodes and edges.")
    others = (each for each in elements(scene).filter(source=None) if each != but)
    if new_node.casefold() in (each.name.casefold() for each in others):
        raise Refused(f"There is already a node called {new_node}.")


def free_code(others: QuerySet[Element] | QuerySet[Seat], code: str) -> str:
    """A cloned game starts with the codes that another table's log gave out."""
    while others.filter(code__iexact=code).exists():
        code += "+"
    return code


def add(act: Act, name: str, marks: str = rules.SURGE, **fields: Any) -> Element:
    if "source" in fields and fields["source"] == fields["target"]:
        raise Refused("An edge joins two different nodes.")
    check_room(act, "" if "source" in fields else name)
    code = free_code(elements(act), f"drawn {act.entry.number}{'e' if 'source' in fields else 'n'}")
    return Element.objects.create(
        game=act.game, code=code, order=act.entry.number, name=name, marks=marks, **fields
    )


def mark(element: Element, marks: str) -> str:
    element.change(marks=element.marks + marks)
    return f"“{element.name}{element.marks}”, power {element.power}"


def destroy(act: Act, node: Element) -> None:
    Element.objects.filter(Q(pk=node.pk) | Q(source=node)).update(destroyed=True)


def erase(element: Element) -> None:
    Element.objects.filter(touching(element)).delete()
    element.delete()


def faults(scene: Scene) -> Iterator[Fault]:
    characters = list(nodes(scene).filter(character=True))
    for node in characters:
        theirs = [each for each in characters if each.owner == node.owner]
        if node.owner.is_control or len(theirs) > 1:
            yield Fault(f"{node} would be a character without a player of its own.", *theirs)
