"""What can be traded, what it is called, and moving it."""

from collections.abc import Iterator

from django.db.models import Q

from facilities import services as facilities
from facilities.protection import PROTECTION
from megagame.core.kit.models import Holder, Seat
from megagame.core.kit.panel import Data
from megagame.core.kit.scene import Act, Scene
from megagame.core.kit.words import listed
from megagame.parts import cards
from megagame.parts.cards.models import Card, Copy
from megagame.parts.roster.purses import purse_of
from megagame.parts.trades.terms import Goods
from megagame.running_hot_base.cards import EQUIPMENT
from megagame.running_hot_base.technologies import TECHNOLOGY
from research import technologies
from research.technologies import Form
from runs import equipment, intel
from runs.models import Intel, Member, Status

KINDS = (
    EQUIPMENT,
    intel.RECON,
    PROTECTION,
    TECHNOLOGY,
    equipment.BLACKMAIL,
    equipment.CERTIFICATE,
)
Thing = Copy | Intel


class CardsAndIntel(Goods[Thing]):
    def held_by(self, seat: Seat) -> list[Thing]:
        """Not what is installed or stored, and not a runner's own abilities."""
        loose = cards.held(seat.purse_id, *KINDS).filter(installation=None, storage=None)
        copies = [
            c for c in loose if c.form != Form.RUIN and c.card.facts.get("category") != "ability"
        ]
        return [*copies, *Intel.objects.filter(seat=seat).select_related("facility")]

    def name_of(self, thing: Thing) -> str:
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

    def says(self, thing: Thing) -> str:
        """For its owner, who must tell apart things that a buyer can't."""
        if isinstance(thing, Intel):
            found = listed(each["name"] for each in thing.items)
            return (found or "nothing at all") if thing.subject else f"{thing} {found}".strip()
        if thing.card.kind == equipment.BLACKMAIL:
            return thing.card.name
        return thing.detail["facility"] if thing.form == Form.LOCATION else ""

    def facts(self, thing: Thing) -> Data:
        return {"technology": isinstance(thing, Copy) and thing.form in technologies.COPIES}

    def catalogue(self, scene: Scene) -> dict[str, dict[str, str]]:
        """What can be asked for, by group and then id: only things whose existence is no secret."""

        def named(kind: str, pattern: str = "{}", only: Q | None = None) -> dict[str, str]:
            rows = (
                cards.catalogue(scene, kind)
                .filter(only or Q())
                .exclude(code__startswith=cards.CUSTOM)
            )
            return {pk: pattern.format(name) for pk, name in rows.values_list("pk", "name")}

        blanks = cards.catalogue(scene, equipment.BLACKMAIL).filter(
            code__startswith=f"{equipment.BLACKMAIL}:"
        )
        return {
            "Equipment": named(EQUIPMENT) | named(intel.RECON, only=~Q(facts__category="ability")),
            "Protection": named(PROTECTION, only=Q(listing__isnull=False)),
            "Technologies": named(TECHNOLOGY, "a copy of {}"),
            "Papers": named(equipment.CERTIFICATE)
            | {each.pk: f"a blackmail file on {_subject(each)}" for each in blanks},
            "Intel": {each.pk: f"intel on {each}" for each in facilities.open_facilities(scene)},
        }

    def matching(self, held: list[Thing], wanted: str, strong: bool) -> Iterator[Thing]:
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

    def why_not(self, seat: Seat, things: list[Thing]) -> str:
        inside = Member.objects.filter(seat=seat, state=Member.State.IN, run__status=Status.RUNNING)
        if any(isinstance(each, Copy) for each in things) and inside.exists():
            return "You can't trade cards while you are on a run."
        return ""

    def give(self, act: Act, thing: Thing, giver: Seat, taker: Seat) -> None:
        if isinstance(thing, Copy):
            form = "" if thing.form == equipment.EQUIPPED else thing.form
            cards.hand_over(thing, purse_of(taker), form)
        else:
            _tell(act, thing, giver, taker)


def _own_title(note: Intel) -> str:
    """Without who told it."""
    return note.title.partition(" (from ")[0]


def _subject(card: Card) -> str:
    return Holder.objects.get(pk=card.facts["about"]).name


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
