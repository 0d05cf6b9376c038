"""Facilities: what they hold, what they can hold, and their turn's budget."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache, partial

from django.db.models import QuerySet

from facilities import rules, settings, staff
from facilities.models import Facility, FacilityType, Installation, Licence
from facilities.protection import KINDS, PROTECTION, UNDER
from facilities.standing import Part, Source, Standing
from megagame.core.kit import ledger, notices
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import public
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.system import Fault
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.technologies import PLAYS, TECHNOLOGY
from megagame.running_hot_base.trackers import CREDITS
from megagame.running_hot_base.wording.perks import Kind, Perk

# A plot facility has no owner whose other facilities could set its limits.
PLOT_LIMIT = 12
# As many as a reordering can list.
NO_LIMIT = 50
RELATED = ("type", "owner__team", "budget", "director")


def everywhere(scene: Scene) -> QuerySet[Facility]:
    return Facility.objects.filter(game=scene.game).select_related(*RELATED)


def owned(owner: Holder) -> QuerySet[Facility]:
    return owner.facilities.select_related(*RELATED)


@public
def open_facilities(scene: Scene) -> QuerySet[Facility]:
    return everywhere(scene).filter(opens_turn__lte=scene.clock.turn)


def check_open(scene: Scene, facility: Facility) -> None:
    if facility.opens_turn > scene.clock.turn:
        raise Refused(f"{facility} is still being built. It opens in turn {facility.opens_turn}.")


def slots(scene: Scene, standing: Standing, kind: str) -> list[Part]:
    """The working of how many cards fit each stack of a kind. A building site adds nothing."""
    if standing.owner.kind == Holder.BANK:
        return [
            Part(
                "A plot facility",
                NO_LIMIT if scene.setting(settings.PLOT_UNLIMITED) else PLOT_LIMIT,
            )
        ]
    types = (
        Part(f"{each} × {n}", each.slots * n) for each, n in standing.types.items() if each.slots
    )
    return [Part("Every stack", rules.BASE_SLOTS), *types, *standing.parts(Kind.SLOTS, kind)]


def most_cards(scene: Scene, standing: Standing, kind: str) -> int:
    return sum(part.amount for part in slots(scene, standing, kind))


def storage(scene: Scene, owner: Holder) -> int:
    """How many technologies fit each of an owner's facilities."""
    return storage_of(owner, owned(owner).filter(opens_turn__lte=scene.clock.turn))


def storage_of(owner: Holder, open_ones: Iterable[Facility]) -> int:
    return PLOT_LIMIT if owner.kind == Holder.BANK else sum(each.type.storage for each in open_ones)


def found(
    act: Act, owner: Holder, kind: FacilityType, name: str, opens_turn: int, code: str = ""
) -> Facility:
    budget = Holder.objects.create(
        game=act.game, name=name, kind="facility", team=owner.team, owner=owner.owner, may_owe=False
    )
    ledger.open_balances(act, budget, {CREDITS: 0})
    return Facility.objects.create(
        game=act.game,
        code=code or f"built-{act.entry.number:06}",
        name=name,
        type=kind,
        owner=owner,
        budget=budget,
        opens_turn=opens_turn,
    )


def license(act: Act, owner: Holder, types: Iterable[FacilityType]) -> None:
    """These, and only these, are the researched types that the owner may build."""
    wanted, held = {each.pk for each in types}, Licence.objects.filter(owner=owner)
    have = set(held.values_list("type", flat=True))
    if have - wanted:
        held.exclude(type__in=wanted).delete()
    for pk in wanted - have:
        Licence.objects.create(game=act.game, owner=owner, type_id=pk)


def in_order(installations: Iterable[Installation]) -> list[Installation]:
    """As runners meet them: the physical stack from the outside in, then the cyber."""
    return sorted(installations, key=lambda each: (KINDS.index(each.kind), -each.layer))


def layout(facility: Facility, kind: str | None = None) -> list[Installation]:
    installed = in_order(facility.installations.select_related("copy__card"))
    return [each for each in installed if kind in (None, each.kind)]


def stack_of(facility: Facility, ids: list[str]) -> list[Installation]:
    """The stack whose cards are exactly these, or nothing."""
    stacks = (layout(facility, kind) for kind in KINDS)
    return next((each for each in stacks if sorted(card.pk for card in each) == sorted(ids)), [])


def spare(owner_id: str | None) -> QuerySet[Copy]:
    return cards.held(owner_id, PROTECTION).filter(installation=None)


def why_not_install(installed: list[Installation], card: Card, slots: int) -> str:
    kind = card.facts["kind"]
    if any(each.copy.card.name.casefold() == card.name.casefold() for each in installed):
        return f"There is already a {card} here."
    if sum(each.kind == kind for each in installed) >= slots:
        return f"All {slots} {kind} slots are full."
    return ""


def install(act: Act, facility: Facility, copy: Copy) -> None:
    installed = layout(facility)
    room = most_cards(act, Standing.of(act, facility.owner), copy.card.facts["kind"])
    if reason := why_not_install(installed, copy.card, room):
        raise Refused(reason)
    layer = 1 + max((each.layer for each in installed), default=0)
    Installation.objects.create(game=act.game, facility=facility, copy=copy, layer=layer)


def collect(copy: Copy, owner: Holder) -> list[Copy]:
    """The cards that are under a protection card go to its owner."""
    pile = list(Copy.objects.filter(pk__in=copy.detail.get(UNDER, ())).select_related("card"))
    for each in pile:
        cards.hand_over(each, owner)
    if UNDER in copy.detail:
        copy.change(detail=copy.detail | {UNDER: []})
    return pile


def charge(act: Act, owner: Holder, amount: int, why: str, payee: Holder | None = None) -> None:
    """The owner pays, to the bank unless told otherwise. The bank itself never runs out."""
    if owner.kind != Holder.BANK:
        ledger.transfer(act, CREDITS, amount, owner, payee or ledger.bank(act), why)
    elif payee:
        ledger.adjust(act, payee, CREDITS, amount, why)


def set_budget(act: Act, facility: Facility, amount: int) -> None:
    more = amount - ledger.value(facility.budget, CREDITS)
    if more > 0:
        charge(act, facility.owner, more, f"Budget for {facility}", facility.budget)
    else:
        why = f"Budget returned from {facility}"
        ledger.transfer(act, CREDITS, -more, facility.budget, facility.owner, why)
    facility.change(budget_set=amount)


def let_in(facility: Facility) -> None:
    all_theirs = Facility.objects.filter(owner=facility.owner_id)
    (all_theirs.filter(pk=facility.pk) if facility.is_plot else all_theirs).update(sealed=True)
    facility.change(busy=True)


def stand_down(act: Act, facility: Facility) -> None:
    """The turn is over here: cards go quiet and what is left of the budget goes home."""
    last = {"last_budget": facility.budget_set, "last_director": facility.director}
    set_budget(act, facility, 0)
    facility.change(director=None, sealed=False, **last)
    for each in facility.installations.all():
        each.correct(active=False, boosts=0)


def stand_all_down(act: Act) -> None:
    """Facilities’ cards go Inactive, and unspent budgets go back to their owners."""
    for facility in everywhere(act).filter(busy=False):
        stand_down(act, facility)


def tell_of_openings(act: Act) -> None:
    """Each corporation is told which of its new facilities have opened."""
    # Those that open in the first turn came with the pack.
    for facility in everywhere(act).filter(opens_turn=act.clock.turn, opens_turn__gt=1):
        text = f"{facility}, your new {facility.type} facility, is open. Runners can now target it."
        notices.notify(act, staff.of(facility.owner), text, "sites")


def renew_free_removals(act: Act) -> None:
    """Each facility’s free removal of a card is renewed."""
    Facility.objects.filter(game=act.game).update(removals=0)


def faults(scene: Scene) -> Iterator[Fault]:
    installed = Installation.objects.filter(game=scene.game).select_related(
        "copy__card", "facility__owner"
    )
    stacks: dict[tuple[Facility, str], list[Installation]] = defaultdict(list)
    titles: dict[tuple[str, str], Installation] = {}
    layers: dict[tuple[str, str, int], Installation] = {}
    for each in installed.order_by("layer"):
        facility, title = each.facility, each.copy.card.name.casefold()
        stacks[facility, each.kind].append(each)
        if each.copy.holder_id != facility.owner_id:
            yield Fault(f"{each} would belong to someone else.", each, each.copy)
        if (twin := titles.setdefault((facility.pk, title), each)) != each:
            yield Fault(f"{facility} would have two of one title.", each, twin)
        if (twin := layers.setdefault((facility.pk, each.kind, each.layer), each)) != each:
            yield Fault(f"{facility} would have two cards in one slot.", each, twin)
    standing = cache(partial(Standing.of, scene))
    for (facility, kind), stack in stacks.items():
        if facility.opens_turn > scene.clock.turn:
            yield Fault(f"{facility} would have cards in it before it opens.", *stack)
        if (
            len(stack) > rules.BASE_SLOTS
            and not facility.is_plot
            and len(stack) > most_cards(scene, standing(facility.owner), kind)
            and not _slots_have_been_lost(scene)
        ):
            yield Fault(f"{facility} would have an overfull stack.", *stack)


def _slots_have_been_lost(scene: Scene) -> bool:
    """Cards stay in a slot that has been lost since, with a technology or a house rule."""
    lost = cards.everywhere(scene, TECHNOLOGY).filter(detail__has_key=PLAYS).exclude(form="")
    effects = (it for copy in lost if (read := Source.of_copy(copy).rules) for it in read.effects)
    return any(isinstance(it, Perk) and it.kind is Kind.SLOTS for it in effects)
