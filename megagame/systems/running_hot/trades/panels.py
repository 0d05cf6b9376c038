from django.db.models import Q

from megagame.core import ledger, quick
from megagame.core.audiences import EVERYONE, Per
from megagame.core.panel import Data, Look, panel, shared
from megagame.core.words import listed
from megagame.systems.running_hot.models import Offer
from megagame.systems.running_hot.trades import goods
from megagame.systems.running_hot.trades.commands import State, partners
from megagame.world.models import Copy
from megagame.world.roles import RUNNERS
from megagame.world.trackers import POINTS
from research.technologies import COPIES, Form
from runs.models import Member, Run, Status


@shared
def _current(look: Look, turn: int) -> list[Offer]:
    look.watch(Offer)
    current = Q(state=State.OPEN) | Q(turn__gte=turn)
    return list(Offer.objects.filter(current, game=look.game).select_related("maker", "taker"))


@panel("running_hot/offers", EVERYONE, Per.SEAT)
def offers(look: Look) -> Data:
    me = look.viewer.seat_id
    look.follow(Offer, me)
    rows = [
        {
            "id": each.pk,
            "mine": each.maker_id == me,
            "other": (each.taker if each.maker_id == me else each.maker).name,
            "give": goods.in_words(look.scene, each.gives if each.maker_id == me else each.wants),
            "get": goods.in_words(look.scene, each.wants if each.maker_id == me else each.gives),
            "note": each.note,
            "state": each.state,
        }
        for each in _current(look.aside(), look.clock.turn)
        if me in (each.maker_id, each.taker_id)
    ]
    return {"offers": sorted(rows, key=lambda row: (row["state"] != State.OPEN, row["mine"]))}


def _says(thing: goods.Thing) -> str:
    """For its owner, who must tell apart notes that a buyer can't."""
    if isinstance(thing, Copy):
        return thing.detail["facility"] if thing.form == Form.LOCATION else ""
    return thing.title if thing.subject else f"{thing} {listed(i['name'] for i in thing.items)}"


@panel("running_hot/trading", EVERYONE, Per.SEAT)
def trading(look: Look) -> Data:
    """What this seat could offer, and ask for."""
    seat = look.seat
    have = ledger.values([seat.purse_id])[seat.purse_id or ""]
    others = partners(seat).select_related("team")
    return {
        "partners": [
            {"id": each.pk, "name": each.name, "role": each.role}
            | {"kind": each.team.name if each.team else ""}
            for each in others
        ],
        "mine": [
            {"id": each.pk, "name": goods.name_of(each)}
            | {"says": _says(each)}
            | {"technology": isinstance(each, Copy) and each.form in COPIES}
            for each in goods.held_by(seat)
        ],
        "points": [{"label": each.label, "have": have[each.name]} for each in POINTS],
        "catalogue": [
            {"group": group, "things": [{"id": pk, "name": name} for pk, name in things.items()]}
            for group, things in goods.catalogue(look.scene).items()
        ],
    }


@panel("running_hot/take", RUNNERS, Per.SEAT)
def take(look: Look) -> Data:
    """The last run that this runner led, until they have shared out what it made."""
    look.follow(Run, look.seat.pk)
    run = quick.first(
        Run, leader=look.seat, status=Status.OVER, won=True, split=False, turn=look.clock.turn
    )
    if run is None:
        return {}
    crew = quick.every(Member, "seat", run=run)
    share = run.haul // max(1, sum(each.state == Member.State.IN for each in crew))
    return {
        "run": run.pk,
        "haul": run.haul,
        "crew": [
            {"name": each.seat.name, "share": share if each.state == Member.State.IN else 0}
            for each in crew
            if each.seat != look.seat
        ],
    }
