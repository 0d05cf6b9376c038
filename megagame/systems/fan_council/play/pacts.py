"""What factions have agreed, as the rules need to know it."""

from collections.abc import Iterator

from django.db.models import Q

from megagame.systems.fan_council.models import Character, Faction, Pact, Unit
from megagame.systems.fan_council.play.world import World

TRADE, PAYMENT, CONTRACT, ALLIANCE = "trade", "payment", "contract", "alliance"
GUEST, BERTH, SERVICE, PEERING = "guest", "berth", "service", "peering"
# A challenge waits for its answer as an offer does.
DUEL = "duel"


def agreed(world: World, kind: str, **fields: object) -> Iterator[Pact]:
    for pact in world.pacts.having("kind", kind):
        if pact.state == Pact.State.AGREED and all(
            getattr(pact, name) == value for name, value in fields.items()
        ):
            yield pact


def between(world: World, kind: str, one: str | None, other: str | None) -> Pact | None:
    return next(
        (it for it in agreed(world, kind) if {it.maker_id, it.other_id} == {one, other}), None
    )


def are_friends(world: World, one: str | None, other: str | None) -> bool:
    """A mercenary command is its employer's ally."""
    return one == other or any(between(world, it, one, other) for it in (ALLIANCE, CONTRACT))


def employer_of(world: World, command: Faction) -> Faction | None:
    contracts = agreed(world, CONTRACT, other_id=command.pk)
    return next((world.factions[it.maker_id] for it in contracts), None)


def may_build_in(world: World, faction: Faction, code: str) -> bool:
    """A mercenary command has no hexes, so it may also use those that are nobody's."""
    if (owner := world.owners[code]) is None:
        return faction.is_mercenary
    leave = agreed(world, GUEST, maker_id=owner, other_id=faction.pk)
    return owner == faction.pk or any(it.terms["hex"] == code for it in leave)


def in_the_power_of(world: World, faction: Faction) -> list[Character]:
    """Its prisoners, and strangers in its uncontested hexes who aren't with a hidden unit."""
    held = {it.code for it in world.hexes.having("owner_id", faction.pk) if not it.contested}
    near = Character.objects.filter(
        Q(captor=faction) | Q(captor=None, at__in=held), game=world.game, dead=False
    )
    strangers = list(near.exclude(faction=faction).order_by("code"))
    carriers = Unit.objects.filter(game=world.game, code__in=[it.rides for it in strangers])
    hidden = {
        it.code
        for it in carriers
        if it.is_team or it.clandestine or it.state == Unit.State.GUERRILLA
    }
    return [it for it in strangers if it.rides not in hidden]
