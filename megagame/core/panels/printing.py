"""What Control prints before the day."""

from django.core.paginator import Paginator

from megagame.core.kit.panel import Data, Look, panel
from megagame.core.models import Seat, Source
from megagame.core.packs import sources
from megagame.core.panels.briefings import of
from megagame.decks.checker import Checker

TO_A_SHEET, SHEETS_AT_ONCE = 9, 120


def _players(look: Look) -> list[Data]:
    seats = Seat.objects.filter(game=look.game).select_related("team")
    if only := look.query.get("seat"):
        seats = seats.filter(pk=only)
    return [of(seat, look.scene.system) for seat in seats if not seat.is_control]


@panel("core/briefings")
def briefings(look: Look) -> Data:
    return {"seats": _players(look), "game": look.game.name}


@panel("core/cast_list")
def cast_list(look: Look) -> Data:
    groups: dict[str, list[Data]] = {}
    for seat in _players(look):
        group = seat["team"]["name"] if seat["team"] else seat["role"]
        groups.setdefault(group, []).append({"name": seat["name"], "role": seat["role"]})
    return {
        "groups": [{"name": name, "seats": seats} for name, seats in groups.items()],
        "game": look.game.name,
    }


@panel("core/cut_outs")
def cut_outs(look: Look) -> Data:
    """One deck or, with no `sheet`, all of them."""
    pack, wanted = sources.of(look.game), look.query.get("sheet", "")
    cards = []
    for sheet in look.scene.system.sheets:
        if sheet.face and wanted in ("", sheet.name):
            checker = Checker(sheet)
            rows = [checker.clean(sheet.name, 0, cells)[0] for cells in pack.get(sheet.name, ())]
            cards += [(sheet, sheet.face, *each) for each in sheet.copies(look.scene, rows)]
    batch = Paginator(cards, TO_A_SHEET * SHEETS_AT_ONCE).get_page(look.query.get("page"))
    printed = [
        {"template": sheet.template, "card": face(row), "code": row["code"], "caption": caption}
        for sheet, face, row, caption in batch
    ]
    return {
        "sheet": wanted,
        "count": len(cards),
        "batch": batch.number,
        "batches": [*batch.paginator.page_range],
        "sheets": [printed[at : at + TO_A_SHEET] for at in range(0, len(printed), TO_A_SHEET)],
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
