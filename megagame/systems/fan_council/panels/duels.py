"""Challenges, and the characters in a faction’s power."""

from django.db.models import Q

from megagame.core.kit.audiences import Per
from megagame.core.kit.panel import Data, Look, panel
from megagame.systems.fan_council.commands.characters import FATES
from megagame.systems.fan_council.models import Character, Hex, Pact, Unit
from megagame.systems.fan_council.panels import reading
from megagame.systems.fan_council.play import pacts
from megagame.systems.fan_council.play.world import World
from megagame.systems.fan_council.rules import duels
from megagame.systems.fan_council.terms import PLAYERS


@panel("fan_council/duels", PLAYERS, Per.TEAM)
def own_duels(look: Look) -> Data:
    if (faction := reading.own(look)) is None:
        return {}
    look.watch(Character, Hex, Unit)
    look.follow(Pact, faction.pk)
    world, known = World(look.scene, faction.pk), reading.factions(look)
    waiting = (
        it for it in world.pacts.having("kind", pacts.DUEL) if it.state == Pact.State.OFFERED
    )
    fought = Pact.objects.filter(Q(maker=faction) | Q(other=faction), kind=pacts.DUEL)
    data: Data = {
        "results": [
            {"text": it["result"], "thread": it["thread"]}
            for it in fought.order_by("code").values_list("terms", flat=True)
            if it.get("turn") == look.clock.turn
        ],
        "fates": [{"id": it, "name": it.capitalize()} for it in FATES],
        "characters": [
            {"id": it.pk, "name": f"{it}, at {it.at}"}
            for it in world.characters.all()
            if not it.dead
        ],
        "strangers": [
            {
                "id": it.pk,
                "name": f"{it} of {known[it.faction_id]}, at {it.at}"
                + ", a prisoner" * bool(it.captor_id),
            }
            for it in pacts.in_the_power_of(world, faction)
        ],
        "factions": [reading.badge(it) for it in known.values() if it != faction],
        "weapons": [{"id": it, "name": it.capitalize()} for it in duels.WEAPONS],
        "challenges": [
            {
                "id": it.pk,
                "text": it.text,
                "ours": it.maker_id == faction.pk,
                "cornered": bool(it.terms["opponent"]),
                "champions": [
                    {"id": each.pk, "name": each.name}
                    for each in world.characters.all()
                    if each.at == it.terms["hex"] and not each.dead
                ],
            }
            for it in waiting
        ],
    }
    return data | {"anybody": [*data["characters"], *data["strangers"]]}
