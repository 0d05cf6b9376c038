"""What cards put on each Team Time sheet, and what they leave Control to remember."""

from collections.abc import Iterator

from facilities.panels.defences import standing_of
from facilities.standing import Standing
from megagame.core.kit import ledger, numbers
from megagame.core.kit.models import Holder, Seat, Team
from megagame.core.kit.panel import Look, seats
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.upkeep.terms import Extra, Reminder
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.roles import CORPORATION
from megagame.running_hot_base.trackers import CREDITS, whose
from megagame.running_hot_base.wording import effects as fx
from megagame.running_hot_base.wording.effects import When
from megagame.running_hot_base.wording.perks import Kind
from megagame.running_hot_base.wording.rules import Rule
from runs import abilities, viruses


def extras(act: Act) -> Iterator[Extra]:
    for owner in Holder.objects.filter(game=act.game, kind=CORPORATION):
        standing = Standing.of(act, owner)
        for label, amount in standing.parts(Kind.INCOME):
            yield Extra(owner, CREDITS, amount, f"Income from {label}")
        for source, rule, times in standing.at(When.TEAM_TIME):
            yield from _paid(
                act, owner, f"{source.name} × {times}" if times > 1 else source.name, rule, times
            )

    known, held = (
        list(cards.catalogue(act, abilities.ABILITY)),
        list(cards.everywhere(act, EQUIPMENT)),
    )
    # A corporation's three seats have one purse, and two of one card pay once.
    paid: set[tuple[str, str, Rule]] = set()
    for seat in Seat.objects.filter(game=act.game).exclude(purse=None).select_related("purse"):
        own = (each for each in held if each.holder_id == seat.purse_id)
        for each in abilities.every_rule(seat, known, own, None):
            is_due = each.rule.when is When.TEAM_TIME and not each.rule.is_ability
            if (
                seat.purse
                and is_due
                and (once := (seat.purse.pk, each.name, each.rule)) not in paid
            ):
                paid.add(once)
                yield from _paid(act, seat.purse, each.name, each.rule, 1, seat.pk)


def _paid(
    act: Act, purse: Holder, why: str, rule: Rule, times: int, seat_id: str = ""
) -> Iterator[Extra]:
    for effect in rule.effects:
        if isinstance(effect, fx.Gain):
            tracker = act.system.tracker(effect.tracker)
            if (
                tracker.name
                in ledger.values([(holder := whose(act, purse, tracker)).pk])[holder.pk]
            ):
                yield Extra(holder, tracker, effect.amount.base * times, why)
        elif isinstance(effect, fx.Siphon):
            infected = viruses.planted(seat_id, effect.virus).values("facility__owner")
            if hosts := Holder.objects.filter(pk__in=infected, kind=CORPORATION):
                richest = max(hosts, key=lambda each: ledger.value(each, CREDITS))
                yield Extra(richest, CREDITS, -effect.credits, why)
                yield Extra(purse, CREDITS, effect.credits, why)


def reminders(look: Look) -> Iterator[Reminder]:
    for owner in (each for each in numbers.everyone(look) if each.kind == CORPORATION):
        for source in standing_of(look, owner).manual:
            yield Reminder(owner.name, source.name, source.printed)
    if manual := [
        it for it in cards.catalogue(look.scene, abilities.ABILITY) if not abilities.read(it)
    ]:
        names = {pk: seat.name for pk, seat in seats(look).items()}
        names |= Team.objects.filter(game=look.game).values_list("pk", "name")
        for card in manual:
            for holder in filter(names.__contains__, card.facts["holders"]):
                yield Reminder(names[holder], card.name, card.facts["effect"])
