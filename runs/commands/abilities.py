"""Using an ability, and what comes of it."""

from dataclasses import replace

from django.db.models import QuerySet

from facilities import services as facilities
from facilities import staff
from facilities.commands import budgets, building, own_facilities
from facilities.models import Facility, FacilityType
from megagame.core.kit import ledger, notices
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import command, during, players
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Flag, Pick, Text, Whole, public, scoped
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.lingo import Talents, as_facts
from megagame.running_hot_base.roles import CORPORATION, SECURITY
from megagame.running_hot_base.wording import effects as fx
from research import decks
from research.commands import a_suit
from research.rules import Face
from runs import abilities, deeds, equipment, scouting
from runs.abilities import Ability
from runs.commands.base import is_runner, runner_seats
from runs.models import Deed, Member, Status
from runs.play import triggers
from runs.play.causes import Cause
from runs.play.table import runners_at
from runs.rules.outcome import Outcome


def own(act: Act) -> dict[str, Ability]:
    return {each.id: each for each in abilities.usable_by(act, act.player)}


@public
def others(act: Act) -> QuerySet[Holder]:
    return Holder.objects.filter(kind=CORPORATION).exclude(pk=act.player.purse_id)


@scoped
def known_types(act: Act) -> QuerySet[FacilityType]:
    return building.buildable(act.player.purse) if act.player.purse else FacilityType.objects.none()


@command(
    "ability.use",
    who=players,
    offered=lambda act: bool(own(act)),
    ability=Choice(own),
    facility=Pick(facilities.open_facilities, optional=True),
    runner=Pick(runner_seats, optional=True),
    corporation=Pick(others, optional=True),
    type=Pick(known_types, optional=True),
    name=Text(60, optional=True),
    suit=a_suit(optional=True),
    value=Whole(1, 20, default=None),
)
def use(act: Act, ability: Ability, runner: Seat | None, **aimed: object) -> str:
    """Use an ability. Name what it is aimed at, and any suit, value or facility that it makes."""
    seat, rule = act.player, ability.rule
    earlier = Deed.objects.filter(game=act.game, kind=Deed.Kind.ABILITY, using=ability.id)
    during(*ability.phases)(act)
    if not ability.uses_left(act.clock.turn, earlier.values_list("turn", flat=True)):
        raise Refused(f"{ability} can be used {ability.limit}.")
    if Member.objects.filter(seat=seat, state=Member.State.IN, run__status=Status.RUNNING).exists():
        raise Refused("Abilities are used outside runs.")
    target = rule.aim and (aimed | {"runner": runner})[rule.aim.at]
    if rule.aim and not target:
        raise Refused(f"Choose a {rule.aim.at}.")
    aim = {name: str(getattr(each, "pk", each)) for name, each in aimed.items() if each}
    aim |= _checked(act, ability, aim) | {
        "key": f"ability/{ability.name}/{seat.code}/{len(earlier)}"
    }
    _pay(act, ability, aim)
    that = runner if rule.aim and rule.aim.at == "runner" else None
    cause = Cause(
        ability.name,
        ability.copy.pk if ability.copy else "",
        seat.pk,
        that.pk if that else "",
        aim=aim,
    )

    test = rule.aim and rule.aim.matching
    if test and that and not test.holds(runners_at([that])[0].total(test.what)):
        # A refusal would tell them that runner's numbers for nothing.
        result = f"Nothing came of it: it needs a runner with {test.what.title()} of {test.range}."
    else:
        result = follow_through(act, cause, triggers.do(act, None, rule, cause))
    if ability.copy and not equipment.is_permanent(ability.copy.card):
        cards.hand_over(ability.copy, ledger.bank(act))
    text = f"{ability}{f' on {target}' if target else ''}: {result}"
    return deeds.record(act, seat, Deed.Kind.ABILITY, text, using=ability.id)


def _checked(act: Act, ability: Ability, aim: dict[str, str]) -> dict[str, str]:
    """Refuses what is missing from its aim, and returns what needn't have been said."""
    if ability.does(fx.Act.BUILD) and not aim.keys() >= {"type", "name"}:
        raise Refused("Choose a type of facility, and name it.")
    if ability.does(fx.Act.DIRECT):
        if not is_runner(act.player):
            raise Refused("Only a runner or a freelancer can be hired to direct.")
        deeds.check_free(act, act.player)
    for adding in ability.does(fx.AddResearch):
        assert isinstance(adding, fx.AddResearch)
        suit, value = adding.suit or aim.get("suit"), int(aim.get("value", adding.least))
        if not (suit and adding.least <= value <= adding.most):
            raise Refused(f"Choose a suit, and a value from {adding.least} to {adding.most}.")
        return {"suit": suit, "value": str(value)}
    return {}


def _pay(act: Act, ability: Ability, aim: dict[str, str]) -> None:
    if (price := ability.rule.price) and price.of == "credits":
        facilities.charge(act, purse_of(act.player), price.amount, ability.name)
    elif price:
        points = price.amount * (int(aim["value"]) if price.of == "value" else 1)
        decks.spend(act, purse_of(act.player), {aim["suit"]: points}, ability.name)


def follow_through(act: Act, cause: Cause, outcome: Outcome | None) -> str:
    """Does what only abilities do, and says what its user learns."""
    if outcome is None:
        return "It has a choice for you to make."
    seat = Seat.objects.get(pk=cause.you)
    for effect, _ in outcome.rest:
        _do(act, seat, cause, effect)
    if outcome.does(fx.Act.DIRECT):
        return "Your offer is with its Security."
    if cause.that in ("", cause.you):
        scouted = any(isinstance(it, fx.Scout) and it.amount for it, _ in outcome.rest)
        return " ".join([*outcome.lines(), *["See your notebook."] * scouted])
    # What it did to another runner's numbers is for them to know.
    them = Seat.objects.get(pk=cause.that)
    if theirs := " ".join(outcome.lines_of(them.pk)):
        notices.notify(act, them, f"Someone used {cause.name} on you. {theirs}")
    own_part = replace(outcome, runners={seat.pk: outcome.runners[seat.pk]})
    return " ".join(own_part.lines()).replace("No effect.", "Done.")


def _do(act: Act, seat: Seat, cause: Cause, effect: fx.Effect) -> None:
    aim = cause.aim
    facility = facilities.everywhere(act).filter(pk=aim.get("facility")).first()
    match effect:
        case fx.Scout(technologies, amount) if facility and amount:
            look = scouting.search if technologies else scouting.watch
            look(act, seat, facility, amount.base, f"{aim['key']}/lots")
        case fx.Act.WARN if facility:
            scouting.warn(act, facility.owner, facility.name)
        case fx.Act.DIRECT if facility:
            _offer(act, seat, facility)
        case fx.Act.BAR:
            them = Seat.objects.get(pk=cause.that)
            text = f"{cause.name} bars you from starting a run this turn."
            deeds.record(act, them, Deed.Kind.BARRED, text)
            notices.notify(act, them, text, "now")
        case fx.Act.BUILD:
            owner, kind = (
                Holder.objects.get(pk=aim["corporation"]),
                FacilityType.objects.get(pk=aim["type"]),
            )
            building.order(act, purse_of(seat), owner, kind, aim["name"])
            text = f"{purse_of(seat)} is building {aim['name']}, a {kind} facility, for you."
            notices.notify(act, staff.of(owner), text, "sites")
        case fx.AddResearch():
            face = Face(aim["suit"], int(aim["value"]))
            facts = {"deck": "made", "suit": face.suit, "value": face.value, "marking": ""}
            fields = {"name": str(face), "facts": facts | as_facts(Talents.of(act).lingo)}
            card, _ = Card.objects.get_or_create(
                fields, game=act.game, kind=decks.RESEARCH_CARD, code=f"{cards.CUSTOM}{face}"
            )
            cards.mint(act, card, purse_of(seat))


def _offer(act: Act, seat: Seat, facility: Facility) -> None:
    if facility.is_plot:
        raise Refused(f"{facility} has no Security to hire you.")
    deeds.done(act, Deed.Kind.OFFER).filter(seat=seat).delete()
    text = f"{seat} offers to direct Security at {facility}."
    deeds.record(act, seat, Deed.Kind.OFFER, text, using=facility.pk)
    notices.notify(act, staff.of(facility.owner, SECURITY), text, "now/hired-guns")


@scoped
def offers(act: Act) -> QuerySet[Deed]:
    return deeds.done(act, Deed.Kind.OFFER).filter(using__in=own_facilities(act).values("pk"))


@command(
    "facility.hire",
    who=roles(SECURITY),
    when=[budgets.IN_TIME],
    offered=lambda act: offers(act).exists(),
    offer=Pick(offers),
    accept=Flag(default=True),
)
def hire(act: Act, offer: Deed, accept: bool) -> str:
    """Answer a runner who offers to direct Security. It is their action for the turn."""
    runner, facility = offer.seat, facilities.everywhere(act).get(pk=offer.using)
    offer.delete()
    if not accept:
        notices.notify(act, runner, f"Your offer to direct at {facility} was turned down.")
        return f"Turned down {runner}’s offer to direct at {facility}."
    budgets.no_run_yet(act)
    if deeds.why_not_act(act, runner):
        raise Refused(f"{runner} is no longer free to.")
    if facility.director and is_runner(facility.director):
        raise Refused(f"{facility.director} is already directing there.")
    facility.change(director=runner)
    text = f"Directing Security at {facility}."
    notices.notify(act, runner, f"You are hired. {text}", "now")
    return deeds.record(act, runner, Deed.Kind.ACTION, text)
