"""The map."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from megagame.systems.custom.design import layout
from megagame.systems.custom.design.cast import Cast
from megagame.systems.custom.design.trackers import Watchers, watchers
from megagame.systems.custom.formulas.lexicon import EVERYONE, PLACE, TEAM, Named, family


class Site(NamedTuple):
    named: Named
    owner: Named | None
    description: str
    seen_by: Watchers
    # In hundredths of the map's width and height.
    at: tuple[float, float] | None


@dataclass
class Map:
    """All by code."""

    sites: dict[str, Site] = field(default_factory=dict)
    neighbours: dict[str, list[str]] = field(default_factory=dict)
    picture: str = ""

    @cached_property
    def drawing(self) -> layout.Drawing:
        given = {code: each.at for code, each in self.sites.items() if each.at}
        if given:
            return layout.as_given(given, self.picture)
        return layout.by_neighbours(tuple((it, *near) for it, near in self.neighbours.items()))


def read(cast: Cast) -> Map:
    found = Map()
    lines = {named: line for named, line in cast.lines.items() if family(named.sort) == PLACE}
    near: dict[str, dict[str, None]] = {named.code: {} for named in lines}
    is_drawn = any(line[column] for line in lines.values() for column in ("x", "y", "map"))
    for named, line in lines.items():
        for other in line.read_each("neighbours", lambda typed: cast.thing(typed, PLACE)):
            if other != named:
                near[named.code][other.code] = near[other.code][named.code] = None
        for column in ("x", "y") if is_drawn else ():
            if not (line[column] and 0 <= float(line[column]) <= 100):
                line.complain(column, "On a drawn map each place needs this, from 0 to 100.")
        if line["map"] and found.picture not in ("", line["map"]):
            line.complain("map", "A game has one map, and an earlier row names another.")
        found.picture = found.picture or line["map"]
        at = (float(line["x"] or 0), float(line["y"] or 0)) if is_drawn else None
        owner = line.read("owner", lambda typed: cast.thing(typed, TEAM))
        found.sites[named.code] = Site(
            named, owner, line["description"], watchers(cast, line, EVERYONE), at
        )
    found.neighbours = {code: [*others] for code, others in near.items()}
    return found
