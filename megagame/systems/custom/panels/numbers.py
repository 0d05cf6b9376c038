"""Numbers: a seat's own, those that it may see of others', and the projector's."""

from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per, Viewer
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Data, Look, panel, shared
from megagame.core.kit.system import Tracker
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM, WORLD, family
from megagame.systems.custom.panels import me
from megagame.systems.custom.play import boards, seeing

MOST_PINNED, MOST_LETTERS = 4, 34


@shared
def colours(look: Look) -> dict[str, str]:
    """By the id of each team's holder."""
    return {it.pk: it.colour for it in numbers.everyone(look) if family(it.kind) == TEAM}


def _own(look: Look) -> list[Data]:
    return numbers.of(look, numbers.purses(look))


@panel("custom/my_numbers", EVERYONE, Per.SEAT)
def my_numbers(look: Look) -> Data:
    """As many as fit across a phone, currencies first."""
    every, tracker = (
        [it for each in _own(look) for it in each["numbers"]],
        look.scene.system.tracker,
    )
    pinned, letters = [], 0
    for each in sorted(every, key=lambda it: not tracker(it["tracker"]).currency)[:MOST_PINNED]:
        letters += len(each["label"]) + len(each.get("level") or str(each["value"]))
        pinned += [each] if letters <= MOST_LETTERS else []
    return {"numbers": pinned}


@panel("custom/own_numbers", EVERYONE, Per.SEAT)
def own_numbers(look: Look) -> Data:
    sight, seat, rows = seeing.sight(look.aside()), me(look), _own(look)
    if seeing.editable(sight, seat, sight.atlas.world):
        rows += numbers.holders(look, lambda each: each.kind == WORLD)
    for row in rows:
        row["editable"] = [
            it.name for it in seeing.editable(sight, seat, sight.atlas.things[row["id"]])
        ]
    return {"holders": rows}


@panel("custom/seen_numbers", EVERYONE, Per.ROLE_IN_TEAM)
def seen_numbers(look: Look) -> Data:
    """What a role or a team is told of others, and the public isn't."""
    tallies = boards.design_of(look).tallies
    wider = {name for name, it in tallies.items() if it.seen_by.crowd or TEAM in it.seen_by.words}
    if not (
        sorts := {it for name in wider for it in tallies[name].measure.sorts if family(it) != PLACE}
    ):
        return {}
    rows = numbers.holders(look, lambda each: each.kind in sorts)
    for row in rows:
        row["numbers"] = [each for each in row["numbers"] if each["tracker"] in wider]
    return {"tables": numbers.tables(look, [each for each in rows if each["numbers"]])}


@panel("custom/pay", EVERYONE, Per.ROLE_IN_TEAM)
def pay(look: Look) -> Data:
    sight, keys = seeing.sight(look.aside()), look.viewer.keys
    team = [
        each for each in sight.atlas.things.values() if each.family == TEAM and each.key in keys
    ]
    own = f"{SEAT}:{look.viewer.role}"
    money = [each for each in sight.design.lexicon.measures.values() if each.tracker.currency]
    if not (mine := [it for it in money if {own, *(each.sort for each in team)} & it.sorts]):
        return {}
    # One with a purse of its own may pay its team.
    spent_from = [] if any(own in each.sorts for each in mine) else team
    return {
        "currencies": [{"id": each.tracker.name, "name": each.tracker.label} for each in mine],
        "decimals": any(each.tracker.decimals for each in mine),
        "payees": [
            {"id": it.id, "name": str(it)} for it in seeing.payees(sight) if it not in spent_from
        ],
    }


def _gauge(holder: Data, number: Data, tracker: Tracker) -> Data:
    least, most = (tracker.shown(each) for each in (tracker.least or 0, tracker.most))
    return {
        "name": holder["name"],
        "colour": holder["colour"],
        "least": least,
        "most": most,
    } | number


@panel("custom/gauges", EVERYONE)
def gauges(look: Look) -> Data:
    """With no tracker marked for it, the projector has the world's and teams' public ones."""
    tallies = boards.design_of(look).tallies
    marked = {name: each.projector for name, each in tallies.items() if each.projector}
    public = Look(look.scene, Viewer(), {})
    rows = numbers.holders(public, lambda it: bool(marked) or family(it.kind) in (TEAM, WORLD))
    look.topics |= public.topics
    found = []
    for name, tally in tallies.items():
        tracker, style = tally.measure.tracker, marked.get(name, "" if marked else "number")
        lines = [
            _gauge(row, it, tracker)
            for row in rows
            for it in row["numbers"]
            if it["tracker"] == name
        ]
        if style and lines:
            steps = range(tracker.least or 0, tracker.most + 1) if style == "track" else ()
            found.append(
                {
                    "label": tracker.label,
                    "style": style,
                    "world": tally.measure.sorts == {Holder.WORLD},
                    "steps": [tracker.shown(each) for each in steps if each or tracker.least],
                    "lines": lines,
                }
            )
    return {"gauges": found}
