"""Reads a protection card's challenge, consequence and Charge."""

from dataclasses import replace
from functools import lru_cache
from typing import Any, NamedTuple

from lark import Token, Tree, v_args

from megagame.running_hot_base.wording.effects import (
    MARGIN,
    Alerts,
    Amount,
    Back,
    Bound,
    Challenge,
    Choice,
    Effect,
    Harm,
    If,
    Lock,
    Stronger,
    Target,
    Verdict,
    Who,
    canonical,
    sentences,
)
from megagame.running_hot_base.wording.parser import Unclear, of_type, read
from megagame.running_hot_base.wording.quantities import GROUP, Amounts, Targets

Effects = tuple[Effect, ...]


@lru_cache(maxsize=4096)
def read_challenge(text: str) -> Challenge | None:
    challenge: Challenge | None = read(text, "challenge", _interpret)
    return challenge


@lru_cache(maxsize=4096)
def read_consequence(text: str) -> Effects | None:
    effects: Effects | None = read(text, "consequence", _interpret) if text.strip() else ()
    return effects


def _interpret(tree: Tree[Token]) -> Any:
    """A variable is defined after its use, so definitions are read first."""
    definitions = {Amounts({}).transform(found) for found in tree.find_data("definition")}
    reader = Protection(dict(definitions))
    result = reader.transform(tree)
    if len(definitions) != len(reader.used):
        raise Unclear
    return result


class Portion(NamedTuple):
    """Wounds, Tags or Alerts, before it is known whose they are."""

    counter: str
    amount: Amount
    who: Who | None = None


@v_args(inline=True)
class Protection(Targets):
    def challenge(self, *parts: Any) -> Challenge:
        tests = [test for part in parts if isinstance(part, list) for test in part]
        if len(dict(tests)) != len(tests) or any(MARGIN in a.reads for _, a in tests):
            raise Unclear
        return Challenge(tuple(sorted(tests, key=lambda test: test[0])))

    def test(self, *parts: Any) -> list[tuple[str, Amount]]:
        return [(skill, of_type(parts, Amount)) for skill in parts if isinstance(skill, str)]

    def nothing(self) -> list[Effect]:
        return []

    def consequence(self, *parts: Any) -> Effects:
        return canonical(effect for part in parts if isinstance(part, list) for effect in part)

    def sequence(self, *parts: Any) -> list[Effect]:
        return [effect for part in parts if isinstance(part, list) for effect in part]

    def conditional(
        self, test: Bound, then: list[Effect], *otherwise: list[Effect]
    ) -> list[Effect]:
        return [If(test, canonical(then), canonical(otherwise[0] if otherwise else ()))]

    def trailing(self, item: Portion | Effect, test: Bound) -> list[Effect]:
        # "Each runner takes a Tag if Wounded" may be about each runner, or about the group.
        if isinstance(item, Portion) and item.who and test.what in ("wounds", "tags"):
            raise Unclear
        return [If(test, canonical(_fold([item])))]

    def plain_choice(self, *parts: Any) -> list[Effect]:
        return _choice([p if isinstance(p, bool) else [p] for p in parts])

    def choice(self, *parts: Any) -> list[Effect]:
        return _choice(list(parts))

    def option(self, *parts: Any) -> list[Any]:
        return list(parts)

    def by_runners(self) -> bool:
        return False

    def by_security(self) -> bool:
        return True

    def chooser(self, by_security: bool) -> bool:
        return by_security

    def items(self, *parts: Any) -> list[Effect]:
        return _fold(list(parts))

    def shared(self) -> Target:
        return Target.SHARED

    def each(self) -> Target:
        return Target.EACH

    def portion_item(self, *parts: Any) -> Portion:
        portion: Portion = of_type(parts, Portion)
        who = parts[0] if isinstance(parts[0], Who) else None
        if parts[-1] is Target.EACH:
            if who not in (None, GROUP, Who(Target.EACH)):
                raise Unclear
            who = Who(Target.EACH)
        if portion.counter == "alert" and who not in (None, GROUP):
            raise Unclear
        return portion._replace(who=who)

    def security_gains(self, portion: Portion) -> Portion:
        if portion.counter != "alert":
            raise Unclear
        return portion

    def count(self, number: int | str = 1) -> Amount:
        if number == 0:
            raise Unclear
        return self.resolve(number)

    def counted(self, count: Amount, counter: str, per: Amount | None = None) -> Portion:
        if per and count.terms:
            raise Unclear
        return Portion(counter, per * count.base if per else count)

    def summed(self, first: int | str, second: int | str, counter: str) -> Portion:
        return Portion(counter, self.resolve(first) + self.resolve(second))

    def equal_to(self, counter: str, amount: Amount) -> Portion:
        if not amount:
            raise Unclear
        return Portion(counter, amount)

    def retry(self) -> Verdict:
        return Verdict.RETRY

    def end_run(self) -> Verdict:
        return Verdict.END

    def back(self, count: Amount | None = None) -> Back:
        if count and count.terms:
            raise Unclear
        return Back(count.base if count else 1)

    def back_to_start(self) -> Back:
        return Back(None)

    def next_cards(self, cards: int = 1) -> Stronger:
        if cards == 0:
            raise Unclear
        return Stronger(0, cards)

    def all_cards(self) -> Stronger:
        return Stronger(0, None)

    def stronger(self, *parts: Any) -> Stronger:
        return Stronger(of_type(parts, int), of_type(parts, Stronger).cards)

    def whole_run(self) -> bool:
        return False

    def briefly(self) -> bool:
        return True

    breather = encounter = briefly

    def no_leaving(self, briefly: bool = False) -> Lock:
        return Lock.NO_LEAVING_NOW if briefly else Lock.NO_LEAVING

    def no_cards(self, briefly: bool = False) -> Lock:
        return Lock.NO_CARDS_NEXT if briefly else Lock.NO_CARDS


def _choice(parts: list[Any]) -> list[Effect]:
    choosers = {part for part in parts if isinstance(part, bool)}
    options = [part for part in parts if isinstance(part, list)]
    # In "each runner takes a Wound or a Tag", the Tag may be each runner's too.
    subjects = [option[0].who for option in options if isinstance(option[0], Portion)]
    bare = [o[0] for o in options[1:] if isinstance(o[0], Portion) and o[0].who is None]
    if len(choosers) > 1 or (any(s and s != Who() for s in subjects) and _any_harm(bare)):
        raise Unclear
    folded = [canonical(_fold(option)) for option in options]
    by_security = True in choosers
    # Security's first option is the one taken when nobody is directing, so its place matters.
    return [Choice(tuple(folded if by_security else sorted(folded, key=sentences)), by_security)]


def _any_harm(portions: list[Portion]) -> bool:
    return any(portion.counter != "alert" for portion in portions)


def _fold(parts: list[Any]) -> list[Effect]:
    """Give each Wound and Tag to someone: "each runner takes a Wound and a Tag" is one harm."""
    effects: list[Effect] = []
    joint, open_harm, comma_in_harm = "", False, False
    for part in parts:
        last = effects[-1] if effects and open_harm and joint != "then" else None
        if part is Target.SHARED:
            if not isinstance(last, Harm) or comma_in_harm:
                raise Unclear
            if last.who not in (Who(), GROUP, Who(Target.SHARED)):
                raise Unclear
            effects[-1], open_harm = replace(last, who=Who(Target.SHARED)), False
        elif type(part) is str:
            joint = part
            continue
        elif not isinstance(part, Portion):
            effects.append(part)
            open_harm = False
        elif part.counter == "alert":
            # "Each runner takes a Tag and an Alert": one Alert, or one each?
            if isinstance(last, Harm) and last.who.target is Target.EACH and joint == "and":
                raise Unclear
            effects.append(Alerts(part.amount))
            open_harm = False
        elif isinstance(last, Harm) and part.who is None:
            effects[-1] = _adding(last, part)
            comma_in_harm |= joint == ","
        else:
            effects.append(_adding(Harm(part.who or Who()), part))
            open_harm, comma_in_harm = True, False
        joint = ""
    if any(isinstance(effect, Harm) and effect.who == GROUP for effect in effects):
        raise Unclear
    return effects


def _adding(harm: Harm, portion: Portion) -> Harm:
    # "Each runner takes a Wound per Tag" may mean their own Tags, or the group's.
    if harm.who not in (Who(), GROUP) and portion.amount.reads & {"wounds", "tags"}:
        raise Unclear
    if portion.counter == "wound":
        return replace(harm, wounds=harm.wounds + portion.amount)
    return replace(harm, tags=harm.tags + portion.amount)
