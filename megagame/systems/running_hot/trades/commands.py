from collections.abc import Callable

from django.db.models import Q, QuerySet
from django.utils.text import Truncator

from megagame.core import ledger
from megagame.core.command import command
from megagame.core.errors import Malformed, Refused
from megagame.core.fields import Flag, Ids, Pick, Text, Whole, Wholes
from megagame.core.models import Seat
from megagame.core.notices import notify
from megagame.core.paging import Current
from megagame.core.scene import Act
from megagame.core.words import count, listed
from megagame.systems.running_hot.models import Offer
from megagame.systems.running_hot.trades import goods
from megagame.world.commands import STATEMENT, has_purse, purse_of
from megagame.world.models import Copy
from megagame.world.trackers import CREDITS, POINTS
from runs.commands.base import is_runner
from runs.models import Run, Status

State = Offer.State
MOST_OPEN, MOST_THINGS = 10, 20


def partners(seat: Seat) -> QuerySet[Seat]:
    return Seat.objects.filter(game=seat.game_id).exclude(Q(purse=None) | Q(purse=seat.purse_id))


def _suits(act: Act) -> list[str]:
    return [each.label for each in POINTS]


def _held(act: Act) -> dict[str, str]:
    return {each.pk: goods.name_of(each) for each in goods.held_by(act.player)}


def _askable(act: Act) -> dict[str, str]:
    return {pk: name for group in goods.catalogue(act).values() for pk, name in group.items()}


def _bundle(
    credits: int, points: list[int], things: list[str], known: dict[str, str], strong: bool = False
) -> goods.Bundle:
    if not set(things) <= known.keys():
        raise Malformed("One of those things isn't among your choices.")
    amounts = {CREDITS.name: credits} | {
        each.name: n for each, n in zip(POINTS, points, strict=False)
    }
    return goods.Bundle(
        amounts={name: n for name, n in amounts.items() if n},
        things=things,
        names=[known[pk] for pk in things],
        strong=strong and bool(things),
    )


@command(
    "trade.offer",
    who=has_purse,
    to=Pick(lambda act: partners(act.player)),
    give_credits=Whole(default=0),
    give_points=Wholes(len(POINTS), _suits, optional=True),
    give=Ids(MOST_THINGS, _held, optional=True),
    want_credits=Whole(default=0),
    want_points=Wholes(len(POINTS), _suits, optional=True),
    want=Ids(MOST_THINGS, _askable, optional=True),
    no_weak_copies=Flag(default=False),
    note=Text(optional=True),
)
def offer(
    act: Act,
    to: Seat,
    give_credits: int,
    give_points: list[int],
    give: list[str],
    want_credits: int,
    want_points: list[int],
    want: list[str],
    no_weak_copies: bool,
    note: str,
) -> str:
    """Offer a swap. The `trading` lookup lists the ids; points are Cog, Brain, Leaf, Maths."""
    gives = _bundle(give_credits, give_points, give, _held(act))
    wants = _bundle(want_credits, want_points, want, _askable(act), no_weak_copies)
    if not any(each["amounts"] or each["things"] for each in (gives, wants)):
        raise Refused("Offer something, or ask for something.")
    if lacking := goods.gather(act.player, gives, exact=True)[1]:
        raise Refused(f"You don't have {listed(lacking)}.")
    if Offer.objects.filter(maker=act.player, state=State.OPEN).count() >= MOST_OPEN:
        raise Refused(f"You have {MOST_OPEN} offers out. Withdraw one first.")
    when = {"turn": act.clock.turn, "order": act.entry.number}
    made = Offer.objects.create(
        game=act.game, maker=act.player, taker=to, gives=gives, wants=wants, note=note, **when
    )
    notify(act, to, f"{act.player} offers {_in_brief(act, made)}.", f"deals/offer-{made.pk}")
    return f"{act.player} offered {to} {_terms(act, made)}."


def _terms(act: Act, offer: Offer) -> str:
    return f"{goods.in_words(act, offer.gives)} for {goods.in_words(act, offer.wants)}"


def _in_brief(act: Act, offer: Offer) -> str:
    """Each side is cut short by itself, so that a long one can't hide the price."""
    sides = (goods.in_words(act, each) for each in (offer.gives, offer.wants))
    return " for ".join(Truncator(each).chars(80) for each in sides)


def received(act: Act) -> QuerySet[Offer]:
    return Offer.objects.filter(taker=act.seat, turn__gte=act.clock.turn - 1)


def ours(act: Act) -> QuerySet[Offer]:
    return received(act) | Offer.objects.filter(maker=act.seat, turn__gte=act.clock.turn - 1)


def _any_open(offers: Callable[[Act], QuerySet[Offer]]) -> Callable[[Act], bool]:
    return lambda act: offers(act).filter(state=State.OPEN).exists()


def _check_open(offer: Offer) -> None:
    if offer.state == State.LAPSED:
        raise Refused("That offer has lapsed.")
    if offer.state != State.OPEN:
        raise Refused(f"That offer has been {offer.state}.")


def _close(act: Act, offer: Offer, state: str) -> None:
    offer.change(state=state, turn=act.clock.turn, order=act.entry.number)
    fate = state if state == State.LAPSED else f"was {state}"
    text = f"{offer} {fate}: {_in_brief(act, offer)}."
    notify(act, [offer.maker, offer.taker], text, "lookup/old_offers/")


def _alternatives(act: Act, offer: Offer) -> dict[str, str]:
    things = (each for choice in goods.choices(offer.taker, offer.wants) for each in choice.options)
    return {each.pk: f"{goods.name_of(each)} {goods.says(each)}".strip() for each in things}


def _kept_back(offer: Offer, chosen: list[str]) -> list[goods.Thing]:
    """Where several things would do, their owner says which goes."""
    kept = []
    for name, number, options in goods.choices(offer.taker, offer.wants):
        left = [each for each in options if each.pk not in chosen]
        if len(options) - len(left) != number:
            raise Refused(f"They ask for {name}. Choose {number} of your {len(options)} to give.")
        kept += left
    return kept


@command(
    "trade.accept",
    who=has_purse,
    offered=_any_open(received),
    offer=Current(received, state=State.OPEN),
    give=Ids(MOST_THINGS, _alternatives, of="offer", optional=True),
)
def accept(act: Act, offer: Offer, give: list[str]) -> str:
    """Make the swap: all of it, or none. The `accepting` lookup lists the choices for `give`."""
    _check_open(offer)
    kept = _kept_back(offer, give)
    wanted, lacking = goods.gather(offer.taker, offer.wants, exact=False, kept=kept)
    if lacking:
        raise Refused(f"You don't have {listed(lacking)} to hand.")
    if not set(give) <= {each.pk for each in wanted}:
        raise Refused("What you chose to give is no longer to hand, or wasn't asked for.")
    given, lacking = goods.gather(offer.maker, offer.gives, exact=True)
    has_cards = any(isinstance(each, Copy) for each in (*given, *wanted))
    # One answer for both, since it is a secret that they are on a run.
    if lacking or (has_cards and goods.on_a_run(offer.maker)):
        raise Refused(f"{offer.maker} can't make good on that offer now.")
    if has_cards and goods.on_a_run(offer.taker):
        raise Refused("You can't trade cards while you are on a run.")
    goods.hand_over(act, offer.gives["amounts"], given, offer.maker, offer.taker)
    goods.hand_over(act, offer.wants["amounts"], wanted, offer.taker, offer.maker)
    _close(act, offer, State.ACCEPTED)
    return f"{offer.taker} accepted {offer.maker}’s {_terms(act, offer)}."


@command(
    "trade.cancel", who=has_purse, offered=_any_open(ours), offer=Current(ours, state=State.OPEN)
)
def cancel(act: Act, offer: Offer) -> str:
    """Turn an offer down, or withdraw your own."""
    _check_open(offer)
    _close(act, offer, State.WITHDRAWN if offer.maker == act.seat else State.DECLINED)
    return f"{offer} was {offer.state}."


def lapse(act: Act) -> None:
    """Offers to trade that were made before this turn lapse."""
    stale = Offer.objects.filter(game=act.game, state=State.OPEN, turn__lt=act.clock.turn)
    for each in stale.select_related("maker", "taker"):
        _close(act, each, State.LAPSED)


def led(act: Act) -> QuerySet[Run]:
    return Run.objects.filter(
        leader=act.seat, status=Status.OVER, split=False, turn__gte=act.clock.turn - 1
    ).exclude(key="")


def _crew(act: Act, run: Run) -> list[Seat]:
    return [each.seat for each in run.members.exclude(seat=act.player)]


@command(
    "trade.split",
    who=is_runner,
    offered=lambda act: led(act).exists(),
    run=Pick(led),
    shares=Wholes(30, _crew, of="run"),
)
def split(act: Act, run: Run, shares: list[int]) -> str:
    """Pay the others who were on your run, in one step: a share for each, in the crew's order."""
    crew, purse = _crew(act, run), purse_of(act.player)
    if len(shares) != len(crew) or not any(shares):
        raise Refused(
            f"Give a share for each of the {count(len(crew), 'other')}, and not all nothing."
        )
    if sum(shares) > (have := ledger.value(purse, CREDITS)):
        raise Refused(f"Those shares come to {sum(shares)}, and you have {have}.")
    for seat, share in zip(crew, shares, strict=True):
        ledger.transfer(
            act, CREDITS, share, purse, purse_of(seat), f"{seat}’s share from {run.facility}"
        )
        if share:
            text = f"{act.player} paid you {count(share, 'Credit')} from {run.facility}."
            notify(act, seat, text, STATEMENT)
    run.change(split=True)
    paid = listed(f"{share} to {seat}" for seat, share in zip(crew, shares, strict=True))
    return f"{act.player} split the take: {paid}."
