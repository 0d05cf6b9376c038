"""Control sets off rules, types effects of its own, and hands places over."""

from django.db.models import QuerySet

from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Pick, Text, Whole
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.systems.custom.commands import known, readable
from megagame.systems.custom.design.rules import Rule
from megagame.systems.custom.formulas import cells
from megagame.systems.custom.formulas.board import Thing
from megagame.systems.custom.formulas.lexicon import PLACE, SEAT, TEAM
from megagame.systems.custom.formulas.scope import Scope
from megagame.systems.custom.models import Reckoning
from megagame.systems.custom.play import rules
from megagame.systems.custom.play.boards import design_of
from megagame.systems.custom.play.table import Table


@command("rule.fire", rule=Choice(lambda act: {each.code: each for each in design_of(act).rules}))
def fire(act: Act, rule: Rule) -> str:
    """Apply a rule now, whenever it is for."""
    fired = dict(rules.fire(table := Table(act), [rule], "By hand").fired)
    table.commit()
    return f"Applied {rule.name}, for {count(fired.get(rule.name, 0), 'holder')}."


@command(
    "rule.apply",
    effects=Text(500),
    reason=Text(80),
    holder=Choice(lambda act: known(act, TEAM, SEAT, PLACE), optional=True),
)
def apply(act: Act, effects: str, reason: str, holder: Thing | None) -> str:
    """Apply effects of your own, for a holder or else for the world."""
    table = Table(act)
    thing = table.atlas.things[holder.id] if holder else table.atlas.world
    with readable():
        effect = cells.effect(Scope.of(table.design.lexicon, frozenset({thing.sort})), effects)
    if not table.play(effect, table.working_for(thing, reason, f"by hand {act.entry.number}")):
        raise Refused(f"{table.last_snag} Nothing was changed.")
    table.commit()
    return f"For {thing}: {effects} ({reason})."


def _waiting(act: Act) -> QuerySet[Reckoning]:
    return Reckoning.objects.exclude(waiting=[])


@command(
    "rule.strike",
    offered=lambda act: _waiting(act).filter(game=act.game).exists(),
    reckoning=Pick(_waiting),
    effect=Whole(),
)
def strike(act: Act, reckoning: Reckoning, effect: int) -> str:
    """Strike off a card, a message or a place that waits for the upkeep sheet to be committed."""
    if not (struck := [each for each in reckoning.waiting if each[0] == effect]):
        raise Refused("That has already been struck off.")
    reckoning.change(waiting=[each for each in reckoning.waiting if each not in struck])
    return f"Struck off one of the effects of {struck[0][1]}."


@command(
    "place.assign",
    place=Choice(lambda act: known(act, PLACE)),
    owner=Choice(lambda act: known(act, TEAM), optional=True),
)
def assign(act: Act, place: Thing, owner: Thing | None) -> str:
    """Give a place to a team, or to nobody."""
    if place.side is owner:
        raise Refused(f"{place} already belongs to {owner or 'nobody'}.")
    things = (table := Table(act)).atlas.things
    table.board.hand_to(things[place.id], owner and things[owner.id])
    table.commit()
    return f"Gave {place} to {owner or 'nobody'}."
