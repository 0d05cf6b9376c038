"""A conflict: who is in it, whose go it is, and what each side could do."""

from collections.abc import Iterator
from typing import NamedTuple

from megagame.core.kit import dice
from megagame.core.kit.errors import Refused
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.systems.verge import network, rules, table
from megagame.systems.verge.models import Conflict, Element, Side, Step

MOST_DICE = 100


class Helper(NamedTuple):
    """One way to activate a node."""

    node: Element
    edge: Element | None
    dice: int
    # It isn't friendly, so using it drains the edge.
    drains: bool = False
    attacks: bool = False


def worth(seat: Seat, node: Element) -> int:
    return node.value if seat.is_control else node.power


class Fight:
    def __init__(self, scene: Scene, conflict: Conflict) -> None:
        self.scene, self.conflict = scene, conflict
        self.sides = list(conflict.sides.select_related("seat__purse"))

    @classmethod
    def now(cls, scene: Scene) -> "Fight | None":
        conflict = Conflict.objects.filter(game=scene.game, turn=scene.clock.turn).first()
        return cls(scene, conflict) if conflict else None

    def side(self, seat_id: str | None) -> Side | None:
        return next((each for each in self.sides if each.seat_id == seat_id), None)

    @property
    def seats(self) -> list[Seat]:
        return [each.seat for each in self.sides]

    @property
    def activated(self) -> set[str]:
        return {pk for side in self.sides for pk in side.nodes}

    @property
    def ranked(self) -> list[Side]:
        return sorted(self.sides, key=lambda side: side.rank or 0)

    @property
    def narrator(self) -> Side:
        return max(self.ranked, key=lambda side: (side.frequency or 0, side.strength))

    def weaker_than(self, side: Side) -> list[Seat]:
        return [each.seat for each in self.ranked if each.strength < side.strength]

    def winner_choosing(self, seat: Seat) -> Side | None:
        choosing = (self.conflict.step, self.conflict.current_id) == (Step.EFFECTS, seat.pk)
        return self.side(seat.pk) if choosing else None

    def helpers(self, side: Side) -> list[Helper]:
        """The best first."""
        edges, taken, found = list(network.edges(self.scene)), self.activated, []
        theirs = taken - {*side.nodes} if side.seat.is_control else set()
        for node in network.nodes(self.scene).exclude(pk__in=taken):
            own = worth(side.seat, node)
            to_root = [edge for edge in edges if edge.joins(node.pk, side.nodes[0])]
            found += [
                Helper(node, edge, own + edge.power * edge.friendly, drains=not edge.friendly)
                for edge in to_root
            ]
            found += [
                Helper(node, edge, own + edge.power, attacks=True)
                for edge in edges
                if not edge.friendly and any(edge.joins(node.pk, pk) for pk in theirs)
            ]
            adjacent = any(edge.joins(node.pk, pk) for edge in edges for pk in side.nodes)
            if not to_root and (adjacent or node.controller_id == side.seat_id):
                found.append(Helper(node, None, own))
        return sorted(found, key=lambda each: (-each.dice, each.drains))

    def friends(self, side: Side) -> list[Element]:
        """The relationships that this side could burn."""
        if side.seat.is_control:
            return []
        edges = network.edges(self.scene).filter(target__destroyed=False)
        return [e for e in edges if e.friendly and side.nodes[0] in (e.source_id, e.target_id)]

    def enter(self, act: Act, seat: Seat, node: Element) -> Side:
        if self.conflict.step != Step.ACTIVATING:
            raise Refused("The dice have been rolled, so it is too late to join.")
        if self.side(seat.pk):
            raise Refused(f"{seat} is in this conflict already.")
        if node.pk in self.activated:
            raise Refused(f"{node} has been activated already.")
        first = self.sides[0].seat.order if self.sides else seat.order
        place = 999 if seat.is_control else (seat.order - first) % 999
        side = Side.objects.create(
            game=act.game,
            conflict=self.conflict,
            seat=seat,
            place=place,
            nodes=[node.pk],
            dice=min(worth(seat, node), MOST_DICE),
        )
        self.sides = sorted([*self.sides, side], key=lambda each: each.place)
        self.note(current=self.conflict.current or seat)
        return side

    def note(self, **changes: object) -> None:
        self.conflict.change(moves=self.conflict.moves + 1, **changes)

    def roll(self, side: Side, number: int) -> list[int]:
        side.change(rolls=side.rolls + 1)
        purpose = f"conflict/{self.conflict.turn}/{side.seat.code}/{side.rolls}"
        return dice.roll(self.scene.game, purpose, number, rules.SIDES)

    def begin(self, step: Step) -> None:
        for side in self.sides:
            side.correct(passed=False)
        self.note(step=step, current=None if step == Step.SIGNAL else self.sides[0].seat)

    def go_on_from(self, side: Side, passed: bool) -> None:
        """Whenever someone acts, those who had passed may answer."""
        for each in self.sides:
            each.correct(passed=passed and (each.passed or each == side))
        at = self.sides.index(side) + 1
        after = (each.seat for each in self.sides[at:] + self.sides[:at] if not each.passed)
        self.note(current=next(after, None))

    def close(self, act: Act) -> None:
        by_lot = dice.shuffled(self.scene.game, f"conflict/{self.conflict.turn}/ties", self.sides)
        ranked = sorted(by_lot, key=lambda side: (-side.strength, -(side.frequency or 0)))
        for rank, side in enumerate(ranked, 1):
            side.change(rank=rank)
        self.next_effect(act, after=0)

    def next_effect(self, act: Act, after: int) -> str:
        table.drop_asks(act, "the conflict has moved on")
        able = (s.seat for s in self.ranked if (s.rank or 0) > after and self.weaker_than(s))
        current = next(able, None)
        self.note(step=Step.EFFECTS if current else Step.OVER, current=current)
        if current:
            return ""
        ending = f"{self.narrator.seat} narrates how it all turns out."
        told = [*self.seats, table.game_master(act)]
        table.tell(act, told, f"The conflict is settled. {ending}", table.CONFLICT)
        return f" {ending}"


def faults(scene: Scene) -> Iterator[Fault]:
    fight, now = Fight.now(scene), table.spotlight(scene)
    if (now is None) != (scene.clock.phase == table.DRAWING.name):
        yield Fault("There would be a scene before play, or none in it.", now or scene.clock)
    if early := Conflict.objects.filter(game=scene.game, turn__gt=scene.clock.turn):
        yield Fault("There would be a conflict in a scene that hasn't begun.", *early)
    there = set(network.elements(scene).values_list("pk", flat=True))
    if fight and not fight.activated <= there:
        using = (side for side in fight.sides if not {*side.nodes} <= there)
        yield Fault("A node that has been activated would be gone.", *using)
