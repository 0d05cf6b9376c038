"""Control moves any card, makes one up, or calls for a roll."""

from django.db.models import QuerySet

from facilities.models import Installation
from megagame.core.kit import dice, ledger
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, Reference
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.panel import Data, Look, panel
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.roster.purses import purses, tell_owner
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.lingo import Talents, as_facts
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from research.decks import RESEARCH_CARD
from research.models import Storage
from runs import deeds

SIDES = 8


def held(act: Act) -> QuerySet[Copy]:
    return Copy.objects.exclude(holder__owner="")


@command("card.move", card=Reference(held), to=Pick(lambda act: purses()))
def move(act: Act, card: Copy, to: Holder) -> str:
    """Take a card from wherever it is and give it to anyone. The bank takes it out of play."""
    was = card.holder
    installed, stored = (
        model.objects.filter(copy=card).first() for model in (Installation, Storage)
    )
    place = installed or stored
    if to == was and not place:
        raise Refused(f"{to} has that already.")
    if place and place.facility.busy:
        raise Refused(f"Runners are inside {place.facility}. Stop the run first, or wait.")
    if card.card.kind == RESEARCH_CARD and act.clock.phase == "action":
        raise Refused("Research cards are on the table until Action ends.")

    if isinstance(stored, Storage) and card.card.kind == TECHNOLOGY:
        technologies.steal(act, stored, to)
    else:
        if place:
            place.delete()
        cards.hand_over(card, to, card.form if card.card.kind == TECHNOLOGY else "")
    if to != was:
        tell_owner(act, to, f"Control gave {card} to {to}.", "")
    tell_owner(act, was, f"Control took {card} from {place.facility if place else was}.", "")
    return f"Moved {card} from {place.facility if place else was} to {to}."


@panel("running_hot/any_card")
def any_card(look: Look) -> Data:
    everyone = purses().filter(game=look.game).exclude(kind=Holder.BANK)
    holder = everyone.filter(pk=look.query.get("holder")).first()
    copies = Copy.objects.filter(holder=holder).select_related(
        "card", "installation__facility", "storage__facility"
    )

    def where(copy: Copy) -> str:
        place = getattr(copy, "installation", None) or getattr(copy, "storage", None)
        return ", ".join(
            filter(None, [copy.card.kind, copy.form, place and f"in {place.facility}"])
        )

    return {
        "holders": list(everyone.values("id", "name")),
        "holder": holder and holder.name,
        "bank": ledger.bank(look.scene).pk,
        "cards": [
            {"id": each.pk, "name": each.card.name, "kind": where(each)}
            for each in copies.order_by("card__kind", "card__name")
        ],
    }


def invent(act: Act, name: str, effect: str, category: str) -> Card:
    facts = {"category": category, "effect": effect, "cost": None}
    return cards.invent(act, EQUIPMENT, name, facts | as_facts(Talents.of(act).lingo))


def roll(act: Act, seat: Seat, what: str | int, purpose: str) -> tuple[int, Data]:
    if isinstance(what, str):
        rolled = deeds.roll_skill(act, seat, what, purpose)
    else:
        rolled = deeds.Roll(dice.roll(act.game, purpose, what, SIDES), SIDES)
    return rolled.successes, rolled.shown
