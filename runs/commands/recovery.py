from django.db.models import QuerySet

from facilities.services import charge
from megagame.core.kit import dice, ledger
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Flag, Pick, Shown, Text, Whole, one_of, public
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.trackers import TAGS, WOUNDS
from runs import deeds, settings
from runs.commands.base import is_runner
from runs.models import Deed, Remedy
from runs.rules.between import NHS_SIDES, nhs_healed, nhs_most_dice

Treats = Remedy.Treats


def set_up(act: Act) -> None:
    for order, (name, treats, price, most) in enumerate(
        [
            ("The NHS", Treats.NHS, 0, None),
            ("Private healthcare", Treats.WOUNDS, 3, None),
            ("A safe house", Treats.TAGS, 0, 1),
            ("An identity scrub", Treats.TAGS, 3, None),
        ]
    ):
        Remedy.objects.create(
            game=act.game, name=name, treats=treats, price=price, most=most, order=order
        )


@public
def remedies(act: Act) -> QuerySet[Remedy]:
    return Remedy.objects.all()


@command(
    "recovery.take",
    who=is_runner,
    when=[during("action", "team_time")],
    offered=lambda act: not deeds.why_not_act(act, act.player, needs_to_be_fit=False),
    option=Pick(remedies),
    amount=Whole(0, 99),
    price=Shown(default=None),
)
def take(act: Act, option: Remedy, amount: int, price: int | None) -> str:
    """Spend your action recovering. `amount` is Wounds or Tags or, with the NHS, dice to roll."""
    seat, purse = act.player, purse_of(act.player)
    deeds.check_free(act, seat, needs_to_be_fit=False)
    tracker, with_dice = (
        TAGS if option.treats == Treats.TAGS else WOUNDS,
        option.treats == Treats.NHS,
    )
    if not option.open:
        raise Refused(f"{option} has closed.")
    if not (have := ledger.value(purse, tracker)):
        raise Refused(f"You have no {tracker.label}.")
    least, most = (0, nhs_most_dice(have)) if with_dice else (1, min(have, option.most or have))
    if not least <= amount <= most:
        raise Refused(f"Choose from {least} to {most} {'dice' if with_dice else tracker.label}.")
    cost = option.price * (1 if with_dice else amount)
    if price not in (None, cost):
        raise Refused(f"That now costs {count(cost, 'Credit')}.")

    charge(act, purse, cost, option.name)
    faces = dice.roll(act.game, f"nhs/{act.clock.turn}/{seat.code}", amount * with_dice, NHS_SIDES)
    healed = nhs_healed(faces) if with_dice else amount
    ledger.adjust(act, purse, tracker, -healed, option.name)
    rolled = {"runners": faces, "sides": NHS_SIDES, "needs": amount} if faces else None
    text = f"{option} removed {count(healed, tracker.label.removesuffix('s'))}."
    return deeds.record(act, seat, Deed.Kind.ACTION, text, rolled)


def may_buy_off(act: Act) -> None:
    if deeds.done(act, Deed.Kind.BUY_OFF).filter(seat=act.seat):
        raise Refused("You can buy off one Tag in each Team Time.")
    if not ledger.value(purse_of(act.player), TAGS):
        raise Refused("You have no Tags.")


@command("recovery.buy_off", who=is_runner, when=[during("team_time"), may_buy_off])
def buy_off(act: Act) -> str:
    """Pay to lose one Tag. It isn't your action."""
    purse = purse_of(act.player)
    charge(act, purse, act.setting(settings.TAG_PRICE), "Bought off a Tag")
    ledger.adjust(act, purse, TAGS, -1, "Bought off")
    return deeds.record(act, act.player, Deed.Kind.BUY_OFF, "Bought off a Tag.")


@command(
    "recovery.add",
    name=Text(60),
    treats=one_of(*Treats.values),
    price=Whole(0, 999),
    most=Whole(1, 99, default=None),
)
def add(act: Act, name: str, treats: str, price: int, most: int | None) -> str:
    """Offer runners another way to recover."""
    order = 10 + act.entry.number
    Remedy.objects.create(
        game=act.game, name=name, treats=treats, price=price, most=most, order=order
    )
    return f"Runners can now recover at {name}."


@command(
    "recovery.change",
    option=Pick(remedies),
    price=Whole(0, 999, default=None),
    open=Flag(default=True),
)
def change(act: Act, option: Remedy, price: int | None, open: bool) -> str:
    """Reprice a recovery option, close it or open it again."""
    option.change(price=option.price if price is None else price, open=open)
    return (
        f"{option} is open, at {count(option.price, 'Credit')}."
        if open
        else f"{option} has closed."
    )
