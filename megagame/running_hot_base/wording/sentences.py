"""Reads a sentence's effects, in the ways that all kinds of card share."""

from dataclasses import replace
from typing import Any, NamedTuple

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, Lock, Pile, Verdict, When
from megagame.running_hot_base.wording.ordering import canonical
from megagame.running_hot_base.wording.parser import Name, Nonsense, Unclear, always, of_type
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.pronouns import after_testing
from megagame.running_hot_base.wording.quantities import GROUP, Targets
from megagame.running_hot_base.wording.terms import (
    ALL,
    EACH,
    SHARED,
    THAT,
    YOU,
    Amount,
    Bound,
    Target,
    Who,
)


class Portion(NamedTuple):
    """Wounds, Tags or Alerts, before it is known whose they are."""

    counter: str
    amount: Amount
    who: Who | None = None
    # It has no verb of its own, so it shares the one before: "Remove 1 Wound and 1 Tag".
    bare: bool = False
    # It ends in "for each…".
    scaled: bool = False


class Sharing(NamedTuple):
    """A sentence that says to share out the harm in the one before."""

    harm: str = ""


class Sentences(Targets):
    # Who takes harm that names nobody.
    unnamed = Who()

    def nothing(self) -> list[Effect]:
        return []

    def sequence(self, *parts: Any) -> list[Effect]:
        return [effect for part in parts if isinstance(part, list) for effect in part]

    def conditional(self, test: Bound, then: list[Effect], *other: list[Effect]) -> list[Effect]:
        branches = (after_testing(test, each) for each in (then, other[0] if other else []))
        return [fx.If(test, *map(canonical, branches))]

    def on_rolling(self, bound: Bound, unit: Amount, then: list[Effect]) -> list[Effect]:
        return self.conditional(self.counting(bound, unit), then)

    def at_cards(self, cards: int, then: list[Effect]) -> list[Effect]:
        return self.conditional(self.piled(cards), then)

    def trailing(self, item: Any, test: Bound) -> list[Effect]:
        # "Each runner takes a Tag if Wounded" may be about each runner, or about the group.
        if isinstance(item, Portion) and item.who and test.what in ("wounds", "tags"):
            raise Unclear
        return self.conditional(test, self.items(item))

    def sharing(self, harm: str = "") -> Sharing:
        return Sharing(harm)

    # What lasts, or waits

    def later(self, when: When, effects: list[Effect]) -> list[Effect]:
        return [fx.Later(when, canonical(effects))]

    def later_last(self, effects: list[Effect], when: When) -> list[Effect]:
        # "1 Alert and 1 Wound when the run ends" may be both then, or the first now.
        if effects[1:]:
            raise Unclear
        return self.later(when, effects)

    def on_alert(self, effects: list[Effect]) -> list[Effect]:
        return self.later(When.ALERTED, effects)

    def on_quitting(self, first: Portion, *rest: Portion) -> list[Effect]:
        whose = None if first.counter == "alert" else THAT
        return self.later(When.QUITTING, self.items(first._replace(who=whose), *rest))

    finishing, alerted = always(When.FINISHING), always(When.ALERTED)
    quitting = always(When.QUITTING)

    # Choices

    def plain_choice(self, *parts: Any) -> list[Effect]:
        # "Each runner puts a card under this or takes 1 Wound" is for each to choose.
        if isinstance(parts[0], fx.TakeGear | fx.Ends) and isinstance(parts[1], Portion):
            raise Nonsense
        return self.choice(*(p if isinstance(p, bool | Who) else [p] for p in parts))

    def choice(self, *parts: Any) -> list[Effect]:
        choosers = {part for part in parts if isinstance(part, bool | Who)}
        options = [part for part in parts if isinstance(part, list)]
        # In "each runner takes a Wound or a Tag", the Tag may be each runner's too.
        firsts = [option[0] for option in options if isinstance(option[0], Portion)]
        unnamed = [it for it in firsts[1:] if it.who is None and it.counter != "alert"]
        if len(choosers) > 1 or (
            unnamed and any(it.who not in (None, self.unnamed) for it in firsts)
        ):
            raise Unclear
        if isinstance(verb := options[0][0], fx.Heal | Perk):
            options = [[_inheriting(verb, first), *rest] for first, *rest in options]
        who = next((each for each in choosers if isinstance(each, Who)), None)
        if who and who != YOU:
            options = [[_as_theirs(item) for item in option] for option in options]
        folded = [canonical(self.items(*option)) for option in options]
        # Security's first option is the one taken when nobody is directing, so its place matters.
        if True in choosers:
            return [fx.Choice(tuple(folded), by_security=True)]
        who = who or (YOU if self.unnamed == YOU else None)
        return [fx.Choice(tuple(sorted(folded, key=fx.sentences)), who=who)]

    def each_chooses(self, who: Who, *options: Any) -> list[Effect]:
        if all(isinstance(each, Portion) for each in options):
            raise Nonsense
        return self.choice(self.by_subject(who), *([each] for each in options))

    def option(self, *parts: Any) -> list[Any]:
        return list(parts)

    def own_option(self, item: Any) -> Any:
        return item

    own_harm = chooser = own_option
    by_runners, by_security = always(False), always(True)

    def by_subject(self, who: Who) -> Who | bool:
        return False if who in (GROUP, Who(Target.LEADER)) else who

    def either_harm(self, *harms: str) -> Effect:
        if len({*harms}) < 2:
            raise Unclear
        return self.choice(THAT, *([Portion(harm, Amount(1))] for harm in harms))[0]

    # Harm, Alerts and rolls

    def items(self, *parts: Any) -> list[Effect]:
        return _Folder(self.unnamed).fold(parts)

    shared, each = always(Target.SHARED), always(Target.EACH)

    def bare_portion(self, *parts: Any) -> Portion:
        return self.portion_item(*parts)._replace(bare=True)

    def portion_item(self, *parts: Any) -> Portion:
        portion: Portion = of_type(parts, Portion)
        who = next((each for each in parts if isinstance(each, Who)), None)
        if parts[-1] is Target.EACH:
            if who not in (None, GROUP, EACH):
                raise Unclear
            who = EACH
        if portion.counter == "alert" and who not in (None, GROUP, YOU):
            raise Unclear
        return portion._replace(who=who)

    portion_to = portion_item

    def wounding(self, who: Who) -> Portion:
        return Portion("wound", Amount(1), who)

    def security_gains(self, portion: Portion) -> Portion:
        if portion.counter != "alert":
            raise Unclear
        return portion

    def count(self, number: int | str = 1) -> Amount:
        if number == 0:
            raise Unclear
        return self.resolve(number)

    def per(self, count: Amount, unit: Amount | None = None) -> Amount:
        if unit and count.terms:
            raise Unclear
        return unit * count.base if unit else count

    def fixed(self, count: Amount) -> int:
        if count.terms:
            raise Unclear
        return count.base

    def counted(self, count: Amount, counter: str, unit: Amount | None = None) -> Portion:
        return Portion(counter, self.per(count, unit), scaled=unit is not None)

    def summed(self, first: int | str, second: int | str, counter: str) -> Portion:
        return Portion(counter, self.resolve(first) + self.resolve(second))

    def equal_to(self, counter: str, amount: Amount) -> Portion:
        if not amount:
            raise Unclear
        return Portion(counter, amount)

    def brink(self, who: Who, health: int) -> Effect:
        if not health or who == GROUP:
            raise Unclear
        return fx.Brink(who, health)

    def skills(self, *names: str) -> tuple[str, ...]:
        return tuple(sorted(names))

    def pool(self, pool: tuple[str, ...] | int) -> fx.Roll:
        if not pool:
            raise Unclear
        return (
            fx.Roll(self.unnamed, (), pool)
            if isinstance(pool, int)
            else fx.Roll(self.unnamed, pool)
        )

    def roll(self, *parts: Any) -> Effect:
        return self._by(of_type(parts, fx.Roll), parts[0])

    def check(self, *parts: Any) -> Effect:
        if not parts[-1]:
            raise Unclear
        return self._by(fx.Roll(SHARED, parts[-2], against=parts[-1]), parts[0])

    def _by(self, roll: fx.Roll, subject: object) -> fx.Roll:
        return (
            replace(roll, who=SHARED if subject == GROUP else subject)
            if isinstance(subject, Who)
            else roll
        )

    # The way through a facility

    retry, end_run, hide = always(Verdict.RETRY), always(Verdict.END), always(Lock.HIDDEN_NEXT)
    copying, both_options = always(Act.COPY), always(Act.BOTH)
    back_to_start = always(fx.Back(None))

    def done_by(self, who: Who, deed: fx.Ends | fx.TakeGear) -> Effect:
        if who != GROUP:
            return replace(deed, who=who)
        if deed != fx.Ends(THAT):
            raise Unclear
        return Verdict.END

    def ends(self, times: int = 1) -> Effect:
        if not times:
            raise Unclear
        return fx.Ends(THAT, times)

    def back(self, cards: Amount | None = None) -> Effect:
        if cards is not None and not cards:
            raise Unclear
        return fx.Back(cards or Amount(1))

    def next_cards(self, cards: int = 1) -> fx.Stronger:
        if cards == 0:
            raise Unclear
        return fx.Stronger(0, cards)

    all_cards = always(fx.Stronger(0, None))

    def stronger(self, *parts: Any) -> Effect:
        return fx.Stronger(of_type(parts, int), of_type(parts, fx.Stronger).cards)

    def titles(self, *names: Name) -> tuple[str, ...]:
        return tuple(sorted(map(str, names)))

    def boost(self, titles: tuple[str, ...], amount: Amount, *_: bool) -> Effect:
        if not amount:
            raise Unclear
        return fx.Boost(titles, amount)

    whole_run, breather, encounter = always(False), always(True), always(True)

    def no_leaving(self, briefly: bool = False) -> Lock:
        return Lock.NO_LEAVING_NOW if briefly else Lock.NO_LEAVING

    def no_cards(self, briefly: bool = False) -> Lock:
        return Lock.NO_CARDS_NEXT if briefly else Lock.NO_CARDS

    # A card's own copy, and runners' equipment

    discard, collect = always(Act.DISCARD), always(Act.COLLECT)
    every, equipped = always(Amount(ALL)), always(True)

    def tick(self, amount: Amount) -> Effect:
        if not amount:
            raise Unclear
        return fx.Tick(amount)

    def boxes(self, number: int) -> Effect:
        if not number:
            raise Unclear
        return fx.Boxes(number)

    def gear(self, count: Amount, equipped: bool = False) -> fx.TakeGear:
        return fx.TakeGear(THAT, self.fixed(count), equipped, Pile.SECURITY)

    def gear_under(self, gear: fx.TakeGear) -> fx.TakeGear:
        return replace(gear, to=Pile.UNDER)

    def gear_away(self, gear: fx.TakeGear) -> fx.TakeGear:
        return replace(gear, to=Pile.AWAY)

    gear_lost = own_option

    def gear_under_from(self, gear: fx.TakeGear, who: Who) -> Effect:
        return self.done_by(who, self.gear_under(gear))

    def gear_lost_from(self, gear: fx.TakeGear, who: Who) -> Effect:
        return self.done_by(who, gear)


def with_sharing(effects: list[Effect], sharing: Sharing) -> list[Effect]:
    match effects[-1:]:
        case [fx.Harm(who, wounds, tags) as harm] if who in (Who(), SHARED):
            if sharing.harm in ("", "wound" * (not tags), "tag" * (not wounds)):
                return [*effects[:-1], replace(harm, who=SHARED)]
        case [fx.Heal(who, kind) as heal] if who == YOU and sharing.harm in ("", kind):
            return [*effects[:-1], replace(heal, who=SHARED)]
    raise Unclear


def _as_theirs(item: Any) -> Any:
    is_unnamed = isinstance(item, Portion) and item.who is None and item.counter != "alert"
    return item._replace(who=THAT) if is_unnamed else item


def _inheriting(verb: object, item: Any) -> Any:
    if not (isinstance(item, Portion) and item.bare and item.counter != "alert" and not item.who):
        return item
    if isinstance(verb, fx.Heal):
        return replace(verb, harm=item.counter, amount=item.amount)
    if isinstance(verb, Perk) and verb.kind in (Kind.PREVENT, Kind.POOL) and not item.amount.terms:
        return replace(verb, what=item.counter, amount=item.amount.base)
    return item


class _Folder:
    """Gives each Wound and Tag to someone: "each runner takes a Wound and a Tag" is one harm."""

    def __init__(self, unnamed: Who) -> None:
        self.unnamed, self.effects = unnamed, list[Effect]()
        self.joint, self.is_open, self.has_a_comma = "", False, False

    def fold(self, parts: tuple[Any, ...]) -> list[Effect]:
        for part in (it for each in parts for it in (each if isinstance(each, list) else [each])):
            if type(part) is str:
                self.joint = part
            else:
                self._add(_inheriting(self.effects[-1], part) if self.effects else part)
                self.joint = ""
        if any(getattr(effect, "who", None) == GROUP for effect in self.effects):
            raise Unclear
        return self.effects

    def _add(self, part: Any) -> None:
        last = self.effects[-1] if self.is_open and self.joint not in ("then", "but") else None
        harm, self.is_open = last if isinstance(last, fx.Harm) else None, False
        if self.joint == "and" and self.effects and _may_reach_back(self.effects[-1], part):
            raise Unclear
        if part is Target.SHARED:
            self._share(harm)
        elif part is Verdict.END and harm and harm.who == THAT and self.joint == "and":
            self.effects.append(fx.Ends(THAT))
        elif not isinstance(part, Portion):
            self.effects.append(part)
        elif part.counter == "alert":
            # "Each runner takes a Tag and an Alert": one Alert, or one each?
            if harm and harm.who.target is Target.EACH and self.joint == "and":
                raise Unclear
            self.effects.append(fx.Alerts(part.amount))
        elif harm and part.who is None:
            self.effects[-1], self.is_open = _adding(harm, part), True
            self.has_a_comma |= self.joint == ","
        else:
            # In "each runner rolls Brawn and takes a Wound", it is they who take it.
            roll = self.effects[-1] if self.effects and self.joint == "and" else None
            unnamed = roll.who if isinstance(roll, fx.Roll) else self.unnamed
            self.effects.append(_adding(fx.Harm(part.who or unnamed), part))
            self.is_open, self.has_a_comma = True, False

    def _share(self, harm: fx.Harm | None) -> None:
        if harm is None:
            if not isinstance(self.effects[-1], fx.Heal):
                raise Unclear
            self.effects = with_sharing(self.effects, Sharing())
        elif self.has_a_comma or harm.who not in (self.unnamed, GROUP, SHARED):
            raise Unclear
        else:
            self.effects[-1] = replace(harm, who=SHARED)


def _may_reach_back(before: Effect, part: Any) -> bool:
    """The last words of "+2 Brawn and +1 Hack against cyber cards" may be for both."""
    if isinstance(before, Perk) and isinstance(part, Perk):
        return bool(part.against and not before.against)
    is_scaled = isinstance(part, Portion) and part.scaled and part.bare
    return is_scaled and isinstance(before, fx.Harm | fx.Alerts) and not fx.reads(before)


def _adding(harm: fx.Harm, portion: Portion) -> fx.Harm:
    # "Each runner takes a Wound per Tag" may mean their own Tags, or the group's.
    if harm.who not in (Who(), GROUP) and portion.amount.reads & {"wounds", "tags"}:
        raise Unclear
    if portion.counter == "wound":
        return replace(harm, wounds=harm.wounds + portion.amount)
    return replace(harm, tags=harm.tags + portion.amount)
