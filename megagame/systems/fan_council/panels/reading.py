"""What several panels read."""

from megagame.core.kit import calendar
from megagame.core.kit.models import Balance
from megagame.core.kit.panel import Data, Look, shared
from megagame.systems.fan_council.models import (
    Campaign,
    Character,
    Chart,
    Element,
    Faction,
    Hex,
    Month,
    Pact,
    Project,
    Report,
    Unit,
)
from megagame.systems.fan_council.month import charts


@shared
def factions(look: Look) -> dict[str, Faction]:
    """By id. Only their teams and ids are watched."""
    found = Faction.objects.filter(game=look.game).select_related("team").order_by("team__order")
    return {it.pk: it for it in found}


def own(look: Look) -> Faction | None:
    return next((it for it in factions(look).values() if it.team_id == look.viewer.team_id), None)


def asked_about(look: Look) -> Faction | None:
    """A GM may ask about any faction, and a player only about theirs."""
    return (
        factions(look).get(look.query.get("faction", "")) if look.viewer.is_control else own(look)
    )


def badge(faction: Faction) -> Data:
    return {"id": faction.pk, "name": faction.name, "colour": faction.team.colour}


def follow(look: Look, faction: Faction) -> None:
    """All that a plan or a record sheet depends on."""
    look.watch(Campaign, Hex, Element)
    look.follow(Balance, faction.purse_id)
    for model in (Faction, Unit, Character, Project, Pact):
        look.follow(model, faction.pk)


@shared
def month(look: Look) -> Month | None:
    look.watch(Month)
    return Month.objects.filter(game=look.game, turn=look.clock.turn).first()


@shared
def deadline(look: Look) -> str:
    look.watch(Campaign)
    moment = calendar.deadline(look.scene)
    return calendar.said(moment) if moment and look.clock.running else ""


@shared
def chart(look: Look) -> Chart | None:
    look.watch(Chart)
    return Chart.objects.filter(game=look.game).order_by("-turn").first()


@shared
def held_chart(look: Look) -> Chart | None:
    """From the processing until the first reports are out, the map stays as the turn opened."""
    look.watch(Report)
    this_turns = Report.objects.filter(game=look.game, month__turn=look.clock.turn)
    return chart(look) if set(this_turns.values_list("released", flat=True)) == {False} else None


@shared
def public_map(look: Look) -> dict[str, charts.Drawn]:
    look.watch(Hex, Element, Faction)
    return kept.hexes if (kept := held_chart(look)) else charts.public_map(look.scene)
