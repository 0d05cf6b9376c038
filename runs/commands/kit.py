"""Equipping and playing cards, and what runners do with their takings."""

from typing import Any

from django.db.models import Q, QuerySet

from facilities import staff
from megagame.core.kit import ledger, notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Field, Flag, Pick, Text, Whole, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Copy
from megagame.parts.roster.purses import has_purse, purse_of
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import RUNNER, RUNNERS
from megagame.running_hot_base.trackers import CREDITS, INCOME
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording import read_equipment
from megagame.running_hot_base.wording.perks import Kind, Perk
from megagame.running_hot_base.wording.rules import Rule
from megagame.running_hot_base.wording.terms import ALL, YOU, Amount
from runs import equipment
from runs.commands.base import move
from runs.commands.encounters import MOST_WORDING, understood
from runs.models import Intel, Member, Status
from runs.play import gear
from runs.play.table import Play
from runs.rules.tables import certificate_value


def within_reach(act: Act) -> QuerySet[Copy]:
    """A seat's own cards, and those lent to it as a Run Leader."""
    copies = Copy.objects.select_related("card")
    if act.overrules:
        return copies.filter(holder__kind=RUNNER)
    lenders = Member.objects.filter(
        lends=True, state=Member.State.IN, run__leader=act.seat, run__status=Status.RUNNING
    )
    return copies.filter(
        Q(holder=act.player.purse_id) | Q(holder__in=lenders.values("seat__purse"))
    )


@scoped
def gear_in_reach(act: Act) -> QuerySet[Copy]:
    return within_reach(act).filter(card__kind=EQUIPMENT)


def owner_of(play: Play, copy: Copy) -> Member:
    member = next((each for each in play.present if each.seat.purse_id == copy.holder_id), None)
    if member is None:
        raise Refused(f"{copy} belongs to someone who isn't on this run.")
    return member


def picker() -> dict[str, Field]:
    """The quick picker, for gear that the app can't read and for Control's modifiers."""
    signed = ("dice", "successes", "strength", "alerts", "accesses")
    counted = ("heal_wounds", "heal_tags", "prevent_wounds", "prevent_tags")
    return {
        **{name: Whole(-20, 20, default=0) for name in signed},
        **{name: Whole(0, 20, default=0) for name in counted},
        **{name: Flag(default=False) for name in ("reroll", "beat", "steal", "destroy", "lasting")},
        "wording": Text(MOST_WORDING, optional=True),
    }


def picked(act: Act, lasting: bool, wording: str, **values: int) -> list[Rule]:
    effects: list[fx.Effect] = []
    for name, amount in ((name, int(amount)) for name, amount in values.items() if amount):
        kind, _, harm = name.removesuffix("s").partition("_") if "_" in name else (name, "", "")
        if name in ("steal", "destroy"):
            effects.append(Perk(Kind.ABILITY, what=name))
        elif name == "alerts":
            effects.append(fx.Alerts(Amount(amount)))
        elif kind == "heal":
            effects.append(fx.Heal(YOU, harm, Amount(amount)))
        else:
            spans = lasting and kind != Kind.ACCESSES
            effects.append(
                Perk(Kind(kind), ALL if name == "reroll" else amount, harm, lasting=spans or None)
            )
    worded = understood(act, read_equipment, wording).rules if wording else ()
    if any(each.is_ability or each.moment in equipment.NOT_IN_RUNS for each in worded):
        raise Refused("That isn't something that is done in a run.")
    return [*[Rule(tuple(effects))] * bool(effects), *worded]


@command(
    "run.equip",
    who=RUNNERS,
    card=Pick(gear_in_reach),
    equipped=Flag(default=True),
)
def equip(act: Act, card: Copy, equipped: bool) -> str:
    """Put a permanent on, or take it off. It stays on from run to run."""
    running = Member.objects.filter(state=Member.State.IN, run__status=Status.RUNNING)
    if running.filter(seat__purse=card.holder_id).exists():
        raise Refused("Permanents are equipped before a run starts.")
    if equipped and (
        reason := equipment.why_not_equip(card, list(equipment.equipped(card.holder_id)))
    ):
        raise Refused(reason)
    card.change(form=equipment.EQUIPPED if equipped else "")
    done = f"{'equipped' if equipped else 'put away'} {card}"
    notices.notify(act, staff.of(card.holder), f"{act.player} {done} for you.", "kit")
    return f"{card.holder} {done}."


@move(
    "play",
    card=Pick(gear_in_reach),
    way=Whole(0, 20, default=0),
    note=Text(optional=True),
    **picker(),
)
def play_card(play: Play, card: Copy, way: int, note: str, **values: Any) -> None:
    """Play a card, or use a permanent. `way` says which of several uses, counting from 0.

    For a manual card, the other fields say what it does.
    """
    gear.play_card(play, owner_of(play, card), card, way, picked(play.act, **values), note)


@command(
    "run.read_card",
    who=RUNNERS,
    offered=lambda act: Intel.objects.filter(seat=act.seat, looks__gt=0).exists(),
    intel=Pick(scoped(lambda act: Intel.objects.filter(seat=act.seat))),
    card=Whole(0, 99),
)
def read_card(act: Act, intel: Intel, card: int) -> str:
    """Look at one of the cards of a facility that you spied on, counting from 0."""
    if not intel.looks:
        raise Refused("You have looked at as many of these as you may.")
    if card >= len(intel.items) or intel.items[card].get("read"):
        raise Refused("Choose a card that you haven't looked at.")
    # The runners who were there look over the leader's shoulder.
    for shared in Intel.objects.filter(game=act.game, order=intel.order, title=intel.title):
        items = [
            item | {"read": True} if i == card else item for i, item in enumerate(shared.items)
        ]
        shared.change(items=items, looks=max(0, shared.looks - 1))
    return f"{act.player} looked at {intel.items[card]['name']} ({intel})."


@command(
    "trade.cash_certificate",
    who=has_purse,
    offered=lambda act: cards.held(act.player.purse_id, equipment.CERTIFICATE).exists(),
    certificate=Pick(scoped(lambda act: cards.held(act.player.purse_id, equipment.CERTIFICATE))),
    dump=Flag(default=False),
)
def cash_certificate(act: Act, certificate: Copy, dump: bool) -> str:
    """Cash a stock certificate. It pays a quarter of Income; dumped, half, and lowers it."""
    issuer, purse = Holder.objects.get(pk=certificate.card.facts["about"]), purse_of(act.player)
    worth = certificate_value(ledger.value(issuer, INCOME), dump)
    ledger.adjust(act, purse, CREDITS, worth, f"Cashed a {certificate}")
    if dump:
        ledger.adjust(act, issuer, INCOME, -1, "A stolen stock certificate was dumped")
        text = "A stolen stock certificate was dumped, which lowers your Income by 1."
        notices.notify(act, staff.of(issuer), text)
    cards.hand_over(certificate, ledger.bank(act))
    return f"{purse} {'dumped' if dump else 'cashed'} a {certificate} for {count(worth, 'Credit')}."
