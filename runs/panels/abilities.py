"""A seat's abilities, the questions that cards put to it, and offers to direct."""

from collections import defaultdict

from facilities import services as facilities
from facilities.commands.building import buildable
from facilities.models import Facility
from facilities.panels.defences import corporation, standing_of
from megagame.core.kit import numbers
from megagame.core.kit.audiences import EVERYONE, Per, roles
from megagame.core.kit.panel import Data, Look, panel, seats, shared
from megagame.core.kit.sieves import Sieve
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import CORPORATE, CORPORATION, RUNNING_ROLES, SECURITY
from megagame.running_hot_base.wording import effects as fx
from runs import abilities as rules
from runs import deeds
from runs.abilities import Ability
from runs.models import Deed, Pending
from runs.panels import own


@shared
def _known(look: Look) -> list[Card]:
    return list(cards.catalogue(look.scene, rules.ABILITY))


@shared
def _held(look: Look, purse: str | None) -> list[Copy]:
    cards.follow(look, purse, EQUIPMENT)
    return list(cards.held(purse, EQUIPMENT))


@Sieve
def _uses(look: Look) -> dict[str, list[int]]:
    """By ability, the turn of each use."""
    look.watch(Deed)
    turns, used = defaultdict(list), Deed.objects.filter(game=look.game, kind=Deed.Kind.ABILITY)
    for using, turn in used.values_list("using", "turn"):
        turns[using].append(turn)
    return turns


def _usable(look: Look) -> list[Ability]:
    standing = standing_of(look, corporation(look)) if look.viewer.within(CORPORATE) else None
    every = rules.every_rule(look.seat, _known(look), _held(look, look.seat.purse_id), standing)
    return [each for each in every if each.rule.is_ability]


def _shown(look: Look, ability: Ability) -> Data:
    left = ability.uses_left(look.clock.turn, _uses(look, ability.id) or ())
    why_not = ""
    if look.clock.phase not in ability.phases:
        phases = (look.scene.system.phase(each).label for each in ability.phases)
        why_not = f"It is used in {listed(phases, 'or')}."
    elif not left:
        why_not = f"Used up for this {ability.limit.per}."
    return {
        "id": ability.id,
        "name": ability.name,
        "printed": ability.printed,
        "price": str(ability.rule.price or ""),
        "left": left if ability.limit.times < rules.MOST_A_TURN else None,
        "why_not": why_not,
    }


@panel("runs/abilities", EVERYONE, Per.SEAT)
def abilities(look: Look) -> Data:
    own_cards = (each for each in _known(look) if rules.whose(each, look.seat))
    idle = (
        it
        for it in own_cards
        if not ((read := rules.read(it)) and any(r.is_ability for r in read.rules))
    )
    return {
        "usable": [_shown(look, each) for each in _usable(look)],
        "others": [
            {"name": it.name, "text": it.facts["effect"], "automatic": bool(rules.read(it))}
            for it in idle
        ],
        "results": [each.text for each in own.deeds_done(look) if each.kind == Deed.Kind.ABILITY][
            :3
        ],
    }


@panel("runs/ability", EVERYONE, Per.SEAT)
def ability(look: Look) -> Data:
    """What one ability can be aimed at."""
    found = next((each for each in _usable(look) if each.id == look.query.get("ability")), None)
    if found is None:
        return {}
    data, aim = _shown(look, found), found.rule.aim
    if aim and aim.at == "facility":
        places = facilities.open_facilities(look.scene)
        data["facilities"] = [
            {"id": f.pk, "name": f.name, "kind": "" if f.is_plot else f.owner.name} for f in places
        ]
    elif aim and aim.at == "runner":
        runners = (each for each in seats(look).values() if each.role in RUNNING_ROLES)
        data |= {
            "runners": [{"id": it.pk, "name": it.name} for it in runners],
            "blind": bool(aim.matching),
        }
    elif aim and look.seat.purse:
        others = (
            it for it in numbers.everyone(look) if it.kind == CORPORATION and it != look.seat.purse
        )
        data["corporations"] = [{"id": each.pk, "name": each.name} for each in others]
        data["types"] = [
            {"id": it.pk, "name": it.name, "kind": f"costs {it.cost}"}
            for it in buildable(look.seat.purse)
        ]
    for adding in found.does(fx.AddResearch):
        assert isinstance(adding, fx.AddResearch)
        data["suits"] = [
            {"id": it, "name": it.title()}
            for it in Talents.of(look).lingo.suits
            if adding.suit in ("", it)
        ]
        data |= {"least": adding.least, "most": adding.most}
    return data


def question(pending: Pending, sees_all: bool) -> Data:
    """Another runner's hand isn't named, even to a leader who chooses for them."""
    return {
        "id": pending.pk,
        "source": pending.cause["name"],
        "seat": pending.seat.name,
        "prompt": pending.prompt,
        "options": [
            {
                "value": value,
                "label": f"Card {place} in their hand" if private and not sees_all else label,
            }
            for place, (value, label, private) in enumerate(pending.options, 1)
        ],
    }


@shared
def pending(look: Look) -> list[Pending]:
    look.watch(Pending)
    return list(Pending.objects.filter(game=look.game).select_related("seat"))


@panel("runs/questions", EVERYONE, Per.SEAT)
def questions(look: Look) -> Data:
    """But for those that hold up a run, which are shown in it."""
    control = look.viewer.is_control
    mine = (
        it for it in pending(look) if not it.holds_up and (control or it.seat_id == look.seat.pk)
    )
    return {"questions": [question(each, sees_all=True) for each in mine], "for_others": control}


@Sieve
def _offers(look: Look) -> dict[str, list[Data]]:
    """By the owner of the facility."""
    look.watch(Deed)
    found = defaultdict[str, list[Data]](list)
    if offers := list(deeds.done(look.scene, Deed.Kind.OFFER)):
        look.watch(Facility)
        places = Facility.objects.filter(pk__in=[each.using for each in offers])
        owners = dict(places.values_list("pk", "owner"))
        for each in (it for it in offers if it.using in owners):
            found[owners[each.using]].append({"id": each.pk, "text": each.text})
    return found


@panel("runs/hired_guns", roles(SECURITY), Per.TEAM)
def hired_guns(look: Look) -> Data:
    offers = _offers(look, corporation(look).pk) or []
    return {"offers": offers if look.clock.phase != "team_time" else []}
