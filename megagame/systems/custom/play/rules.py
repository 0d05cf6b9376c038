"""Rules, at the moments that they name."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from megagame.core.kit import clock
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act
from megagame.parts.upkeep.terms import Extra
from megagame.systems.custom.design.phases import GAME, TURN
from megagame.systems.custom.design.rules import END, START, Moment, Rule
from megagame.systems.custom.formulas.board import Deed, Working
from megagame.systems.custom.formulas.effects import OWN
from megagame.systems.custom.models import Reckoning
from megagame.systems.custom.play.boards import design_of
from megagame.systems.custom.play.table import Table


def _try(rule: Rule, working: Working) -> bool:
    if holds := rule.condition is None or bool(rule.condition.run(working)):
        rule.effect(working)
    return holds


def fire(table: Table, rules: list[Rule], moment: str) -> Reckoning:
    """In row order, each for all its holders before the next."""
    fired: Counter[str] = Counter()
    for rule in rules:
        asker = table.working_for(table.atlas.world, rule.name, "holders")
        for thing in dict.fromkeys(each for group in rule.groups for each in asker.members(group)):
            working = table.working_for(thing, rule.name, f"rule/{rule.code}")
            working.veiled = rule.veiled
            fired[rule.name] += bool(table.attempt(working, partial(_try, rule)))
    act = table.act
    when = {"turn": act.clock.turn, "order": act.entry.number, "moment": moment}
    return Reckoning.objects.create(game=act.game, fired=[*map(list, (+fired).items())], **when)


def due(act: Act, *moments: Moment) -> list[Rule]:
    rules = design_of(act).rules
    return [it for it in rules if act.clock.turn in it.turns and not it.when.isdisjoint(moments)]


def _at(act: Act, edge: str, *also: str) -> None:
    """Those of an upkeep phase go on its sheet instead."""
    upkeep, phase = design_of(act).timetable.upkeep, act.phase
    own = [] if upkeep and upkeep.name == phase.name else [phase.name]
    if rules := due(act, *((edge, each) for each in (*own, *also))):
        fire(table := Table(act), rules, f"{edge.capitalize()} of {phase.label}")
        table.commit()


def open_phase(act: Act) -> None:
    """The rules for the start of this phase are applied."""
    is_first = act.system.phases_in(act.clock.turn)[0].name == act.clock.phase
    _at(act, START, *[TURN] * is_first, *[GAME] * (is_first and act.clock.turn == 1))


def close_phase(act: Act) -> None:
    """The rules for the end of this phase are applied."""
    _at(act, END, *[TURN] * clock.ends_the_turn(act))


def end_game(act: Act) -> None:
    """The rules for the end of the game are applied."""
    if rules := due(act, (END, GAME)):
        fire(table := Table(act), rules, "End of the game")
        table.commit()


def stage(act: Act) -> Iterator[Extra]:
    """Their changes to numbers are the sheet's lines. The rest waits for it to be committed."""
    name = act.clock.phase
    opening = due(act, (START, name))
    if not (rules := opening + [it for it in due(act, (END, name)) if it not in opening]):
        return
    table = Table(act, holds_deeds=True)
    reckoning = fire(table, rules, f"{act.phase.label} sheet")
    for place in table.board.former_owners:
        table.held.append(("The rules", Deed(OWN, place.side.id if place.side else "", place.id)))
    reckoning.change(waiting=[[at, source, *deed] for at, (source, deed) in enumerate(table.held)])
    table.finish()
    holders = Holder.objects.filter(game=act.game).in_bulk()
    yield from (Extra(holders[each.holder_id], *each[1:]) for each in table.as_written())


def committed(act: Act, turn: int) -> None:
    for each in Reckoning.objects.filter(game=act.game, turn=turn).exclude(waiting=[]):
        table = Table(act)
        for _, source, *deed in each.waiting:
            table.do(source, Deed(*deed))
        each.change(waiting=[])
        table.commit()
