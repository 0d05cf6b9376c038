"""When each phase ends."""

from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from megagame.core.kit import calendar
from megagame.core.kit.scene import Scene
from megagame.systems.fan_council import terms
from megagame.systems.fan_council.models import Campaign

DAY = timedelta(days=1)


def time_zone(scene: Scene) -> ZoneInfo:
    found = Campaign.objects.filter(game=scene.game).values_list("time_zone", flat=True)
    return ZoneInfo(found.first() or "UTC")


def _next_month(day: date) -> date:
    return (day.replace(day=1) + 31 * DAY).replace(day=1)


def for_orders(scene: Scene) -> datetime:
    """The next such day of the month that leaves time to write them."""
    today, day = calendar.today(scene), scene.setting(terms.ORDERS_DAY)
    soonest = today + min(day, 2) * DAY
    month = soonest if soonest.day <= day else _next_month(soonest)
    return calendar.end_of(scene, month.replace(day=day))


def for_posting(scene: Scene) -> datetime:
    """It is counted from the orders' deadline, but an outage always leaves a day of it."""
    today, deadline = calendar.today(scene), calendar.deadline(scene)
    due = min(deadline.date(), today) if deadline else today
    return calendar.end_of(scene, max(due + scene.setting(terms.POSTING_DAYS) * DAY, today + DAY))


def for_resolving(scene: Scene) -> datetime:
    return calendar.end_of(scene, _next_month(calendar.today(scene) + DAY) - DAY)
