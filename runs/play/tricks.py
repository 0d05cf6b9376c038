"""What gear does to the course of a run: rescuing a roll, dodging a card, bending the accesses."""

from facilities.models import Facility
from megagame.core.kit import dice
from megagame.core.kit.words import listed
from megagame.running_hot_base.wording.effects import Act
from megagame.running_hot_base.wording.perks import Kind, Perk
from research import technologies
from runs.models import Status, Step
from runs.play import access, causes, consequence, encounter, ending, group, losses, sums
from runs.play.causes import Cause
from runs.play.table import ENDING, GONE, SWAP, Play
from runs.rules.outcome import Outcome
from runs.rules.tables import nudged

SISTER = "sister"


def follow_through(play: Play, cause: Cause, outcome: Outcome | None) -> None:
    """After a rule has been played in mid-run."""
    if outcome is None or play.run.status != Status.RUNNING:
        return
    faced = play.awake(ENDING)
    if outcome.does(Act.DESTROY):
        play.add(play.card.name, GONE, what=play.installation.pk)
    if (
        outcome.does(Act.LEAVE)
        and (member := play.member(cause.you or play.run.leader_id)) in play.present
        and member
    ):
        group.leave(play, member, freely=False)
    if play.run.status != Status.RUNNING or not group.drop_incapacitated(play):
        return
    if outcome.does(Act.DESTROY) or outcome.does(Act.CANCEL):
        play.encounter.change(settled=True, asked="")
        encounter.breathe(play)
    elif outcome.does(Act.IGNORE_END):
        ending.turn_into_retry(play, cause.you)
    elif swap := outcome.does(Act.SWAP):
        _swap(play, cause, swap.on)
    elif play.run.step == Step.ACCESS:
        _inside(play, outcome)
    elif play.is_at_a_card and play.encounter.skill and not play.encounter.settled:
        _second_chance(play, [it.effect for it in outcome.rest if isinstance(it.effect, Perk)])
    elif play.run.step == Step.ENDING and faced:
        ending.go_on(play)


def _second_chance(play: Play, perks: list[Perk]) -> None:
    here = play.encounter
    fits = ("", here.skill, play.installation.kind)
    chances = [
        it
        for it in perks
        if it.kind in sums.SECOND_CHANCES and it.against in fits and not it.deferred
    ]
    if chances:
        pool, rolled = sums.challenge_pool(play, here.skill), here.dice
        rerolls = sum(perk.amount for perk in chances if perk.kind is Kind.REROLL)
        faces = encounter.reroll(
            play, rolled["runners"], rolled["sides"], rerolls, pool.faces.needs
        )
        faces = nudged(
            faces, (it.amount for it in chances if it.kind is Kind.FACE), pool.faces.needs
        )
        here.change(
            dice=rolled | encounter.as_helped(pool) | {"runners": faces, "sides": rolled["sides"]}
        )
    if chances and encounter.judge(play):
        consequence.overturn(play)
    elif play.run.step != Step.CHARGE:
        consequence.ask(play)


def _swap(play: Play, cause: Cause, aim: str) -> None:
    here = play.encounter
    further = [
        i for i, each in enumerate(play.stack) if i > here.position and not play.is_gone(each)
    ]
    other = {causes.NEXT: further[:1], causes.INNERMOST: further[-1:]}.get(aim)
    if other == []:
        play.say("There is no card further in, so nothing changes.")
        return
    places = f"{here.position} {other[0] if other else aim}"
    here.change(declared_challenge="")
    play.add(cause.name, SWAP, what=places, amount=len(play.awake(SWAP)))
    play.run.change(step="")
    encounter.approach(play)


def _inside(play: Play, outcome: Outcome) -> None:
    if outcome.does(Act.REVEAL):
        stored = list(losses.untouched(play))
        for each in stored:
            access.see(play, each)
        play.say(f"The runners find {listed(stored) or 'no technology'} here.", play.watching)
    if sister := outcome.does(Act.SISTER):
        there = Facility.objects.get(pk=sister.on)
        play.spend(SISTER)
        if found := dice.shuffled(
            play.act.game, f"{play.run.key}/{SISTER}", technologies.stored_in(there)
        ):
            play.say(f"The runners reach into {there}.", play.watching)
            access.take_up(play, found[0])
            return
        play.say(f"{there} stores nothing.", play.watching)
    if not play.run.accesses:
        access.get_out(play)
