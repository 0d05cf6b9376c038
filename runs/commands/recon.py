from django.db.models import QuerySet

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import ledger
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, public, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import CORPORATION
from research import technologies
from runs import deeds, intel, scouting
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
            scouting.warn(act, owner, target)
    else:
        shown, key = facts["reveals"] or 1, f"{key}/{act.clock.turn}/{seat.code}/lots"
        if facts["kind"] == RESEARCH and technology:
            scouting.find(act, seat, owner, technology, shown, key)
        elif facility:
            look = scouting.watch if facts["kind"] == PROTECTION else scouting.search
            look(act, seat, facility, shown, key)
        text = f"{card} on {target} worked. See your notebook."
    return deeds.record(act, seat, Deed.Kind.RECON, text, roll and roll.shown, card.pk)
