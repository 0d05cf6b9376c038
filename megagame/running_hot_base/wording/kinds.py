"""Which rules each kind of card may have. One that could never be played as it reads is manual."""

from collections.abc import Callable
from functools import lru_cache

from lark import Token, Tree

from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Act, Effect, When
from megagame.running_hot_base.wording.lines import Lines
from megagame.running_hot_base.wording.lingo import USUAL, Lingo
from megagame.running_hot_base.wording.parser import Unclear, read
from megagame.running_hot_base.wording.perks import STANDING, Kind, Perk
from megagame.running_hot_base.wording.pronouns import dangles
from megagame.running_hot_base.wording.protection import check_rolls
from megagame.running_hot_base.wording.rules import MOMENTS, PHASES, Per, Rule, Rules
from megagame.running_hot_base.wording.terms import CHOSEN, MARGIN, OF_A_ROLL, OF_ITS_OWNER, Target

NUMBERS = (fx.Harm, fx.Heal, fx.Gain, fx.Roll, fx.Tick, fx.If, fx.Choice)
# These happen by themselves. The rest are only moments at which a rule may be used.
EVENTS = (When.MEETING, When.BEATING, When.INSIDE, When.ALERTED, When.QUITTING)
AFTER_THE_RUN = (When.LEAVING, When.SUCCEEDING, When.FINISHING)
WINDOWS = (*MOMENTS.values(), When.ROLLING, When.BEATING)
OF_A_COPY = {"boxes", "ticked"}


def _all(rule: Rule, allowed: Callable[[Effect], object]) -> bool:
    return all(map(allowed, fx.flattened(rule.effects)))


def _reads(rule: Rule) -> set[str]:
    return {name for effect in rule.effects for name in fx.reads(effect)}


def _is_sound_ability(rule: Rule) -> bool:
    def allowed(effect: Effect) -> object:
        match effect:
            case fx.Scout() | Act.DIRECT | Act.WARN:
                return aimed == "facility"
            case Act.BUILD:
                return aimed == "corporation" and len(rule.effects) == 1
            case Act.BAR:
                return aimed == "runner"
            case fx.Roll():
                return effect.who.target is Target.YOU
            case fx.Choice():
                return not effect.by_security
        return isinstance(effect, (*NUMBERS, fx.Make, fx.AddResearch)) or effect is Act.DISCARD

    aimed, paid_in = rule.aim and rule.aim.at, rule.price and rule.price.of
    chooses_a_suit = any(isinstance(each, fx.AddResearch) for each in rule.effects)
    uses_its_aim = {
        "runner": Target.THAT in fx.targets(rule.effects) or Act.BAR in rule.effects,
        "facility": not _all(rule, lambda it: not (isinstance(it, fx.Scout) or it is Act.DIRECT)),
        "corporation": Act.BUILD in rule.effects,
    }
    return (
        rule.when in (None, *PHASES)
        and not (rule.infected or rule.scale)
        and (rule.limit is None or rule.limit.per in (Per.TURN, Per.GAME))
        and (paid_in in (None, "credits") or (paid_in != "accesses" and chooses_a_suit))
        and fx.targets(rule.effects) <= {Target.YOU, Target.THAT if aimed == "runner" else None}
        and _reads(rule) <= OF_A_ROLL | OF_ITS_OWNER | OF_A_COPY
        and uses_its_aim.get(aimed or "", True)
        and _all(rule, allowed)
    )


def _is_payout(rule: Rule) -> bool:
    def allowed(effect: Effect) -> bool:
        return isinstance(effect, fx.Siphon) or (
            isinstance(effect, fx.Gain) and not effect.amount.terms
        )

    return rule.when is When.TEAM_TIME and not rule.infected and _all(rule, allowed)


def _is_for_directing(rule: Rule) -> bool:
    plain = not (rule.infected or rule.gate or rule.scale) and rule.when in (None, When.DIRECTING)
    paid = rule.price is None or rule.price.of == "credits"
    limited = rule.limit is None or rule.limit.per in (Per.CARD, Per.RUN)
    return plain and paid and limited and _all(rule, lambda it: isinstance(it, fx.Worsen))


def _is_for_a_run(rule: Rule) -> bool:
    def allowed(effect: Effect) -> object:
        match effect:
            case Perk():
                return effect.kind not in STANDING and not is_over
            case fx.Alerts():
                return not is_over and moment is not When.ALERTED
            case fx.Gain():
                return effect.tracker == "credits"
            case fx.Choice():
                return not effect.by_security
            case Act.DESTROY:
                return moment in (When.MEETING, When.BEATING) and effect in rule.effects
            case Act.LEAVE:
                return moment in (When.MEETING, When.LOSING, When.ENDING) and effect in rule.effects
            case Act.SWAP:
                return moment in (When.MEETING, When.APPROACHING) and effect in rule.effects
        if effect in MOMENTS:
            return MOMENTS[effect] is moment and effect in rule.effects
        return isinstance(effect, (*NUMBERS, fx.Brink)) or effect is Act.DISCARD

    moment = rule.moment
    is_over = moment in AFTER_THE_RUN
    if moment is When.ACCESSED:
        fits = not rule.is_chosen and not rule.perks
    elif rule.is_chosen:
        fits = moment in (None, *WINDOWS) and (rule.limit is None or rule.limit.per is not Per.GAME)
    else:
        fits = moment in (None, When.ROLLING, *EVENTS, *AFTER_THE_RUN)
    return (
        fits
        and not dangles(rule.effects, moment is When.QUITTING)
        and not (rule.gate or rule.scale)
        and (rule.price is None or rule.price.of in ("credits", "accesses"))
        and not _reads(rule) & {MARGIN, CHOSEN, "met", "under"}
        and (not is_over or fx.targets(rule.effects) <= {Target.YOU})
        and (not is_over or _reads(rule) <= OF_A_ROLL | OF_ITS_OWNER | OF_A_COPY | {"alerts"})
        and _all(rule, allowed)
    )


def _is_standing(rule: Rule) -> bool:
    def allowed(effect: Effect) -> object:
        if rule.when is When.ENTERED:
            credits = isinstance(effect, fx.Gain) and effect.tracker == "credits"
            return (credits or isinstance(effect, fx.Make)) and not fx.reads(effect)
        if isinstance(effect, fx.Gain):
            # "Stability +1" happens once. "Gain 6 Credits" may be once, or every turn.
            once = rule.when is None and effect.tracker != "credits"
            return (
                once or rule.when in (When.RESEARCHED, When.TEAM_TIME)
            ) and not effect.amount.terms
        if not isinstance(effect, Perk) or effect.lasting is not None:
            return False
        if effect.kind in (Kind.STRENGTH, Kind.ACTIVATIONS):
            return effect.against in ("", "physical", "cyber") and rule.when in (
                None,
                When.DIRECTING,
            )
        return effect.kind in STANDING and rule.when is None

    return not (rule.is_chosen or rule.infected) and _all(rule, allowed)


def _read(text: str, lingo: Lingo, fits: Callable[[Rule], bool]) -> Rules | None:
    def interpret(tree: Tree[Token]) -> Rules:
        found: Rules = Lines({}).transform(tree)
        for rule in found.rules:
            check_rolls(rule.effects)
            if not (_is_sound_ability(rule) if rule.is_ability else fits(rule)):
                raise Unclear
        counts = any(isinstance(it, fx.Tick) or it is Act.ABSORB for it in found.effects)
        has_virus = found.viruses or not found.upgrade
        if counts != bool(found.boxes) or not has_virus:
            raise Unclear
        return found

    return read(text, "rules", interpret, lingo)


@lru_cache(maxsize=4096)
def read_equipment(text: str, lingo: Lingo = USUAL) -> Rules | None:
    def fits(rule: Rule) -> bool:
        return _is_for_a_run(rule) or _is_for_directing(rule) or _is_payout(rule)

    found = _read(text, lingo, fits)
    return found if found and not any(rule.gate or rule.scale for rule in found.rules) else None


@lru_cache(maxsize=4096)
def read_standing(text: str, lingo: Lingo = USUAL) -> Rules | None:
    """A technology's, or a type of facility's."""
    found = _read(text, lingo, _is_standing)
    return found if found and not found.boxes and Act.DISCARD not in found.effects else None


@lru_cache(maxsize=4096)
def read_ability(text: str, lingo: Lingo = USUAL) -> Rules | None:
    found = _read(text, lingo, lambda rule: _is_for_directing(rule) or _is_payout(rule))
    return found if found and not found.boxes and Act.DISCARD not in found.effects else None


@lru_cache(maxsize=4096)
def recall(text: str, lingo: Lingo = USUAL) -> Rule:
    """A rule that was stored as `str(rule)`, whatever kind of card it came from."""
    # The app's own wording may be longer than the text that it was read from.
    found: Rules | None = read(text, "rules", Lines({}).transform, lingo, most=len(text))
    assert found, text
    return found.rules[0]
