from django.db.models import QuerySet

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import dice, ledger, notices
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, public, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import CORPORATION, SECURITY
from research import technologies
from research.models import Storage
from runs import deeds, intel
from runs.commands.base import is_runner
from runs.equipment import Category
from runs.models import Deed

ABILITY = "ability"
PROTECTION, CONTENTS, RESEARCH = KINDS = ("protection", "contents", "research")


def uses_left(scene: Scene, copy: Copy) -> int:
    used = deeds.done(scene, Deed.Kind.RECON).filter(using=copy.pk)
    return int(copy.card.facts["uses"] or 1) - len(used)


@scoped
def own_cards(act: Act) -> QuerySet[Copy]:
    return cards.held(act.player.purse_id, intel.RECON)


@command(
    "recon.scout",
    who=is_runner,
    when=[during("setup")],
    offered=lambda act: any(uses_left(act, each) for each in own_cards(act)),
    card=Pick(own_cards),
    facility=Pick(facilities.open_facilities, optional=True),
    corporation=Pick(public(lambda act: Holder.objects.filter(kind=CORPORATION)), optional=True),
    technology=Pick(technologies.published, optional=True),
)
def scout(
    act: Act,
    card: Copy,
    facility: Facility | None,
    corporation: Holder | None,
    technology: Card | None,
) -> str:
    """Look into a facility or, with a research card, for a corporation's technology."""
    seat, facts = act.player, card.card.facts
    if facts["kind"] == RESEARCH:
        if corporation is None or technology is None:
            raise Refused("Name a corporation and a technology.")
        owner, target = corporation, f"{technology} at {corporation}"
    elif facility is None:
        raise Refused("Name a facility.")
    else:
        owner, target = facility.owner, facility.name
    if uses_left(act, card) <= 0:
        raise Refused(f"You can't use {card} again this turn.")

    facilities.charge(act, purse_of(seat), facts["use_cost"] or 0, f"Reconnaissance: {card}")
    key = f"recon/{len(deeds.done(act, Deed.Kind.RECON).filter(seat=seat))}"
    roll = deeds.roll_skill(act, seat, facts["skill"], key) if facts["skill"] else None
    if facts["category"] == Category.SINGLE_USE:
        cards.hand_over(card, ledger.bank(act))

    if roll and roll.successes < (needed := facts["successes"] or 1):
        text = f"{card} on {target} failed: it needed {count(needed, 'success', 'successes')}."
        if facts["warns"] == "yes":
            text += " Security may have noticed."
            for guard in owner.seats.filter(role=SECURITY):
                notices.tell(act, guard, f"Somebody has been looking into {target}.", "your guards")
    else:
        shown, key = facts["reveals"] or 1, f"{key}/{act.clock.turn}/{seat.code}/lots"
        if facts["kind"] == RESEARCH and technology:
            _find(act, owner, technology, shown, key)
        elif facility:
            (_watch if facts["kind"] == PROTECTION else _search)(act, facility, shown, key)
        text = f"{card} on {target} worked. See your notebook."
    return deeds.record(act, seat, Deed.Kind.RECON, text, roll and roll.shown, card.pk)


def _watch(act: Act, facility: Facility, most: int, key: str) -> None:
    outermost = [intel.seen(each.copy.card) for each in facilities.layout(facility)[:most]]
    title = f"The outermost protection in {facility}, {count(most, 'card')} deep"
    intel.note(act, act.player.pk, title, outermost, facility)


def _locate(act: Act, technology: Card, facility: Facility) -> None:
    cards.mint(
        act,
        technology,
        purse_of(act.player),
        technologies.Form.LOCATION,
        facility=facility.name,
        turn=act.clock.turn,
    )


def _search(act: Act, facility: Facility, most: int, key: str) -> None:
    found = dice.shuffled(act.game, key, technologies.stored_in(facility))[:most]
    for each in found:
        _locate(act, each.copy.card, facility)
    intel.note(
        act,
        act.player.pk,
        f"Technologies in {facility}",
        [{"name": str(each)} for each in found],
        facility,
    )


def _find(act: Act, owner: Holder, technology: Card, choices: int, key: str) -> None:
    kept = Storage.objects.filter(facility__owner=owner, copy__card=technology)
    if (storage := kept.order_by("copy__form", "facility__code").first()) is None:
        intel.note(act, act.player.pk, f"{owner} doesn’t have {technology}", [], None)
        return
    places = list(facilities.open_facilities(act).filter(owner=owner))
    decoys = dice.shuffled(act.game, key, [each for each in places if each != storage.facility])[
        : choices - 1
    ]
    if not decoys:
        _locate(act, technology, storage.facility)
    named = [{"name": each.name} for each in places if each == storage.facility or each in decoys]
    title = f"{technology} is in{' one of these' if decoys else ''}"
    intel.note(act, act.player.pk, title, named, None)
