"""A game's own copy of its pack, and checking other rows against it."""

from collections.abc import Iterator
from pathlib import Path

from megagame.core.kit.registry import all_systems, system_for, system_named
from megagame.core.kit.scene import Scene
from megagame.core.kit.sheets import REMOVED, removed, written
from megagame.core.kit.system import Fault
from megagame.core.models import Game, Source
from megagame.core.transactions import snapshot
from megagame.decks import as_exported, export, files, mentions
from megagame.decks.checker import Checker
from megagame.decks.files import Papers
from megagame.decks.formats import fixtures
from megagame.decks.headings import known_headings
from megagame.decks.pack import CheckedPack, Choices
from megagame.decks.sheet import Base, Cells, Row, Sheet


def of(game: Game, only: str = "") -> Base:
    """The game's pack as it is now. It is quicker to ask for `only` one sheet."""
    if as_played := system_for(game).as_played:
        with snapshot():
            return as_played(Scene(game), only)
    return written(game, only)


def cleaned(sheet: Sheet, cells: Cells) -> Row:
    return Checker(sheet).clean(sheet.name, 0, cells)[0]


def columns() -> set[str]:
    return known_headings([sheet for each in all_systems().values() for sheet in each.sheets])


def opened(path: Path) -> Papers:
    return files.open_path(path, columns())


def as_papers(name: str, rows: Base) -> Papers:
    return Papers(fixtures.from_library(name, dict(rows)))


def for_game(
    game: Game, papers: Papers, choices: Choices | None = None, base: Base | None = None
) -> CheckedPack:
    """Laid on the game's rows as they are, or as they were just read."""
    system = system_for(game)
    base = of(game) if base is None else base
    if not system.as_played:
        return CheckedPack(papers, system.sheets, base, choices)
    last = written(game)
    origin = as_exported.laid_on(last, game.pk, system.sheets, papers.exported)
    return CheckedPack(papers, system.sheets, base, choices, last, origin)


def exported(game: Game) -> tuple[str, bytes]:
    """The suffix and contents of the game's pack as it is now."""
    system = system_for(game)
    with snapshot():
        now, last = of(game), written(game)
    played = as_exported.rows(game.pk, system.sheets, last, now) if system.as_played else ()
    return export.export(system.sheets, now, list(played))


def back_to(game: Game, rows: Base) -> CheckedPack:
    """What makes the game's pack exactly these rows, blank cells and empty sheets included."""
    sheets, now = system_for(game).sheets, of(game)
    filled = {
        sheet.name: [dict.fromkeys(sheet.columns, "") | cells for cells in rows[sheet.name]]
        for sheet in sheets
        if sheet.name in rows
    }
    emptied = {
        sheet.name: [sheet.address_of(cells) for cells in now.get(sheet.name, ())]
        for sheet in sheets
        if sheet.name not in rows
    }
    return for_game(game, as_papers(game.name, filled), Choices(replace=True, remove=emptied), now)


def afresh(system: str, rows: Base) -> CheckedPack:
    """A game's rows as the pack for a new one. They are in no file, so problems give titles."""
    pack = CheckedPack(as_papers("The pack", rows), system_named(system).sheets)
    for sheet, given in pack.given.items():
        for row in given:
            row.file, row.number = sheet.place_of(row), 0
    return pack


def faults(scene: Scene) -> Iterator[Fault]:
    """An undo mustn't bring back a mention of a row that has been removed since."""
    if gone := removed(scene.game):
        for use in mentions.uses(scene.system.sheets, written(scene.game), gone):
            source = Source.objects.filter(game=scene.game, sheet=REMOVED)
            blamed = (each for each in source if each.cells["row"] == use.cells)
            yield Fault(f"The pack would lack {use.title}, which is used by {use.users}.", *blamed)
