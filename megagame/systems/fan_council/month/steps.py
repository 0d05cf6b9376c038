"""What happens as each phase opens and closes."""

from django.db.models import Q

from megagame.core.kit import calendar, notices
from megagame.core.kit.audiences import CONTROL, roles
from megagame.core.kit.models import Seat
from megagame.core.kit.scene import Act, Scene
from megagame.systems.fan_council.models import Chart, Month, Order, Project, Unit
from megagame.systems.fan_council.month import charts, processing, reports
from megagame.systems.fan_council.operations import closing, story
from megagame.systems.fan_council.orders import production
from megagame.systems.fan_council.orders.catalogue import ORDERS
from megagame.systems.fan_council.play import income, networks, teams, works
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules.formations import TEAM


def month_of(scene: Scene) -> Month | None:
    return Month.objects.filter(game=scene.game, turn=scene.clock.turn).first()


def open_month(act: Act) -> None:
    """Pay each faction's income, refill its pools and keep the map."""
    month = Month.objects.create(game=act.game, turn=act.clock.turn)
    world = World(act)
    world.read_everything()
    income.pay(world)
    _draft_standing_orders(world, month)
    world.write(act)
    Chart.objects.create(game=act.game, turn=month.turn, hexes=charts.public_map(act))
    deadline = calendar.deadline(act)
    assert deadline
    told = f"Turn {month.turn} has begun. Orders are due by {calendar.said(deadline)}."
    notices.mail(act, Seat.objects.filter(game=act.game).exclude(role=CONTROL), told)


def _draft_standing_orders(world: World, month: Month) -> None:
    standing = [name for name, kind in ORDERS.items() if kind.standing]
    last = Order.objects.filter(game=world.game, month__turn=month.turn - 1, submitted=True)
    again = [(it.faction_id, it.kind, it.terms) for it in last.filter(kind__in=standing)]
    unfinished: list[Project] = [it for it in world.projects.all() if it.owed]
    resumed = [(it.faction_id, production.resume.name, {"project": it.code}) for it in unfinished]
    places: dict[str, int] = {}
    for faction, kind, terms in (*resumed, *again):
        place = places[faction] = places.get(faction, 0) + 1
        order = Order(
            game=world.game, month=month, faction_id=faction, kind=kind, terms=terms, place=place
        )
        world.batch.add(order)


def call_for_processing(act: Act) -> None:
    """Have the orders processed."""
    Month.objects.filter(game=act.game, turn=act.clock.turn).update(
        stage=Month.Stage.DUE, held=False
    )


def has_work(scene: Scene, month: Month) -> bool:
    is_done = month.stage == Month.Stage.PROCESSED
    return month.stage == Month.Stage.DUE or (is_done and bool(processing.waiting(scene, month)))


def process(act: Act) -> World:
    world: World = act.worked or processing.process(act)
    world.write(act)
    said = "Orders have been processed. Review the reports, and release them."
    notices.notify(act, roles(CONTROL), said, "board/panel-processing")
    notices.mail(act, Seat.objects.filter(game=act.game, role=CONTROL), said)
    return world


def catch_up(act: Act) -> None:
    """Process any orders that are still waiting."""
    while (month := month_of(act)) and has_work(act, month):
        process(act)


def close_month(act: Act) -> None:
    """Close the turn's operations, finish what is being built, and count everything down."""
    world = World(act, rolling=f"closing {act.clock.turn}")
    if unresolved := closing.close_all(world):
        said = f"Unresolved as turn {world.turn} closed: {'; '.join(unresolved)}."
        notices.notify(act, roles(CONTROL), said, "war")
    world.heading = "Works"
    for project in world.projects.all():
        if project.ready <= world.turn and not project.owed:
            works.finish(world, project)
    world.heading = "Forces"
    for unit in world.units.including(Q(shaken=True) | Q(arm=TEAM) | ~Q(state="")):
        _rest(world, unit)
    for character in world.characters.all():
        character.was_at = character.at
    world.heading = "Communications"
    networks.count_down(world)
    reports.draw_up(world, f"The end of turn {world.turn}")
    story.write(act, world)
    # With any that the GMs have kept back: the next orders can't be written without them.
    reports.release(act)


def _rest(world: World, unit: Unit) -> None:
    unit.shaken = False
    if unit.is_team:
        teams.mend(world, unit)
    if unit.state == Unit.State.IN_TRANSIT and unit.out_until <= world.turn:
        unit.state = Unit.State.READY
        world.tell(world.factions[unit.faction_id], f"{unit} has reached {unit.at}.")


def shut_the_window(act: Act) -> None:
    """Call off the operations that nobody has opened."""
    world = World(act)
    closing.lapse(world)
    world.write(act)
