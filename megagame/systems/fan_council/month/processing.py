"""Carrying out submitted orders, all factions together. Nothing here writes."""

from collections import defaultdict
from itertools import groupby

from megagame.core.kit.scene import Scene
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Faction, Month, Order, Submission
from megagame.systems.fan_council.month import reports
from megagame.systems.fan_council.month.planning import in_sequence
from megagame.systems.fan_council.orders import kinds, science, settling
from megagame.systems.fan_council.orders.books import Books
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.play.world import World

Timing = Submission.Timing


def waiting(scene: Scene, month: Month) -> list[Submission]:
    """Those whose moment has come. Late ones wait for the end of the posting window."""
    unprocessed = Submission.objects.filter(month=month, processed=False)
    if month.stage != Month.Stage.PROCESSED:
        return list(unprocessed.filter(timing=Timing.ON_TIME))
    return list(unprocessed) if scene.clock.phase == terms.RESOLVING else []


def process(scene: Scene) -> World:
    world = World(scene)
    world.read_everything()
    is_main = world.month.stage != Month.Stage.PROCESSED
    submissions = {it.faction_id: it for it in world.batch.read(waiting(scene, world.month))}
    world.orders = defaultdict(list)
    for order in Order.objects.filter(month=world.month, submitted=True):
        if order.faction_id in submissions:
            world.orders[order.faction_id].append(order)
    # Where two factions want the same thing, the lot decides, and never who submitted first.
    by_lot = world.dice("lot").shuffled(list(world.factions.values()))
    if is_main:
        _settle(world, by_lot, submissions)
    _carry_out(world, [it for it in by_lot if it.pk in submissions], submissions)
    if is_main:
        _roll_for_all(world)
    for each in submissions.values():
        each.processed = True
    world.month.stage = Month.Stage.PROCESSED
    reports.draw_up(world, f"Turn {world.turn}" + ("" if is_main else ", late orders"))
    world.batch.settle()
    return world


def _settle(world: World, factions: list[Faction], submissions: dict[str, Submission]) -> None:
    world.heading = "Income"
    for faction in factions:
        for why, amount in faction.working:
            world.tell(faction, f"{why} = {amount} RP.")
    world.heading = "Orders"
    for faction in factions:
        if faction.pk not in submissions:
            world.tell(
                faction, "No orders came by the deadline. Your units defend where they stand."
            )
    settling.trade(world)
    for faction in factions:
        withholds = any(it.kind == science.withhold.name for it in world.orders[faction.pk])
        settling.upkeep(world, faction, withholds)


def _carry_out(world: World, factions: list[Faction], submissions: dict[str, Submission]) -> None:
    staged: dict[kinds.Stage, list[tuple[Books, int, Order]]] = defaultdict(list)
    for faction in factions:
        books = Books(world, faction)
        books.may_fight = submissions[faction.pk].timing != Timing.TOO_LATE
        for _, alike in groupby(
            in_sequence(world.orders[faction.pk]), lambda it: ORDERS[it.kind].stage
        ):
            for place, order in enumerate(alike):
                staged[ORDERS[order.kind].stage].append((books, place, order))
    for stage in sorted(staged):
        for books, place, order in staged[stage]:
            kinds.take(books, ORDERS[order.kind], order.terms, place)


def _roll_for_all(world: World) -> None:
    world.heading = science.order.name
    for faction in (it for it in world.factions.values() if not it.is_mercenary):
        if science.is_research_free(world):
            science.roll_research(world, faction)
        roll = world.dice(f"{faction.team.code}/event").roll()
        if (event := world.tables.result("random_events", roll)).lower() not in ("", "nothing"):
            world.tell(faction, event)
            world.refer(faction, "A random event", f"It rolled {roll}. Make this so: {event}")
