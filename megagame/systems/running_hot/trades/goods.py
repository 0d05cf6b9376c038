"""What can be traded, what it is called, and moving it."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple, TypedDict

from django.db.models import Q

from facilities import services as facilities
from facilities.protection import PROTECTION
from megagame.core import ledger
from megagame.core.models import Holder, Seat
from megagame.core.scene import Act, Scene
from megagame.core.words import listed
from megagame.world import cards
from megagame.world.commands import purse_of
from megagame.world.models import Card, Copy
from research import technologies
from research.technologies import TECHNOLOGY, Form
from runs import equipment, intel
from runs.models import Intel, Member, Status

KINDS = (
    equipment.EQUIPMENT,
    intel.RECON,
    PROTECTION,
    TECHNOLOGY,
    equipment.BLACKMAIL,
    equipment.CERTIFICATE,
)
Thing = Copy | Intel


class Bundle(TypedDict):
    # By tracker: Credits and research points.
    amounts: dict[str, int]
    # Given: ids of copies and notes. Wanted: ids from `catalogue`.
    things: list[str]
    names: list[str]
    # A technology wanted must not be a weak copy.
    strong: bool


def held_by(seat: Seat) -> list[Thing]:
    """Not what is installed or stored, and not a runner's own abilities."""
    loose = cards.held(seat.purse_id, *KINDS).filter(installation=None, storage=None)
    copies = [c for c in loose if c.form != Form.RUIN and c.card.facts.get("category") != "ability"]
    return [*copies, *Intel.objects.filter(seat=seat).select_related("facility")]


def name_of(thing: Thing) -> str:
    """It says what the thing is, and never what it says."""
    if isinstance(thing, Intel):
        if (about := thing.subject) is None:
            return f"intel on where a technology is, from turn {thing.turn}"
        # A title that names its facility gives only the kind of note.
        kind = f" (“{_own_title(thing)}”)" if about.name in _own_title(thing) else ""
        return f"intel on {about}{kind}, from turn {thing.turn}"
    if thing.card.kind == equipment.BLACKMAIL:
        return f"a blackmail file on {_subject(thing.card)}"
    if thing.form == Form.LOCATION:
        return f"a Location card for {thing}"
    return f"a {thing.form} copy of {thing}" if thing.card.kind == TECHNOLOGY else str(thing)


def says(thing: Thing) -> str:
    """For its owner, who must tell apart things that a buyer can't."""
    if isinstance(thing, Intel):
        found = listed(each["name"] for each in thing.items)
        return (found or "nothing at all") if thing.subject else f"{thing} {found}".strip()
    if thing.card.kind == equipment.BLACKMAIL:
        return thing.card.name
    return thing.detail["facility"] if thing.form == Form.LOCATION else ""


def _own_title(note: Intel) -> str:
    """Without who told it."""
    return note.title.partition(" (from ")[0]


def _subject(card: Card) -> str:
    return Holder.objects.get(pk=card.facts["about"]).name


def catalogue(scene: Scene) -> dict[str, dict[str, str]]:
    """What can be asked for, by group and then id: only things whose existence is no secret."""

    def named(kind: str, pattern: str = "{}", only: Q | None = None) -> dict[str, str]:
        rows = (
            cards.catalogue(scene, kind).filter(only or Q()).exclude(code__startswith=cards.CUSTOM)
        )
        return {pk: pattern.format(name) for pk, name in rows.values_list("pk", "name")}

    blanks = cards.catalogue(scene, equipment.BLACKMAIL).filter(
        code__startswith=f"{equipment.BLACKMAIL}:"
    )
    return {
        "Equipment": named(equipment.EQUIPMENT)
        | named(intel.RECON, only=~Q(facts__category="ability")),
        "Protection": named(PROTECTION, only=Q(listing__isnull=False)),
        "Technologies": named(TECHNOLOGY, "a copy of {}"),
        "Papers": named(equipment.CERTIFICATE)
        | {each.pk: f"a blackmail file on {_subject(each)}" for each in blanks},
        "Intel": {each.pk: f"intel on {each}" for each in facilities.open_facilities(scene)},
    }


def in_words(scene: Scene, bundle: Bundle) -> str:
    amounts = [
        f"{n} {scene.system.tracker(name).label}" for name, n in sorted(bundle["amounts"].items())
    ]
    words = listed([*amounts, *bundle["names"]]).replace(
        "1 Credits", "1 Credit", bundle["amounts"].get("credits") == 1
    )
    return (words or "nothing") + (" (no weak copies)" if bundle["strong"] else "")


def _matching(held: list[Thing], wanted: str, strong: bool) -> Iterator[Thing]:
    """The things that would do, those that their owner would least miss first."""
    card = Card.objects.filter(pk=wanted).first()
    if card is None:
        notes = (each for each in held if isinstance(each, Intel))
        yield from (each for each in notes if each.subject and each.subject.pk == wanted)
        return
    copies = [each for each in held if isinstance(each, Copy)]
    if card.kind == equipment.BLACKMAIL:
        yield from (
            c
            for c in copies
            if c.card.kind == card.kind and c.card.facts["about"] == card.facts["about"]
        )
        return
    forms = [form for form in technologies.COPIES if not (strong and form == Form.WEAK)]
    for form in forms if card.kind == TECHNOLOGY else ["", equipment.EQUIPPED]:
        yield from (each for each in copies if each.card == card and each.form == form)


class Choice(NamedTuple):
    """Something asked for, which its seller could meet in more than one way."""

    name: str
    number: int
    options: list[Thing]


def choices(seat: Seat, wants: Bundle) -> list[Choice]:
    held, names = held_by(seat), dict(zip(wants["things"], wants["names"], strict=True))
    found = []
    for pk, number in Counter(wants["things"]).items():
        options = list(_matching(held, pk, wants["strong"]))
        if len(options) > number and len({(name_of(each), says(each)) for each in options}) > 1:
            found.append(Choice(names[pk], number, options))
    return found


def gather(
    seat: Seat, bundle: Bundle, exact: bool, kept: Collection[Thing] = ()
) -> tuple[list[Thing], list[str]]:
    """What this seat would hand over, and the names of what it lacks."""
    held = [each for each in held_by(seat) if each not in kept]
    found, lacking = [], []
    for pk, name in zip(bundle["things"], bundle["names"], strict=True):
        options = (
            (each for each in held if each.pk == pk)
            if exact
            else _matching(held, pk, bundle["strong"])
        )
        if thing := next(options, None):
            held.remove(thing)
            found.append(thing)
        else:
            lacking.append(name)
    have = ledger.values([seat.purse_id])[seat.purse_id or ""]
    short = [name for name, amount in bundle["amounts"].items() if amount > have[name]]
    return found, [*(f"enough {name.title()}" for name in sorted(short)), *lacking]


def on_a_run(seat: Seat) -> bool:
    inside = Member.objects.filter(seat=seat, state=Member.State.IN, run__status=Status.RUNNING)
    return inside.exists()


def hand_over(
    act: Act, amounts: Mapping[str, int], things: list[Thing], giver: Seat, taker: Seat
) -> None:
    payer, payee = purse_of(giver), purse_of(taker)
    for name, amount in amounts.items():
        tracker = act.system.tracker(name)
        ledger.transfer(act, tracker, amount, payer, payee, f"{giver}’s trade with {taker}")
    for thing in things:
        if isinstance(thing, Copy):
            cards.hand_over(thing, payee, "" if thing.form == equipment.EQUIPPED else thing.form)
        else:
            _tell(act, thing, giver, taker)


def _tell(act: Act, note: Intel, giver: Seat, taker: Seat) -> None:
    """Nobody forgets what they know by telling it. A note that is told again takes no new page."""
    told = f"{_own_title(note)} (from "
    same = {"game": act.game, "seat": taker, "facility": note.facility, "turn": note.turn}
    heard = Intel.objects.filter(title__startswith=told, **same)
    page = next(
        (each for each in heard if each.items == note.items), Intel(items=note.items, **same)
    )
    page.title, page.order = f"{told}{giver})", act.entry.number
    page.save()
