"""Equipment at work in a run."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Lock
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.rules import Rule
from runs import equipment
from runs.equipment import Category
from runs.models import Member, Status, Step
from runs.play import consequence, tricks, triggers, windows
from runs.play.causes import Cause
from runs.play.table import RULE, Play, RunState

MOST_EDGES = 60


def put_on(play: Play) -> None:
    """Both sides see what is equipped. Permanents that need no tap start to work at once."""
    for member in play.present:
        if worn := list(equipment.equipped(member.seat.purse_id)):
            play.say(f"{member.seat} has {listed(worn)} equipped.")
        for copy in worn:
            cause = Cause(copy.card.name, copy.pk, member.seat_id, lasting=True)
            for rule in _set_waiting(play, equipment.for_runs(copy.card), cause):
                triggers.do(play.act, play, rule, cause)


def _set_waiting(play: Play, rules: Iterable[Rule], cause: Cause) -> list[Rule]:
    """Those with a trigger wait for it. It returns those that happen now."""
    unasked = [it for it in rules if not it.is_chosen and windows.is_infected(play, cause.you, it)]
    for rule in (each for each in unasked if each.moment):
        play.add(cause.name, RULE, what=str(rule), seat_id=cause.you or None, copy=cause.copy)
    return [each for each in unasked if not each.moment]


def hand(member: Member) -> list[Copy]:
    """The cards that this runner could tap: one of each."""
    held = cards.held(member.seat.purse_id, EQUIPMENT)
    tappable = (
        copy
        for copy in held
        if equipment.is_played(copy.card) and (copy.form or not equipment.is_permanent(copy.card))
    )
    return list({(copy.card_id, copy.form): copy for copy in tappable}.values())


def ways(copy: Copy) -> list[Rule | None]:
    """What a tap on it can use. None only plays the card."""
    rules = equipment.for_runs(copy.card)
    chosen: list[Rule | None] = [each for each in rules if each.is_chosen]
    # A this-run card with more to it is played first, and then used like a permanent.
    first = copy.card.facts["category"] == Category.THIS_RUN and not copy.form and rules[1:]
    return chosen if chosen and not first else [None]


def _only_prevents(rules: Iterable[Rule]) -> bool:
    effects = (it for rule in rules for it in rule.effects)
    useful = [it for it in effects if not isinstance(it, fx.Harm | fx.Alerts)]
    return bool(useful) and all(
        isinstance(it, Perk) and it.kind in (Kind.PREVENT, Kind.POOL) for it in useful
    )


def why_not_play(
    table: RunState, member: Member, copy: Copy, way: int = 0, declared: Sequence[Rule] = ()
) -> str:
    card = copy.card
    if table.run.step == Step.ENDING and _only_prevents(declared or equipment.for_runs(card)):
        return "No gear prevents the price of ignoring End the Run."
    if equipment.is_permanent(card):
        if copy.form != equipment.EQUIPPED:
            return f"{copy} wasn't equipped for this run."
        if equipment.is_passive(card):
            return f"{copy} is at work already."
    elif not equipment.is_played(card):
        return f"{copy} isn't played in a run."
    elif not copy.form:
        if lock := table.locked(Lock.NO_CARDS, Lock.NO_CARDS_NEXT):
            return f"{lock.source} stops the runners playing cards."
        if member.seat_id in table.encounter.played:
            return f"{member.seat} has played a card in this encounter."
    # Nothing else limits how often a manual permanent is used.
    if copy.form and len(table.edges) >= MOST_EDGES and equipment.gear(card) is None:
        return f"This run has {MOST_EDGES} effects in force. Use some up, or ask Control."
    if way >= len(ways(copy)):
        return f"{copy} can't be used in that way."
    reasons = (
        windows.why_not_use(table, member.seat_id, copy, *it) for it in _used(copy, way, declared)
    )
    return next(filter(None, reasons), "")


def _used(copy: Copy, way: int, declared: Sequence[Rule]) -> list[tuple[int, Rule]]:
    """The rules that this tap uses, each with its place on the card."""
    if declared:
        return [*enumerate(each for each in declared if each.is_chosen)]
    return [(way, rule)] if (rule := ways(copy)[way]) else []


def play_card(
    play: Play, member: Member, copy: Copy, way: int, declared: Sequence[Rule], note: str
) -> None:
    if reason := why_not_play(play, member, copy, way, declared):
        raise Refused(reason)
    card, automatic = copy.card, equipment.gear(copy.card) is not None
    if not (automatic or declared or note):
        raise Refused(f"The app can't read {copy}. Say what it does as you play it.")
    if automatic and declared:
        raise Refused(f"The app reads {copy} itself, so there is nothing to declare.")
    text = f"{member.seat} plays {copy}: {card.facts['effect']}"
    if not automatic:
        text = f"{text.rstrip('.')}. Declared as: {' '.join([*map(str, declared), note]).strip()}"
    play.say(text, play.watching)
    play.tell(f"{play.act.player} played your {copy}.", member.seat)

    used, rules = _used(copy, way, declared), declared or equipment.for_runs(card)
    this_run = card.facts["category"] == Category.THIS_RUN
    # What a card in force does unasked has been done.
    unasked = rules if declared or not copy.form else []
    for place, rule in used:
        windows.pay(play, member.seat_id, copy, place, rule)
    if not copy.form:
        play.encounter.change(played=[*play.encounter.played, member.seat_id])
        if this_run and automatic and any(each.is_chosen for each in rules):
            copy.change(form=equipment.IN_PLAY)
        else:
            cards.hand_over(copy, ledger.bank(play.act))
    cause = Cause(card.name, copy.pk, member.seat_id)
    take_effect(
        play, [*map(_pooled, unasked)] if this_run else unasked, replace(cause, lasting=this_run)
    )
    for _, rule in used:
        use(play, rule, cause)


def _pooled(rule: Rule) -> Rule:
    """On a this-run card, "Prevent 2 Tags" is two in all."""
    effects = (
        replace(it, kind=Kind.POOL)
        if isinstance(it, Perk) and it.kind is Kind.PREVENT and it.lasting is None
        else it
        for it in rule.effects
    )
    return replace(rule, effects=tuple(effects))


def take_effect(play: Play, rules: Iterable[Rule], cause: Cause) -> None:
    """In mid-run, where it may rescue a lost roll or change its consequence."""
    for rule in _set_waiting(play, rules, cause):
        use(play, rule, cause)


def use(play: Play, rule: Rule, cause: Cause) -> None:
    if play.run.status != Status.RUNNING:
        return
    if fx.Act.ABSORB in rule.effects:
        cause = replace(cause, numbers={"weight": consequence.weight(play)})
    tricks.follow_through(play, cause, triggers.do(play.act, play, rule, cause))
