"""One order for texts that play the same. Effects that depend on each other keep theirs."""

from collections.abc import Iterable

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Effect, Effects
from megagame.running_hot_base.wording.perks import Perk
from megagame.running_hot_base.wording.terms import OF_A_ROLL, Target

ORDER = (Perk, fx.Harm, fx.Alerts, fx.Stronger, fx.Lock, fx.If, fx.Choice, fx.Back, fx.Verdict)
# Nothing else in a card's text can tell when these happened.
UNFELT = (Perk, fx.Stronger, fx.Lock, fx.Verdict, fx.Boxes)
SAME = {"wounded": "wounds", "tagged": "tags"}


def _reads(effect: Effect) -> set[str]:
    names = (name.removeprefix("leader_").removeprefix("own_") for name in fx.reads(effect))
    return {SAME.get(name, name) for name in names}


def _writes(effect: Effect) -> set[str]:
    match effect:
        case fx.Harm(_, wounds, tags):
            return {name for name, amount in (("wounds", wounds), ("tags", tags)) if amount}
        case fx.Alerts():
            return {"alerts"}
    return set().union(*map(_writes, effect.inside))


def _independent(a: Effect, b: Effect) -> bool:
    if isinstance(a, UNFELT) or isinstance(b, UNFELT):
        return True
    # "That runner" is whoever was named before.
    if Target.THAT in fx.targets([a]) ^ fx.targets([b]) and fx.targets([a]) and fx.targets([b]):
        return False
    if not all(isinstance(each, ORDER) for each in fx.flattened([a, b])):
        return False
    return _reads(a).isdisjoint(_writes(b)) and _reads(b).isdisjoint(_writes(a))


def _merged(a: Effect, b: Effect) -> Effect | None:
    match a, b:
        case fx.Harm(), fx.Harm() if a.who == b.who and _independent(a, b):
            if not OF_A_ROLL & (_reads(a) ^ _reads(b)):
                return fx.Harm(a.who, a.wounds + b.wounds, a.tags + b.tags)
        case fx.Alerts(), fx.Alerts() if _independent(a, b):
            return fx.Alerts(a.amount + b.amount)
        case fx.Stronger(), fx.Stronger() if a.cards == b.cards:
            return fx.Stronger(a.by + b.by, a.cards)
        case fx.Back(), fx.Back():
            return fx.Back(a.cards + b.cards if a.cards and b.cards else None)
        case ((fx.Verdict() | fx.Lock()), _) if a == b:
            return a
    return None


def _rank(effect: Effect) -> tuple[float, str]:
    if isinstance(effect, fx.Boxes):
        return len(ORDER), ""
    return ORDER.index(type(effect)) if isinstance(effect, ORDER) else 2.5, str(effect)


def canonical(effects: Iterable[Effect]) -> Effects:
    left, result = list(effects), list[Effect]()
    while left:
        free = [e for i, e in enumerate(left) if all(_independent(e, x) for x in left[:i])]
        first = min(free, key=_rank)
        left.remove(first)
        if result and (both := _merged(result[-1], first)):
            result[-1] = both
        else:
            result.append(first)
    # Ignoring End the Run is a Retry already.
    return tuple(e for e in result if e is not fx.Verdict.RETRY or fx.Verdict.END not in result)
