"""Reads a card's sentences into rules: which trigger, price and limit each effect comes under."""

from dataclasses import replace
from typing import Any, NamedTuple

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.boons import Barring, Boons, Ignoring
from megagame.running_hot_base.wording.effects import Act, Effect, When
from megagame.running_hot_base.wording.ordering import canonical
from megagame.running_hot_base.wording.parser import Name, Nonsense, Unclear, always
from megagame.running_hot_base.wording.perks import STANDING, Kind, Perk
from megagame.running_hot_base.wording.quantities import STATES
from megagame.running_hot_base.wording.rules import (
    MOMENTS,
    Aim,
    Gate,
    Infected,
    Limit,
    Per,
    Price,
    Rule,
    Rules,
    Scale,
    Upgrade,
)
from megagame.running_hot_base.wording.sentences import Sharing, with_sharing
from megagame.running_hot_base.wording.terms import THAT, Amount, Bound, Target

FIELDS = {
    **{When: "when", Limit: "limit", Price: "price", Aim: "aim"},
    **{Gate: "gate", Infected: "infected", Scale: "scale", bool: "optional"},
}
# With one of these alone, "you may" is only permission.
PERMISSIONS = (Kind.ABILITY, Kind.ACCESSES, Kind.REROLL)
# It says "then" or "when you do", and so carries on the rule before.
FOLLOWING = "following"


class Line(NamedTuple):
    rule: Rule
    follows: bool = False
    # Its trigger came last, so that it can't be meant for the next sentence too.
    closed: bool = False


def _opens_a_rule(effect: Effect) -> bool:
    return effect in MOMENTS or Rule((effect,)).is_chosen


def _only_helps(rule: Rule) -> bool:
    return all(isinstance(each, Perk) and each.helps for each in rule.effects)


class Lines(Boons):
    rolling, approaching = always(When.ROLLING), always(When.APPROACHING)
    meeting, beating, losing = always(When.MEETING), always(When.BEATING), always(When.LOSING)
    ending, inside, leaving = always(When.ENDING), always(When.INSIDE), always(When.LEAVING)
    successful, accessed = always(When.SUCCEEDING), always(When.ACCESSED)
    entered, directing = always(When.ENTERED), always(When.DIRECTING)
    researched, setup, action = always(When.RESEARCHED), always(When.SETUP), always(When.ACTION)
    team_time = always(When.TEAM_TIME)
    may, following, pay_this = always(True), always(FOLLOWING), always(Act.DISCARD)
    once, twice = always(Amount(1)), always(Amount(2))
    reminder = always(list[Line]())

    def same(self, when: When) -> When:
        return when

    def limit(self, times: Amount, period: str) -> Limit:
        return Limit(self.fixed(self.count(times.base)), Per(period.replace("encounter", "card")))

    def pay(self, amount: int, of: str = "credits") -> Price:
        return Price(self.fixed(self.count(amount)), of)

    def pay_points(self, amount: int) -> Price:
        return self.pay(amount, "points")

    def pay_by_value(self, amount: int) -> Price:
        return self.pay(amount, "value")

    def pay_in_harm(self, count: Amount, harm: str) -> Effect:
        return self.items(self.counted(count, harm))[0]

    def pay_accesses(self, count: Amount) -> Price:
        return self.pay(self.fixed(count), "accesses")

    def aim_place(self, place: str) -> Aim:
        return Aim(place)

    def aim_runner(self, test: Bound | str | None = None) -> Aim:
        return Aim("runner", STATES[test] if isinstance(test, str) else test)

    def gate(self, least: Bound | Amount, type: Name) -> Gate:
        if isinstance(least, Bound) and not least.at_least:
            raise Unclear
        return Gate(least.limit if isinstance(least, Bound) else self.fixed(least), str(type))

    def infected(self, virus: Name) -> Infected:
        return Infected(str(virus))

    def scale(self, *parts: Any) -> Scale:
        steps = tuple(each for each in parts if isinstance(each, int))
        if steps != tuple(sorted({*steps} - {0})):
            raise Unclear
        return Scale(next((str(each) for each in parts if isinstance(each, Name)), ""), steps)

    def upgrade(self, *parts: Any) -> Upgrade:
        return Upgrade(self.fixed(self.count(parts[-1])), str(parts[0]) if parts[1:] else "")

    def line(self, *parts: Any) -> list[Line] | Sharing:
        if isinstance(parts[0], Sharing):
            return parts[0]
        heads: dict[str, Any] = {}
        for part in (each for each in parts if type(each) in FIELDS):
            if heads.setdefault(FIELDS[type(part)], part) != part:
                raise Nonsense
        said = next((each for each in parts if isinstance(each, list)), [])
        effects = [
            *said,
            *(each for each in parts if each is Act.DISCARD or isinstance(each, fx.Harm)),
        ]
        follows = FOLLOWING in parts
        if not (said and any(type(it) in (When, Scale) for it in parts[parts.index(said) :])):
            return [Line(Rule(tuple(effects), **heads), follows)]
        if not said[1:] or parts[0] is not said or isinstance(parts[-1], Scale):
            return [Line(Rule(tuple(effects), **heads), follows, closed=True)]
        # In "+3 Hack, take 1 Wound when the run ends", only the Wound can wait.
        *first, last = effects
        if all(
            isinstance(it, Perk) and (it.kind in STANDING or isinstance(last, Perk)) for it in first
        ):
            raise Unclear
        if not all(isinstance(each, Perk | fx.Alerts) for each in first):
            raise Unclear
        return [Line(Rule(tuple(first))), Line(Rule((last,), **heads), closed=True)]

    def rules(self, *parts: Any) -> Rules:
        lines = [Line(Rule(()))]
        last = 0
        for part in (it for each in parts for it in (each if isinstance(each, list) else [each])):
            if isinstance(part, Sharing):
                shared = with_sharing([*lines[last].rule.effects], part)
                lines[last] = lines[last]._replace(
                    rule=replace(lines[last].rule, effects=(*shared,))
                )
            elif isinstance(part, Line):
                last = _add(lines, last, part)
        every = [effect for line in lines for effect in line.rule.effects]
        boxes = {each.number for each in every if isinstance(each, fx.Boxes)}
        upgrades = {each for each in parts if isinstance(each, Upgrade)}
        plain, *rest = (_finished(line.rule) for line in lines)
        if len(boxes) > 1 or len(upgrades) > 1 or not all(rule.effects for rule in rest):
            raise Unclear
        if moved := [effect for rule in rest if rule.is_plain for effect in rule.effects]:
            plain = Rule(canonical([*plain.effects, *moved]))
        rules = (*[plain] * bool(plain.effects), *(rule for rule in rest if not rule.is_plain))
        return Rules(rules, max(boxes, default=0), max(upgrades, default=None))


def _add(lines: list[Line], last: int, line: Line) -> int:
    """Start a rule or add to one, and say which. The first is for what is simply so."""
    new, before = line.rule, lines[last].rule
    unfinished = last > 0 and all(isinstance(each, fx.Roll) for each in before.effects)
    if all(isinstance(each, fx.Boxes) for each in new.effects) and not new.heads:
        place = 0
    elif unfinished or line.follows:
        place = last
    elif not new.effects and last and not (new.aim or new.when):
        # "Once per turn", said after the rule that it limits.
        place = last
    elif new.heads or new.scale or (_opens_a_rule(new.effects[0]) and not before.aim):
        lines.append(line)
        return len(lines) - 1
    elif before.is_chosen or before.when is When.ACCESSED:
        # In "Once per run, prevent 1 Wound. +1 Brawn", the Brawn may be once a run, or always.
        if _only_helps(new):
            raise Unclear
        place = last
    elif last and not (lines[last].closed or _only_helps(new) or _is_now(new)):
        raise Unclear
    else:
        place = 0
    lines[place] = lines[place]._replace(rule=_with(lines[place].rule, new))
    return place if new.effects and not isinstance(new.effects[0], fx.Boxes) else last


def _is_now(rule: Rule) -> bool:
    return all(isinstance(each, fx.Alerts) for each in rule.effects)


def _with(rule: Rule, more: Rule) -> Rule:
    heads = {name: getattr(more, name) for name in FIELDS.values() if getattr(more, name)}
    if any(getattr(rule, name) not in (None, False, value) for name, value in heads.items()):
        raise Unclear
    return replace(rule, effects=rule.effects + more.effects, **heads)


def _finished(rule: Rule) -> Rule:
    """With what its words leave unsaid filled in, and what they say twice said once."""
    effects, aim = list[Effect](), rule.aim
    for effect in (each for each in rule.effects if not isinstance(each, fx.Boxes)):
        who = getattr(effect, "who", None)
        # "Pay 4 Credits to wound a Tagged runner" is an ability, aimed at one.
        is_paid_for = rule.price and not (rule.moment or rule.perks)
        is_aimed = is_paid_for or rule.is_ability or isinstance(effect, Barring)
        if who and who.target is Target.ONE and is_aimed:
            if aim not in (None, Aim("runner", who.matching)):
                raise Unclear
            aim, effect = Aim("runner", who.matching), replace(effect, who=THAT)  # type: ignore[type-var]
        if isinstance(effect, Barring):
            if effect.who != THAT:
                raise Unclear
            effect = Act.BAR
        elif isinstance(effect, Ignoring):
            if rule.when not in (When.ENDING, When.LOSING):
                raise Unclear
            effect = Act.IGNORE_END if rule.when is When.ENDING else Act.CANCEL
        effects.append(effect)
    for effect in fx.flattened(effects):
        if isinstance(effect, fx.Scout) or effect in (Act.DIRECT, Act.WARN):
            aim = aim or Aim("facility")
        elif effect is Act.BUILD:
            aim = aim or Aim("corporation")
    rule = replace(rule, effects=canonical(effects), aim=aim)
    # Income is for each turn anyway.
    is_income = all(isinstance(each, Perk) and each.kind is Kind.INCOME for each in effects)
    if rule.when and rule.when is (
        When.TEAM_TIME if is_income else replace(rule, when=None).moment
    ):
        rule = replace(rule, when=None)
    permits = all(
        isinstance(it, Perk) and it.kind in PERMISSIONS and it.lasting is None for it in effects
    )
    if replace(rule, optional=False).is_chosen or permits:
        rule = replace(rule, optional=False)
    return rule
