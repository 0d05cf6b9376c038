"""What the commands share: whose faction is acting, and the fields of an order or an offer."""

from collections.abc import Mapping
from typing import Any

from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Field, Flag, Text, Texts
from megagame.core.kit.scene import Act
from megagame.systems.fan_council.models import Faction
from megagame.systems.fan_council.operations.moves import Move
from megagame.systems.fan_council.orders.asks import Typed
from megagame.systems.fan_council.orders.kinds import Kind
from megagame.systems.fan_council.rules import hexes


def faction_of(act: Act) -> Faction:
    found = Faction.objects.filter(team=act.player.team_id).select_related("team").first()
    if found is None:
        raise Refused("Your seat has no faction.")
    return found


def begun(act: Act) -> None:
    if not act.has_started:
        raise Refused("The campaign hasn't begun.")


def fields_for(kinds: Mapping[str, Kind] | Mapping[str, Move]) -> dict[str, Any]:
    """Every field that any of these asks for."""

    def field(widget: str) -> Field:
        if widget in ("ticks", "formations"):
            return Texts(60, optional=True)
        if widget == "flag":
            return Flag(default=False)
        return Text({"prose": 2000, "path": 400}.get(widget, 80), optional=True)

    asks = (each for kind in kinds.values() for each in kind.asks.items())
    # Where two kinds share a name, the longer text serves both.
    return {
        name: field(ask.widget)
        for name, ask in sorted(asks, key=lambda it: it[1].widget == "prose")
    }


def terms_of(kind: Kind | Move, given: Mapping[str, Any]) -> dict[str, Typed]:
    """As they are stored: text, or lists of it, with the blanks left out."""
    terms: dict[str, Typed] = {}
    for name, value in given.items():
        if value and name not in kind.asks:
            raise Malformed(f"“{kind.label}” takes no {name}.", {name: "It isn't asked for."})
        if isinstance(value, str) and value:
            tidy = " ".join(value.split())
            widget = kind.asks[name].widget
            tidy = tidy.replace(",", ".") if widget == "number" else tidy
            terms[name] = (widget == "hex" and hexes.code_of(tidy)) or tidy
        elif value:
            terms[name] = "yes" if value is True else value
    return terms
