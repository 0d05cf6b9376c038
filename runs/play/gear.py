"""Equipment at work in a run."""

from collections.abc import Iterable

from megagame.core.kit import ledger
from megagame.core.kit.errors import Refused
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.running_hot_base.wording.effects import Lock, sentences
from megagame.running_hot_base.wording.equipment import Kind, Perk
from runs import equipment
from runs.models import Edge, Member, Step
from runs.play import consequence, encounter, group
from runs.play.table import Play, RunState

# These can still change a roll that has been lost. The rest wait for the next one.
SECOND_CHANCES = (Kind.REROLL, Kind.SUCCESSES, Kind.BEAT)
BEFORE_THE_ROLL = (Kind.SKILL, Kind.DICE, Kind.STRENGTH)
WHOLE_RUN = (Kind.ACCESSES, Kind.ABILITY, Kind.PAYOUT, Kind.LATE_TOLL)
DRAWBACKS = (Kind.TOLL, Kind.LATE_TOLL, Kind.ALERTS)
MOST_EDGES = 60


def put_on(play: Play) -> None:
    """Both sides see what is equipped. Permanents that need no tap start to work at once."""
    for member in play.present:
        if worn := list(equipment.equipped(member.seat.purse_id)):
            play.say(f"{member.seat} has {listed(worn)} equipped.")
        for copy in worn:
            if (gear := equipment.gear(copy.card)) and not gear.once_per_run:
                _grant(play, gear.perks, member.seat_id, copy.card.name, lasting=True)


def hand(member: Member) -> list[Copy]:
    """The cards that this runner could tap: one of each."""
    held = cards.held(member.seat.purse_id, equipment.EQUIPMENT)
    tappable = (
        copy
        for copy in held
        if not equipment.is_permanent(copy.card)
        or (copy.form == equipment.EQUIPPED and not equipment.is_passive(copy.card))
    )
    return list({copy.card_id: copy for copy in tappable}.values())


def _only_prevents(perks: Iterable[Perk]) -> bool:
    useful = (p for p in perks if p.kind not in DRAWBACKS or p.amount < 0)
    return {perk.kind for perk in useful} == {Kind.PREVENT}


def why_not_play(table: RunState, member: Member, copy: Copy, declared: Iterable[Perk] = ()) -> str:
    gear = equipment.gear(copy.card)
    if table.run.step == Step.ENDING and _only_prevents(gear.perks if gear else declared):
        return "No gear prevents the price of ignoring End the Run."
    if equipment.is_permanent(copy.card):
        if copy.form != equipment.EQUIPPED:
            return f"{copy} wasn't equipped for this run."
        if equipment.is_passive(copy.card):
            return f"{copy} is at work already."
        # Nothing else limits how often a manual permanent is used.
        if len(table.edges) >= MOST_EDGES and gear is None:
            return f"This run has {MOST_EDGES} effects in force. Use some up, or ask Control."
        return f"{copy} has been used this run." if copy.pk in table.run.spent else ""
    if lock := table.locked(Lock.NO_CARDS, Lock.NO_CARDS_NEXT):
        return f"{lock.source} stops the runners playing cards."
    if member.seat_id in table.encounter.played:
        return f"{member.seat} has played a card in this encounter."
    return ""


def play_card(play: Play, member: Member, copy: Copy, declared: list[Perk], note: str) -> None:
    if reason := why_not_play(play, member, copy, declared):
        raise Refused(reason)
    gear, category = equipment.gear(copy.card), copy.card.facts["category"]
    if gear is None and not (declared or note):
        raise Refused(f"The app can't read {copy}. Say what it does as you play it.")
    if gear and declared:
        raise Refused(f"The app reads {copy} itself, so there is nothing to declare.")
    if category != equipment.Category.PERMANENT:
        play.encounter.change(played=[*play.encounter.played, member.seat_id])
        cards.hand_over(copy, ledger.bank(play.act))
    elif gear:
        play.run.change(spent=[*play.run.spent, copy.pk])
    text = f"{member.seat} plays {copy}: {copy.card.facts['effect']}"
    if gear is None:
        meaning = f"{sentences(declared)} {note}" if declared else note
        text = f"{text.rstrip('.')}. Declared as: {meaning.strip()}"
    play.say(text, play.watching)
    play.tell(f"{play.act.player} played your {copy}.", member.seat)
    lasting = category == equipment.Category.THIS_RUN
    take_effect(play, gear.perks if gear else declared, member.seat_id, copy.card.name, lasting)


def take_effect(
    play: Play, perks: Iterable[Perk], seat_id: str | None, source: str, lasting: bool
) -> None:
    """Apply perks in mid-run, which may rescue a lost roll or change its consequence."""
    perks, rolled = list(perks), play.encounter.skill
    losing = bool(rolled) and not play.encounter.settled
    late = BEFORE_THE_ROLL if losing else BEFORE_THE_ROLL + SECOND_CHANCES if rolled else ()
    _grant(play, perks, seat_id, source, lasting, too_late=late)
    if not group.drop_incapacitated(play) or not losing:
        return
    fits = ("", rolled, play.installation.kind)
    chances = [perk for perk in perks if perk.kind in SECOND_CHANCES and perk.against in fits]
    if rerolls := sum(perk.amount for perk in chances if perk.kind is Kind.REROLL):
        dice = play.encounter.dice
        faces = encounter.reroll(play, dice["runners"], dice["sides"], rerolls)
        play.encounter.change(dice=dice | {"runners": faces})
    if chances and encounter.judge(play):
        consequence.overturn(play)
    elif play.run.step != Step.CHARGE:
        consequence.ask(play)


def _grant(
    play: Play,
    perks: Iterable[Perk],
    seat_id: str | None,
    source: str,
    lasting: bool,
    too_late: tuple[Kind, ...] = (),
) -> None:
    for perk in perks:
        if perk.kind in (Kind.HEAL, Kind.TOLL):
            delta = -perk.amount if perk.kind is Kind.HEAL else perk.amount
            purse = play.purse(seat_id or play.run.leader_id)
            ledger.adjust(play.act, purse, group.HARMS[perk.what], delta, source)
        elif perk.kind is Kind.ALERTS:
            play.raise_alerts(perk.amount)
        elif perk.kind is Kind.ACCESSES and play.run.won:
            play.run.change(accesses=max(0, play.run.accesses + perk.amount))
        else:
            lasts = perk.kind in WHOLE_RUN or (lasting if perk.lasting is None else perk.lasting)
            Edge.objects.create(
                game=play.act.game,
                run=play.run,
                seat_id=seat_id,
                source=source,
                kind=perk.kind,
                amount=perk.amount,
                what=perk.what,
                against=perk.against,
                once=not lasts,
                asleep="encounter" if perk.kind in too_late else "",
            )
    play.reread()
