"""Drawing the network at no cost: the whole table before play, and the GM at any time."""

from typing import Any

from megagame.core.kit import sheets as kit_sheets
from megagame.core.kit.audiences import CONTROL_ONLY
from megagame.core.kit.command import during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Text
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act
from megagame.parts.roster import seating
from megagame.parts.roster.seating import check_name_is_free
from megagame.systems.verge import network, rules, sheets, table
from megagame.systems.verge.conflicts import Fight
from megagame.systems.verge.models import Element
from megagame.systems.verge.table import move

freely = during(table.DRAWING.name)


class Marks(Text):
    def __init__(self, default: str | None) -> None:
        super().__init__(rules.MOST_MARKS, optional=True)
        self.default = default

    def to_internal_value(self, data: Any) -> str:
        try:
            return rules.tidy(super().to_internal_value(data))
        except ValueError as fault:
            raise Refused(str(fault)) from None


@move("draw_node", when=[freely], name=Text(80), marks=Marks(rules.SURGE))
def draw_node(act: Act, name: str, marks: str) -> str:
    """Add a node, under the GM's control."""
    network.add(act, name, marks, controller=table.game_master(act))
    return f"{act.player} draws {name}{marks}"


@move(
    "draw_edge",
    when=[freely],
    source=Pick(network.nodes),
    name=Text(80),
    target=Pick(network.nodes),
    marks=Marks(rules.SURGE),
    hostile=Flag(default=False),
)
def draw_edge(act: Act, name: str, marks: str, **edge: Any) -> str:
    """Add an edge, which reads: source, name, target."""
    drawn = network.add(act, name, marks, **edge)
    touched = table.players_behind(edge["source"], edge["target"])
    return table.tell(act, touched, f"{act.player} draws an edge: {drawn}.", table.page_of(drawn))


@move(
    "redraw",
    when=[freely],
    element=Pick(network.elements),
    name=Text(80),
    marks=Marks(""),
    controller=Pick(table.seats, optional=True),
    hostile=Flag(default=False),
    destroyed=Flag(default=False),
)
def redraw(act: Act, element: Element, controller: Seat | None, hostile: bool, **now: Any) -> str:
    """Say all that a node or edge now is. With no controller named, a node keeps its own."""
    before = table.players_behind(element)
    if element.is_edge:
        element.correct(hostile=hostile, **now)
        said = f"{act.player} redraws “{element}” as {element.name}{element.marks}"
        return table.tell(act, before, said, table.page_of(element))
    network.check_room(act, now["name"], but=element)
    controller = controller or element.owner
    if now["destroyed"] != element.destroyed:
        Element.objects.filter(source=element).update(destroyed=now["destroyed"])
    still_theirs = controller == element.owner and network.character_of(act, controller) in (
        None,
        element,
    )
    was = element.name
    element.correct(controller=controller, character=element.character and still_theirs, **now)
    said = f"{act.player} redraws {was} as {element.name}{element.marks}, under {controller}."
    said += " It is destroyed." * element.destroyed
    return table.tell(act, [*before, *table.players_behind(element)], said, table.page_of(element))


@move("erase", when=[freely], element=Pick(network.elements))
def erase(act: Act, element: Element) -> str:
    """Rub out an edge, or a node with its edges, as if it had never been."""
    if (fight := Fight.now(act)) and element.pk in fight.activated:
        raise Refused(f"{element} has been activated in this scene.")
    going = [element, *network.elements(act).filter(network.touching(element))]
    said = table.tell(act, table.players_behind(*going), f"{act.player} rubs out {element}.")
    network.erase(element)
    return said


@move("clear", who=CONTROL_ONLY, when=[table.not_begun])
def clear(act: Act) -> str:
    """Rub out the whole network, before play, to draw one of your own."""
    losers = table.players_behind(*network.nodes(act))
    Element.objects.filter(game=act.game).delete()
    kit_sheets.forget(act, sheets.NODES, sheets.EDGES)
    return table.tell(act, losers, f"{act.player} rubs out the whole network.", table.SCENE)


@move("take", when=[freely], node=Pick(network.nodes), player=Pick(table.seats, optional=True))
def take(act: Act, node: Element, player: Seat | None) -> str:
    """Make a node your character. The GM names the player."""
    seat = player if act.overrules else act.player
    if seat is None or seat.is_control:
        raise Refused("Name the player whose character it is.")
    if node.character and node.owner != seat and not act.overrules:
        raise Refused(f"{node} is {node.owner}’s character.")
    if old := network.character_of(act, seat):
        old.change(character=False, controller=table.game_master(act))
    told = [seat, *table.players_behind(node)]
    node.change(character=True, controller=seat)
    return table.tell(act, told, f"{seat} plays {node}.", table.page_of(node))


@move("add_player", who=CONTROL_ONLY, name=Text(80))
def add_player(act: Act, name: str) -> str:
    """Add a seat at the table. It gets turns once it has a character."""
    check_name_is_free(act, name)
    seating.check_room(act)
    code = network.free_code(table.seats(act), f"added {act.entry.number}")
    seating.sit_down(act, code, name, table.PLAYER)
    return f"{name} joins the table."


@move("rename", who=CONTROL_ONLY, player=Pick(table.seats), name=Text(80))
def rename(act: Act, player: Seat, name: str) -> str:
    """Call a seat by the name of whoever is in it."""
    check_name_is_free(act, name)
    said = table.tell(act, player, f"{player} is now {name}.")
    seating.rename(player, name)
    return said
