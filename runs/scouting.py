"""What reconnaissance finds out, whether a card or an ability does it."""

from facilities import services as facilities
from facilities.models import Facility
from megagame.core.kit import dice, notices
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.scene import Act
from megagame.core.kit.words import count
from megagame.parts import cards
from megagame.parts.cards.models import Card
from megagame.parts.roster.purses import purse_of
from megagame.running_hot_base.roles import SECURITY
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from research.models import Storage
from runs import intel


def warn(act: Act, owner: Holder, target: str) -> None:
    for guard in owner.seats.filter(role=SECURITY):
        notices.tell(act, guard, f"Somebody has been looking into {target}.", "your guards")


def watch(act: Act, seat: Seat, facility: Facility, most: int, key: str) -> None:
    outermost = [intel.seen(each.copy.card) for each in facilities.layout(facility)[:most]]
    title = f"The outermost protection in {facility}, {count(most, 'card')} deep"
    intel.note(act, seat.pk, title, outermost, facility)


def locate(act: Act, seat: Seat, technology: Card, facility: Facility) -> None:
    cards.mint(
        act,
        technology,
        purse_of(seat),
        technologies.Form.LOCATION,
        facility=facility.name,
        turn=act.clock.turn,
    )


def search(act: Act, seat: Seat, facility: Facility, most: int, key: str) -> None:
    found = dice.shuffled(act.game, key, technologies.stored_in(facility))[:most]
    for each in (it for it in found if it.copy.card.kind == TECHNOLOGY):
        locate(act, seat, each.copy.card, facility)
    intel.note(
        act,
        seat.pk,
        f"Technologies in {facility}",
        [{"name": str(each)} for each in found],
        facility,
    )


def find(act: Act, seat: Seat, owner: Holder, technology: Card, choices: int, key: str) -> None:
    kept = Storage.objects.filter(facility__owner=owner, copy__card=technology)
    if (storage := kept.order_by("copy__form", "facility__code").first()) is None:
        intel.note(act, seat.pk, f"{owner} doesn’t have {technology}", [], None)
        return
    places = list(facilities.open_facilities(act).filter(owner=owner))
    decoys = dice.shuffled(act.game, key, [each for each in places if each != storage.facility])[
        : choices - 1
    ]
    if not decoys:
        locate(act, seat, technology, storage.facility)
    named = [{"name": each.name} for each in places if each == storage.facility or each in decoys]
    title = f"{technology} is in{' one of these' if decoys else ''}"
    intel.note(act, seat.pk, title, named, None)
