"""The map as anyone may see it."""

from collections import defaultdict

from megagame.core.kit.scene import Scene
from megagame.systems.fan_council.models import Element, Faction, Hex
from megagame.systems.fan_council.rules import elements

# A hex's name, its owner's code, its elements, its status marks and its offline elements.
Drawn = list[str]
MARKS = {
    "C": "Contested",
    "T": "Terrorised",
    "I": "Interdicted",
    "B": "Blockaded",
    "☣": "Biohazard",
}


def public_map(scene: Scene) -> dict[str, Drawn]:
    game, turn, held = scene.game, scene.clock.turn, defaultdict[str, list[str]](list)
    rows, offline = (
        Element.objects.filter(game=game).order_by("order"),
        defaultdict[str, list[str]](list),
    )
    for code, kind, until in rows.values_list("at", "kind", "offline_until"):
        held[code].append(kind)
        if until >= max(turn, 1):
            offline[code].append(kind)
    factions = Faction.objects.filter(game=game).values_list("pk", "team__code", "blacked_out")
    owners = {pk: (code, out) for pk, code, out in factions}
    columns = ("code", "name", "owner", "contested", "terror_until", "hpg", "cut_until")
    places = (
        Hex.objects.filter(game=game)
        .order_by("code")
        .values_list(*columns, "blockader", "biohazard")
    )
    found = {}
    for code, name, owner, contested, terror, hpg, cut, blockader, biohazard in places:
        whose, is_out = owners.get(owner, ("", 0))
        is_cut = is_out or cut >= turn or not (hpg or elements.IC in held[code])
        marks = zip(MARKS, (contested, terror >= turn, is_cut, blockader, biohazard), strict=True)
        shown = "".join(it for it, has in marks if has)
        found[code] = [name, whose, " ".join(held[code]), shown, " ".join(offline[code])]
    return found
