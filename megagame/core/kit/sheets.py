"""What a rule system describes its pack with, and loads it with."""

from megagame.core.kit.scene import Act
from megagame.core.models import Game, Source
from megagame.decks.cells import (
    MOST_TEXT,
    Attachments,
    Code,
    Email,
    Handle,
    Image,
    Markdown,
    Names,
    Number,
    OneOf,
    Prose,
    Quantity,
    RulesText,
    Words,
    YesNo,
    did_you_mean,
    fold,
    text_or_image,
)
from megagame.decks.checker import code_for
from megagame.decks.index import Index
from megagame.decks.naming import InText, Naming, first_name, name_key
from megagame.decks.pack import CheckedPack
from megagame.decks.pictures import size_of
from megagame.decks.sheet import (
    MOST_PROBLEMS_SHOWN,
    BadPack,
    Base,
    Cells,
    Problem,
    Row,
    Sheet,
    Widening,
    fingerprint,
    widened,
)

__all__ = [
    "MOST_PROBLEMS_SHOWN",
    "MOST_TEXT",
    "REMOVED",
    "Attachments",
    "BadPack",
    "Base",
    "Cells",
    "CheckedPack",
    "Code",
    "Email",
    "Handle",
    "Image",
    "InText",
    "Index",
    "Markdown",
    "Names",
    "Naming",
    "Number",
    "OneOf",
    "Problem",
    "Prose",
    "Quantity",
    "Row",
    "RulesText",
    "Sheet",
    "Widening",
    "Words",
    "YesNo",
    "code_for",
    "did_you_mean",
    "fingerprint",
    "first_name",
    "fold",
    "forget",
    "name_key",
    "removed",
    "size_of",
    "text_or_image",
    "widened",
    "written",
]

# The sheet that a removed row moves to. Adding it again moves the same `Source` back, so an undo
# sees that the one depends on the other.
REMOVED = "removed"


def written(game: Game, only: str = "") -> Base:
    """The game's pack as it was last imported or edited, whatever play has done since."""
    found: dict[str, list[Cells]] = {}
    rows = Source.objects.filter(game=game).exclude(sheet=REMOVED).order_by("sheet", "order", "pk")
    for sheet, cells in (rows.filter(sheet=only) if only else rows).values_list("sheet", "cells"):
        found.setdefault(sheet, []).append(cells)
    return found


def removed(game: Game) -> Base:
    found: dict[str, list[Cells]] = {}
    for each in Source.objects.filter(game=game, sheet=REMOVED):
        found.setdefault(each.cells["sheet"], []).append(each.cells["row"])
    return found


def forget(act: Act, *sheets: Sheet) -> None:
    """Whatever is imported into these sheets from now on is new."""
    Source.objects.filter(game=act.game, sheet__in=[each.name for each in sheets]).delete()
