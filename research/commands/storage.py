from django.db.models import Q, QuerySet

from facilities import staff
from facilities.commands import own_facilities
from facilities.models import Facility
from megagame.core.kit import ledger
from megagame.core.kit.audiences import roles
from megagame.core.kit.command import command, during
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Pick, scoped
from megagame.core.kit.models import Holder
from megagame.core.kit.scene import Act
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.running_hot_base.cards import EQUIPMENT, is_trap
from megagame.running_hot_base.roles import RESEARCH, SECURITY
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from research.models import Storage


@scoped
def own_technologies(act: Act) -> QuerySet[Storage]:
    return Storage.objects.filter(facility__in=own_facilities(act)).select_related("copy__card")


@command(
    "facility.move_technology",
    who=roles(SECURITY, RESEARCH),
    when=[during("setup")],
    technology=Pick(own_technologies),
    to=Pick(own_facilities),
)
def move(act: Act, technology: Storage, to: Facility) -> str:
    """Move a stored technology to another of its owner's facilities. It is free."""
    origin = technology.facility
    if to == origin or to.owner_id != origin.owner_id:
        raise Refused(f"Choose another of the facilities of {origin.owner}.")
    if origin.busy:
        raise Refused(f"Runners are inside {origin}. Nothing leaves until they do.")
    technologies.check_room(act, technology.copy.card, to)
    technology.change(facility=to)
    return staff.overruled(act, to.owner, f"Moved {technology} from {origin} to {to}.")


@command(
    "facility.store",
    technology=Pick(lambda act: cards.catalogue(act, TECHNOLOGY)),
    facility=Pick(own_facilities),
)
def store(act: Act, technology: Card, facility: Facility) -> str:
    """Put a new copy of any technology in a facility."""
    technologies.house(act, technology, facility)
    return staff.overruled(act, facility.owner, f"Stored {technology} in {facility}.")


@scoped
def loose_copies(act: Act) -> QuerySet[Copy]:
    owners = own_facilities(act).exclude(owner__kind=Holder.BANK).values("owner")
    loose = Copy.objects.filter(holder__in=owners, storage=None).select_related("card")
    traps = [each.pk for each in loose.filter(card__kind=EQUIPMENT) if is_trap(each.card)]
    return loose.filter(Q(form__in=technologies.COPIES) | Q(pk__in=traps))


@command(
    "research.store_copy",
    who=roles(SECURITY, RESEARCH),
    offered=lambda act: loose_copies(act).exists(),
    copy=Pick(loose_copies),
    facility=Pick(own_facilities),
)
def store_copy(act: Act, copy: Copy, facility: Facility) -> str:
    """Store a copied, shared or stolen technology, or a trap. Only then does it count."""
    if facility.owner_id != copy.holder_id:
        raise Refused(f"Choose one of the facilities of {copy.holder}.")
    technologies.check_room(act, copy.card, facility)
    Storage.objects.create(game=act.game, copy=copy, facility=facility)
    summary = f"Stored {technologies.described(copy)} in {facility}."
    return staff.overruled(act, facility.owner, summary)


@command(
    "research.throw_away",
    who=roles(SECURITY, RESEARCH),
    offered=lambda act: loose_copies(act).exists(),
    copy=Pick(loose_copies),
)
def throw_away(act: Act, copy: Copy) -> str:
    """Be rid of a copied, shared or stolen technology that isn't stored."""
    owner = copy.holder
    cards.hand_over(copy, ledger.bank(act), copy.form)
    return staff.overruled(act, owner, f"{owner} threw away {technologies.described(copy)}.")


@scoped
def stored_copies(act: Act) -> QuerySet[Storage]:
    return own_technologies(act).exclude(copy__form="", copy__card__kind=TECHNOLOGY)


@command(
    "research.take_out",
    who=roles(SECURITY, RESEARCH),
    when=[during("setup")],
    offered=lambda act: stored_copies(act).exists(),
    copy=Pick(stored_copies),
)
def take_out(act: Act, copy: Storage) -> str:
    """Take a copy out of storage, to make room or to trade it."""
    if copy.facility.busy:
        raise Refused(f"Runners are inside {copy.facility}. Nothing leaves until they do.")
    copy.delete()
    summary = f"Took {technologies.described(copy.copy)} out of {copy.facility}."
    return staff.overruled(act, copy.facility.owner, summary)
