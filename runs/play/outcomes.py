"""Carrying out an outcome: what it does to numbers, to cards, and to the rest of a run."""

from facilities import protection
from facilities import services as facilities
from megagame.core.kit import ledger
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.trackers import whose
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import Effect, Lock, Pile
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.rules import Rule
from research.models import Storage
from runs.models import Status
from runs.play import sums
from runs.play.causes import Cause
from runs.play.table import GONE, LATER, LOCK, Play
from runs.rules.outcome import Outcome

WHOLE_RUN = (Kind.ACCESSES, Kind.ABILITY, Kind.POOL)


def apply(act: Act, play: Play | None, cause: Cause, outcome: Outcome) -> None:
    """All but moving the runners, which is for the step that they are at."""
    why = f"{cause.name} at {play.facility}" if play and not cause.you else cause.name
    for sign, moved in ((1, outcome.taken), (-1, outcome.healed)):
        for (seat_id, harm), amount in moved.items():
            ledger.adjust(act, _purse(play, seat_id), act.system.tracker(harm), sign * amount, why)
    if outcome.ticks:
        _note(play, cause, protection.TICKED, outcome.ticks)
    live = play if play and play.run.status == Status.RUNNING else None
    if play:
        _confiscate(play, cause, outcome)
        play.reread()
    if live:
        live.raise_alerts(outcome.alerts)
        _wear_out(live, outcome)
    for effect, on in outcome.rest:
        if isinstance(effect, fx.Gain | fx.Make):
            _give(act, _purse(play, cause.you or (sums.spender(play) if play else "")), effect, why)
        elif effect is fx.Act.DISCARD:
            _discard(act, live, cause)
        elif live:
            _linger(live, cause, effect, on)


def _purse(play: Play | None, seat_id: str) -> Holder:
    return play.purse(seat_id) if play else purse_of(Seat.objects.get(pk=seat_id))


def _give(act: Act, purse: Holder, effect: fx.Gain | fx.Make, why: str) -> None:
    if isinstance(effect, fx.Gain):
        tracker = act.system.tracker(effect.tracker)
        ledger.adjust(act, whose(act, purse, tracker), tracker, effect.amount.base, why)
    elif card := cards.called(act, EQUIPMENT, effect.title):
        cards.mint(act, card, purse)


def _copy(play: Play | None, cause: Cause) -> Copy | None:
    """For a protection card, the very one that the rest of this command will read."""
    installed = (each.copy for each in (play.installed if play else ()))
    return next((each for each in installed if each.pk == cause.copy), None) or cause.find_copy()


def _note(play: Play | None, cause: Cause, counter: str, more: int | list[str]) -> None:
    if copy := _copy(play, cause):
        copy.change(detail=copy.detail | {counter: copy.detail.get(counter, type(more)()) + more})


def _confiscate(play: Play, cause: Cause, outcome: Outcome) -> None:
    for seat_id, item, to in outcome.lost:
        copy = Copy.objects.get(pk=item.id)
        cards.hand_over(copy, play.facility.owner if to is Pile.SECURITY else ledger.bank(play.act))
        if to is Pile.UNDER:
            _note(play, cause, protection.UNDER, [item.id])
        _switch_off(play, seat_id, copy)


def _switch_off(play: Play, seat_id: str, copy: Copy) -> None:
    """What a permanent does all run stops when it goes."""
    if copy.card.facts["category"] == "permanent":
        own = (it for it in play.edges if (it.seat_id, it.copy) == (seat_id, copy.pk))
        play.drop(edge for edge in own if not edge.once)


def _wear_out(play: Play, outcome: Outcome) -> None:
    used = {shield.id: amount for shield, amount in outcome.prevented.items()}
    for edge in [each for each in play.edges if each.pk in used]:
        if edge.kind == Kind.POOL and edge.amount > used[edge.pk]:
            edge.change(amount=edge.amount - used[edge.pk])
        elif edge.once or edge.kind == Kind.POOL:
            play.drop([edge])


def _discard(act: Act, play: Play | None, cause: Cause) -> None:
    if (copy := _copy(play, cause)) is None:
        return
    if copy.card.kind == EQUIPMENT:
        Storage.objects.filter(copy=copy).delete()
        cards.hand_over(copy, ledger.bank(act))
        if play and cause.you:
            _switch_off(play, cause.you, copy)
    elif play:
        for card in (it for it in play.installed if it.copy == copy and not play.is_gone(it)):
            play.add(cause.name, GONE, what=card.pk)


def clear_away(play: Play) -> None:
    """As a run ends, the protection cards that left play come out of their slots."""
    for card in [each for each in play.installed if play.is_gone(each)]:
        facilities.collect(card.copy, play.facility.owner)
        card.delete()
        cards.hand_over(card.copy, ledger.bank(play.act))


def _linger(play: Play, cause: Cause, effect: Effect, on: str) -> None:
    match effect:
        case Perk():
            _grant(play, cause, effect)
        case fx.Stronger(by, many):
            play.add(cause.name, Kind.STRENGTH, amount=by, cards=many, asleep="card")
        case fx.Boost(titles, amount):
            for title in titles:
                play.add(cause.name, Kind.STRENGTH, amount=amount.base, what=title)
        case Lock.HIDDEN_NEXT:
            play.add(cause.name, LOCK, what=effect, cards=1, asleep="card")
        case Lock():
            once = effect in (Lock.NO_LEAVING_NOW, Lock.NO_CARDS_NEXT)
            asleep = "encounter" if effect is Lock.NO_CARDS_NEXT else ""
            play.add(cause.name, LOCK, what=effect, once=once, asleep=asleep)
        case fx.Later(when, effects):
            rule = Rule(effects, when=when)
            play.add(cause.name, LATER, what=str(rule), seat_id=on or None, copy=cause.copy)


def _grant(play: Play, cause: Cause, perk: Perk) -> None:
    if perk.kind is Kind.ACCESSES and play.run.won:
        play.run.change(accesses=max(0, play.run.accesses + perk.amount))
        return
    lasts = perk.kind in WHOLE_RUN or (cause.lasting if perk.lasting is None else perk.lasting)
    play.add(
        cause.name,
        perk.kind,
        seat_id=cause.you or None,
        copy=cause.copy,
        amount=perk.amount,
        what=perk.what,
        against=perk.against,
        once=not lasts,
        asleep="roll" if perk.deferred else "encounter" if perk.kind in _too_late(play) else "",
    )


def _too_late(play: Play) -> tuple[Kind, ...]:
    if not (play.is_at_a_card and play.encounter.skill):
        return ()
    return sums.BEFORE_THE_ROLL + (sums.SECOND_CHANCES if play.encounter.settled else ())
