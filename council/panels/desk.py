"""Council Control's desk."""

from council import sittings
from council.models import Absence, Agenda, Councillor, Sitting, State
from council.panels.chamber import business
from council.panels.items import shown
from council.terms import Terms
from megagame.core.kit.audiences import CONTROL
from megagame.core.kit.models import Balance, Seat
from megagame.core.kit.panel import Data, Look, panel


@panel("council/council_desk")
def council_desk(look: Look) -> Data:
    return business(look) | {
        "example": Terms.of(look).example,
        "to_review": shown(look, sittings.agendas(look.scene, State.WITH_CONTROL)),
        "deck": [{"id": card.pk, "name": card.name} for card in sittings.deck(look.scene)],
    }


@panel("council/held_over")
def held_over(look: Look) -> Data:
    """One item's forms. Those of all that are held would swell every push."""
    held = sittings.agendas(look.scene, State.HELD).filter(pk=look.query.get("item"))
    return {"items": shown(look, held), "control": True, "example": Terms.of(look).example}


@panel("council/members", large=True)
def members(look: Look) -> Data:
    look.watch(Councillor, Absence, Sitting, Agenda)
    look.follow(Balance, Terms.of(look).weight.name)
    scene = look.scene
    sitting, weights = sittings.sitting(scene), sittings.weights(scene)
    absent = set(sittings.absences(scene).values_list("seat", flat=True))
    order = [each.seat_id for each in sittings.rotation(scene)]

    def sooner(seat_id: str) -> list[str] | None:
        """The rotation with this seat one place earlier, or added at the end."""
        if seat_id not in order:
            return [*order, seat_id]
        at = order.index(seat_id)
        return [*order[: at - 1], seat_id, order[at - 1], *order[at + 1 :]] if at else None

    seated = sorted(sittings.councillors(scene), key=lambda each: (each.rota is None, each.rota))
    others = Seat.objects.filter(game=look.game).exclude(role=CONTROL)
    return {
        "by_right": scene.system.roles[Terms.of(look).members],
        "sitting": sitting is not None,
        "members": [
            {
                "id": each.seat_id,
                "name": each.seat.name,
                "colour": each.seat.colour,
                "weight": weights[each.seat_id],
                "chair": sitting is not None and sitting.chair_id == each.seat_id,
                "rotates": each.seat_id in order,
                "sooner": sooner(each.seat_id),
                "absent": each.seat_id in absent,
            }
            for each in seated
        ],
        "others": list(others.values("id", "name")),
    }
