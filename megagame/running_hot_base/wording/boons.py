"""Reads the effects that help a runner or a corporation."""

from dataclasses import dataclass, replace
from typing import Any

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect
from megagame.running_hot_base.wording.parser import Name, Nonsense, Unclear, always, of_type
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.quantities import GROUP
from megagame.running_hot_base.wording.sentences import Portion, Sentences
from megagame.running_hot_base.wording.terms import ALL, THAT, YOU, Amount, Bound, Who

# The lowest face that succeeds, and the dice that there are.
SUCCESS, DICE = 5, (6, 8, 10, 12)


class Ignoring(Effect):
    """Ignoring "it", until its rule's trigger says what that is."""


@dataclass(frozen=True)
class Barring(Effect):
    """Until its rule has been told whom to choose."""

    who: Who


class Boons(Sentences):
    unnamed = YOU

    def _perk(self, kind: Kind, amount: Amount | int = 1, what: str = "") -> Perk:
        if not (amount := self.fixed(amount) if isinstance(amount, Amount) else amount):
            raise Unclear
        return Perk(kind, amount, what)

    def in_state(self, state: str) -> Bound:
        """On a runner's own card, "if Wounded" is about them."""
        return self.you_are(state)

    def perk(self, *parts: Any) -> Perk:
        perk = of_type(parts, Perk)
        if parts[0] is False:
            perk = replace(perk, lasting=True)
        for part in parts:
            if isinstance(part, dict):
                perk = replace(perk, **part)
            elif isinstance(part, str):
                if perk.against:
                    raise Unclear
                perk = replace(perk, against=part)
        return perk

    def against(self, word: str) -> str:
        return word

    lasting, next_roll = always({"lasting": True}), always({"lasting": False})
    roll_after = always({"lasting": False, "deferred": True})
    each_consequence, in_all = always({"lasting": True}), always({"kind": Kind.POOL})

    def plus(self, number: int | Amount) -> int:
        return self.fixed(number) if isinstance(number, Amount) else number

    def share(self, count: Amount | None = None) -> Amount:
        return count or Amount(ALL)

    def signed(self, sign: str, number: int) -> int:
        return -number if sign == "-" else number

    def skill(self, *parts: Any) -> Perk:
        return self._perk(Kind.SKILL, of_type(parts, int), of_type(parts, str))

    def dice(self, number: int | Amount) -> Perk:
        return self._perk(Kind.DICE, number)

    def dice_once(self, number: int) -> Perk:
        return replace(self.dice(number), lasting=False)

    def extra_successes(self, number: int) -> Perk:
        return self._perk(Kind.SUCCESSES, number)

    def reroll(self, number: Amount | int = ALL) -> Perk:
        return self._perk(Kind.REROLL, number)

    def face(self, number: int) -> Perk:
        return self._perk(Kind.FACE, number)

    def faces(self, number: int) -> Perk:
        return self._perk(Kind.FACES, number)

    def easier(self, face: int) -> Perk:
        if not 1 < face < SUCCESS:
            raise Unclear
        return self.faces(SUCCESS - face)

    def sides(self, number: int) -> Perk:
        if number not in DICE:
            raise Unclear
        return Perk(Kind.SIDES, number)

    def numb(self, wounds: int) -> Perk:
        return self._perk(Kind.NUMB, wounds, "wound")

    def cards(self, kind: str = "") -> Perk:
        return Perk(Kind.STRENGTH, against=kind)

    def one_card(self, kind: str = "") -> Perk:
        return Perk(Kind.STRENGTH, against=kind, lasting=False)

    def strength(self, *parts: Any) -> Perk:
        cards = next((part for part in parts if isinstance(part, Perk)), Perk(Kind.STRENGTH))
        return replace(cards, amount=self._perk(Kind.STRENGTH, of_type(parts, int)).amount)

    def weaken(self, *parts: Any) -> Perk:
        return self.strength(*parts[:-1], -parts[-1])

    def beat(self, title: Name) -> Perk:
        return Perk(Kind.BEAT, what=str(title))

    def beat_any(self, kind: str = "") -> Perk:
        return Perk(Kind.BEAT, against=kind)

    def prevent_first(self, harm: str) -> Perk:
        return Perk(Kind.POOL, 1, harm)

    def heals(self, who: Who, number: Amount, harm: str) -> Effect:
        return self.heal(number, harm, who)

    def prevent(self, number: Amount, harm: str, how: dict[str, Any] | None = None) -> Perk:
        return replace(self._perk(Kind.PREVENT, number, harm), **how or {})

    def heal(self, *parts: Any) -> Effect:
        who = parts[-1] if isinstance(parts[-1], Who) else YOU
        if who == GROUP or not (
            amount := self.per(*(it for it in parts if isinstance(it, Amount)))
        ):
            raise Unclear
        return fx.Heal(who, of_type(parts, str), amount)

    def heal_them(self, *parts: Any) -> Effect:
        return self.heal(*parts, THAT)

    def accesses(self, number: int) -> Perk:
        return self._perk(Kind.ACCESSES, number)

    def ability(self, attempt: str) -> Perk:
        return Perk(Kind.ABILITY, what=attempt)

    def currency(self, *words: str) -> str:
        return "credits" if "credit" in words else "_".join(words).removesuffix("_point")

    def change(self, *parts: Any) -> Effect:
        tracker, by = of_type(parts, str), of_type(parts, int)
        if not by or (tracker == "credits" and by < 0):
            raise Unclear
        return fx.Gain(tracker, Amount(by))

    def gain(self, *parts: Any) -> Effect:
        if not (amount := self.per(*(it for it in parts if isinstance(it, Amount)))):
            raise Unclear
        return fx.Gain(of_type(parts, str), amount)

    def worsen(self, added: Portion | str) -> Effect:
        if not isinstance(added, Portion):
            return fx.Worsen(fx.Verdict.RETRY if added == "retry" else fx.Verdict.END)
        (effect,) = Sentences({}).items(added._replace(amount=Amount(self.fixed(added.amount))))
        return fx.Worsen(effect)

    cancel, absorb, ignore_end = always(Act.CANCEL), always(Act.ABSORB), always(Act.IGNORE_END)
    leave, destroy, swap = always(Act.LEAVE), always(Act.DESTROY), always(Act.SWAP)
    reveal, sister, ignore_it = always(Act.REVEAL), always(Act.SISTER), always(Ignoring())
    warn, direct, build = always(Act.WARN), always(Act.DIRECT), always(Act.BUILD)

    def stronger(self, *parts: Any) -> Effect:
        raise Nonsense

    def income(self, number: int) -> Perk:
        return self._perk(Kind.INCOME, number)

    def build_discount(self, number: int) -> Perk:
        return self._perk(Kind.BUILD, number)

    def reorder_discount(self, number: int = ALL) -> Perk:
        return self._perk(Kind.REORDER, number)

    def slots(self, number: int, kind: str = "") -> Perk:
        return self._perk(Kind.SLOTS, number, kind)

    def activations(self, number: Amount | int = 1) -> Perk:
        return self._perk(Kind.ACTIVATIONS, number)

    def hand(self, number: int) -> Perk:
        return self._perk(Kind.HAND, number)

    def scout_cards(self, *amounts: Amount, technologies: bool = False) -> Effect:
        if not (amount := self.per(*amounts)):
            raise Unclear
        return fx.Scout(technologies, amount)

    def scout_for_each(self, unit: Amount, count: Amount) -> Effect:
        return self.scout_cards(count, unit)

    def scout_outermost(self, cards: int = 1) -> Effect:
        return self.scout_cards(Amount(cards))

    def scout_technologies(self, *amounts: Amount) -> Effect:
        return self.scout_cards(*amounts, technologies=True)

    def bar(self, who: Who) -> Effect:
        return Barring(who)

    def make(self, title: Name) -> Effect:
        return fx.Make(str(title))

    def add_research(self, *parts: Any) -> Effect:
        values = [each for each in parts if isinstance(each, int)]
        if not 0 < values[0] <= values[-1] <= 20:
            raise Unclear
        return fx.AddResearch(values[0], values[-1], parts[0] if isinstance(parts[0], str) else "")

    def siphon(self, credits: int, virus: Name) -> Effect:
        return fx.Siphon(self.fixed(self.count(credits)), str(virus))
