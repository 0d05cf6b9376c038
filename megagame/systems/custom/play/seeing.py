"""The audiences of a game's numbers, places and hands."""

from collections.abc import Iterable

from megagame.core.kit import audiences
from megagame.core.kit.audiences import Audience
from megagame.core.kit.models import Holder
from megagame.core.kit.panel import Look, shared
from megagame.core.kit.system import Tracker
from megagame.systems.custom.design.trackers import NEIGHBOURS, OWNER, Watchers
from megagame.systems.custom.design.whole import Design
from megagame.systems.custom.formulas.board import CARDS, EXISTS, Atlas, Fact, Thing
from megagame.systems.custom.formulas.lexicon import EVERYONE, PLACE, SEAT, TEAM, family
from megagame.systems.custom.play import boards


def owner_key(thing: Thing) -> str:
    """That of whoever reads its statement, and is told of it. The world has none."""
    return (thing.side.key if thing.side else "") if thing.family == PLACE else thing.key


def keys_of(thing: Thing) -> Audience:
    """All that a seat holds, or that each seat of a team or of a place's owner does."""
    role = audiences.roles(thing.sort.partition(":")[2]) if thing.family == SEAT else ()
    keys = {owner_key(thing), thing.side.key if thing.side else "", *role}
    return audiences.EVERYONE | keys - {""}


class Sight:
    """Good until a place changes hands."""

    def __init__(self, design: Design, atlas: Atlas) -> None:
        self.design, self.atlas = design, atlas
        self._known: dict[Fact, Audience] = {}
        self._crowds: dict[Watchers, Audience] = {}

    def audience(self, thing: Thing, what: str) -> Audience:
        if (found := self._known.get((thing, what))) is None:
            found = self._known[thing, what] = self._work_out(thing, what)
        return found

    def _work_out(self, thing: Thing, what: str) -> Audience:
        if what == CARDS:
            return frozenset({thing.key})
        if what != EXISTS:
            tally = self.design.tallies.get(what)
            return self._of(thing, tally.seen_by) if tally else audiences.CONTROL_ONLY
        if thing.known_to is None:
            return audiences.EVERYONE
        site, owner = self.design.map.sites[thing.named.code], owner_key(thing)
        return self._of(thing, site.seen_by) | thing.known_to | {owner} - {""}

    def _of(self, thing: Thing, watchers: Watchers) -> Audience:
        if EVERYONE in (words := watchers.words):
            return audiences.EVERYONE
        sides = [thing.side] if words & {TEAM, NEIGHBOURS} else []
        sides += (each.side for each in thing.near if NEIGHBOURS in words)
        keys = {each.key for each in sides if each}
        keys |= {owner_key(thing)} - {""} if words & {OWNER, TEAM} else set()
        return self._crowd(watchers) | keys

    def _crowd(self, watchers: Watchers) -> Audience:
        if watchers not in self._crowds:
            crowd, things = watchers.crowd, self.atlas.things.values()
            roles = (each.partition(":")[2] for each in crowd.sorts if family(each) == SEAT)
            teams = {each.key for each in things if each.family == TEAM and crowd.names(each)}
            self._crowds[watchers] = audiences.roles(*roles) | teams
        return self._crowds[watchers]

    def sees(self, keys: Audience, thing: Thing, what: str = EXISTS) -> bool:
        """Nobody sees the numbers of a place that they don't know of."""
        if thing.known_to is not None and keys.isdisjoint(self.audience(thing, EXISTS)):
            return False
        return not keys.isdisjoint(self.audience(thing, what))

    def sees_all(self, keys: Audience, facts: Iterable[Fact]) -> bool:
        return all(self.sees(keys, *each) for each in facts)


def editable(sight: Sight, seat: Thing, thing: Thing) -> list[Tracker]:
    """Only numbers that it sees: its own, its team's and its places', or the world's."""
    if owner_key(thing) not in (keys := keys_of(seat)) and thing is not sight.atlas.world:
        return []
    return [
        each.measure.tracker
        for name, each in sight.design.tallies.items()
        if thing.sort in each.measure.sorts
        and each.edited_by.has(seat)
        and sight.sees(keys, thing, name)
    ]


def payees(sight: Sight) -> list[Thing]:
    money = (each for each in sight.design.lexicon.measures.values() if each.tracker.currency)
    return sight.atlas.of_sorts(frozenset(sort for each in money for sort in each.sorts))


@shared
def sight(look: Look) -> Sight:
    return Sight(boards.design_of(look), boards.atlas(look))


def seen_by(look: Look, holder: Holder, tracker: Tracker) -> Audience:
    """For the kernel. Of a hidden place, it gives only keys that are sure to know of that."""
    # Only a place's audiences change without a change to the pack or the seats.
    seen = sight(look if family(holder.kind) == PLACE else look.aside())
    if (thing := seen.atlas.things.get(holder.pk)) is None:
        return audiences.CONTROL_ONLY
    number, place = seen.audience(thing, tracker.name), seen.audience(thing, EXISTS)
    if place is audiences.EVERYONE or number is audiences.EVERYONE:
        return number if place is audiences.EVERYONE else place
    return number & place
