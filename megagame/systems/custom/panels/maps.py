"""The map, as each viewer may see it."""

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Audience, Per
from megagame.core.kit.models import Balance
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.systems.custom.design.layout import MARGIN
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.lexicon import PLACE, TEAM, Measure, family
from megagame.systems.custom.panels import me, orders
from megagame.systems.custom.panels.numbers import colours
from megagame.systems.custom.play import boards, seeing
from megagame.systems.custom.play.quotes import Quote

MOST_ON_A_PLACE = 2


def _measures(look: Look) -> list[Measure]:
    every = boards.design_of(look).lexicon.measures.values()
    return [each for each in every if PLACE in map(family, each.sorts)]


def _figures(
    look: Look, keys: Audience | None, place: Thing, measures: list[Measure]
) -> list[Data]:
    """With no keys, all of them."""
    sight, found = seeing.sight(look), []
    for each in (it for it in measures if place.sort in it.sorts):
        if keys is None or sight.sees(keys, place, each.tracker.name):
            held = (
                boards.derived(look)[place.id] if each.formula else numbers.values(look, place.id)
            )
            found.append(numbers.figure(each.tracker, held[each.tracker.name]))
    return found


@shared
def _drawn(look: Look, keys: Audience | None) -> Data:
    design, sight, measures = boards.design_of(look), seeing.sight(look), _measures(look)
    look.follow(Balance, *(each.tracker.name for each in measures))
    drawing, everywhere = design.map.drawing, sight.atlas.of_sorts(design.lexicon.sorts(PLACE))
    known = [each for each in everywhere if keys is None or sight.sees(keys, each)]
    at = {each: drawing.points[each.named.code] for each in known}
    roads = sorted({(*at[a], *at[b]) for a in known for b in a.near if b in at and at[a] < at[b]})
    tints, places = colours(look), []
    seen = {each: _figures(look, keys, each, measures) for each in known}
    names = {it["tracker"] for figures in seen.values() for it in figures}
    shown = dict(
        [(it.tracker.name, it) for it in measures if it.tracker.name in names][:MOST_ON_A_PLACE]
    )
    for each, figures in seen.items():
        values = {it["tracker"]: it["value"] for it in figures if it["value"] is not None}
        places.append(
            {
                "id": each.id,
                "name": str(each),
                "x": at[each][0],
                "y": at[each][1],
                "owner": str(each.side or ""),
                "colour": tints.get(each.side.id, "") if each.side else "",
                "mine": bool(keys and each.side and each.side.key in keys),
                "numbers": figures,
                "figures": " · ".join(
                    str(values.get(it, "?"))[:5] for it in shown if each.sort in shown[it].sorts
                ),
            }
        )
    return {
        "width": drawing.width,
        "height": drawing.height,
        "game": look.game.pk,
        "picture": design.map.picture
        and {
            "id": design.map.picture,
            "at": MARGIN,
            "width": drawing.width - 2 * MARGIN,
            "height": drawing.height - 2 * MARGIN,
        },
        "roads": "".join("M{} {}L{} {}".format(*each) for each in roads),
        "places": places,
        "shown": [each.tracker.label for each in shown.values()],
        "owners": [
            {"name": name, "colour": colour}
            for name, colour in sorted(
                {(it["owner"], it["colour"]) for it in places if it["owner"]}
            )
        ],
    }


def _keys(look: Look) -> Audience | None:
    """Only those that can matter, so that a whole team shares one drawing."""
    if look.viewer.is_control:
        return None
    return look.viewer.narrowed(Per.ROLE_IN_TEAM if _goes_by_role(look) else Per.TEAM).keys


@shared
def _goes_by_role(look: Look) -> bool:
    design = boards.design_of(look)
    watchers = [it.seen_by for it in design.tallies.values()]
    watchers += (it.seen_by for it in design.map.sites.values())
    return any(family(sort) != TEAM for each in watchers for sort in each.crowd.sorts)


def drawn(look: Look) -> Data:
    return _drawn(look, _keys(look))


@panel("custom/map", EVERYONE, Per.ROLE_IN_TEAM)
def chart(look: Look) -> Data:
    found = drawn(look) if boards.design_of(look).map.sites else {}
    return {"map": found} if found.get("places") else {}


@panel("custom/wall_map", EVERYONE)
def on_the_projector(look: Look) -> Data:
    return chart.build(look)


@panel("custom/place", EVERYONE, Per.SEAT)
def place(look: Look) -> Data:
    design, sight, keys = boards.design_of(look), seeing.sight(look), _keys(look)
    found = sight.atlas.things.get(look.query.get("place", ""))
    if not (found and found.family == PLACE and (keys is None or sight.sees(keys, found))):
        return {}
    data = {
        "id": found.id,
        "name": str(found),
        "description": design.map.sites[found.named.code].description,
        "owner": found.side
        and {"id": found.side.id, "name": str(found.side), "colour": colours(look)[found.side.id]},
        "neighbours": [
            {"id": it.id, "name": str(it)}
            for it in found.near
            if keys is None or sight.sees(keys, it)
        ],
        "numbers": _figures(look, keys, found, _measures(look)),
    }
    if keys is None:
        teams = sight.atlas.of_sorts(design.lexicon.sorts(TEAM))
        return data | {"control": True, "teams": [{"id": it.id, "name": str(it)} for it in teams]}
    open_now = (
        it
        for it in orders.mine(look)
        if it.who.has(me(look)) and not orders.offered(look, it)["why_not"]
    )
    return data | {
        "editable": [each.name for each in seeing.editable(sight, me(look), found)],
        "orders": [
            {"code": each.code, "name": each.label, pick: found.id, "both": len(each.picks) > 1}
            for each in open_now
            for pick, sorts in each.picks.items()
            if found.sort in sorts
            and not any(Quote(boards.board(look), sight, me(look), each, {pick: found}).unmet())
        ],
    }
