"""What Control prints before the day."""

from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Seat, Source
from megagame.core.packs import sources


def _players(look: Look) -> list[Data]:
    seats = Seat.objects.filter(game=look.game).select_related("team")
    if only := look.query.get("seat"):
        seats = seats.filter(pk=only)
    return [
        {
            "name": seat.name,
            "role": look.scene.system.roles[seat.role],
            "briefing": seat.briefing,
            "team": seat.team and {"name": seat.team.name, "briefing": seat.team.briefing},
            "group": seat.team.name if seat.team else look.scene.system.roles[seat.role],
        }
        for seat in seats
        if not seat.is_control
    ]


@panel("core/briefings")
def briefings(look: Look) -> Data:
    return {"seats": _players(look), "game": look.game.name}


@panel("core/cast_list")
def cast_list(look: Look) -> Data:
    groups: dict[str, list[Data]] = {}
    for seat in _players(look):
        groups.setdefault(seat["group"], []).append({"name": seat["name"], "role": seat["role"]})
    return {
        "groups": [{"name": name, "seats": seats} for name, seats in groups.items()],
        "game": look.game.name,
    }


@panel("core/cut_outs")
def cut_outs(look: Look) -> Data:
    sheet = next(
        (each for each in look.scene.system.sheets if each.name == look.query.get("sheet")), None
    )
    if sheet is None or sheet.face is None:
        return {}
    rows = (sources.cleaned(sheet, cells) for cells in sources.of(look.game).get(sheet.name, ()))
    faces = [sheet.face(row) for row in rows]
    return {
        "template": sheet.template,
        "cards": [face for face in faces for _ in range(face.get("copies", 1))],
    }


@panel("core/print_room")
def print_room(look: Look) -> Data:
    look.watch(Source)
    filled = set(
        Source.objects.filter(game=look.game).values_list("sheet", flat=True).order_by().distinct()
    )
    decks = [each for each in look.scene.system.sheets if each.face and each.name in filled]
    return {
        "game": look.game.pk,
        "decks": [{"name": each.name, "label": each.label} for each in decks],
        "extras": [
            {"name": name, "label": label} for name, label in look.scene.system.printouts.items()
        ],
    }
