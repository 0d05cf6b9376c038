"""A GM changes any hex, unit, character or faction, by the cells of its row in the workbook."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from megagame.core.kit import notices
from megagame.core.kit.command import command
from megagame.core.kit.errors import Malformed, Refused
from megagame.core.kit.fields import Choice, Flag, Text, Texts
from megagame.core.kit.scene import Act
from megagame.core.kit.sheets import Cells, Names, Row, Sheet
from megagame.systems.fan_council.models import Character, Faction, Hex, Unit
from megagame.systems.fan_council.packs import exporting, sheets
from megagame.systems.fan_council.packs.cells import Bad
from megagame.systems.fan_council.packs.putting import Putter
from megagame.systems.fan_council.play import forces
from megagame.systems.fan_council.play.world import World, audience_of


class Amendable(NamedTuple):
    label: str
    sheet: Sheet
    find: Callable[[World, str], Any]
    cells: Callable[[World, Any], Cells]
    put: Callable[[Putter, Row], None]
    # The columns that are changed elsewhere.
    fixed: tuple[str, ...] = ("code",)


def _faction(world: World, code: str) -> Faction | None:
    return next((it for it in world.factions.values() if it.team.code == code), None)


THINGS = {
    "hex": Amendable(
        "Hex", sheets.MAP, lambda w, code: w.hexes.get(code), exporting.hex_cells, Putter.hex
    ),
    "unit": Amendable(
        "Unit", sheets.UNITS, lambda w, code: w.units.get(code), exporting.unit_cells, Putter.unit
    ),
    "character": Amendable(
        "Character",
        sheets.CHARACTERS,
        lambda w, code: w.characters.get(code),
        exporting.character_cells,
        Putter.character,
    ),
    "faction": Amendable(
        "Faction",
        sheets.FACTIONS,
        _faction,
        exporting.faction_cells,
        Putter.faction,
        ("code", "name", "kind", "colour", "rp", "permanent_mp", "briefing", "attachments"),
    ),
}


def _row(thing: Amendable, was: Cells | None, typed: Mapping[str, str]) -> Row:
    form = thing.sheet.form({name: str(value) for name, value in {**(was or {}), **typed}.items()})
    if not form.is_valid():
        column, errors = next(iter(form.errors.items()))
        raise Bad(column, str(errors[0]))
    row = Row(thing.sheet.name, "", 0, form.cleaned_data)
    for column in thing.sheet.columns_of(Names):
        row.part(column, ())
    row.was = was
    return row


def _whose(world: World, found: Hex | Unit | Character | Faction | None) -> list[Faction]:
    if isinstance(found, Unit | Character):
        return [world.factions[found.faction_id]]
    whose = world.owner_of(found.code) if isinstance(found, Hex) else found
    return [whose] if whose else []


@command(
    "campaign.amend",
    thing=Choice(lambda act: THINGS),
    code=Text(60, optional=True),
    cells=Texts(30, each=2100, optional=True),
    was=Texts(30, each=2100, optional=True),
    remove=Flag(default=False),
    reason=Text(optional=True),
)
def amend(
    act: Act,
    thing: Amendable,
    code: str,
    cells: list[str],
    was: list[str],
    remove: bool,
    reason: str,
) -> str:
    """Change, add or remove a thing. Each cell is COLUMN=VALUE, and one that is left out stays.

    A page also sends what the cells `was`. Then only those that differ from that are written.
    """
    world = World(act)
    typed, shown = (dict(it.partition("=")[::2] for it in each) for each in (cells, was))
    if unknown := sorted({*typed, *shown} - ({*thing.sheet.columns} - {*thing.fixed})):
        raise Malformed(f"There is no column “{unknown[0][:40]}” to change.")
    if shown:
        typed = {name: typed.get(name, "") for name in shown if typed.get(name, "") != shown[name]}
    is_movable = thing.sheet in (sheets.UNITS, sheets.CHARACTERS)
    if (found := thing.find(world, code) if code else None) is None and (
        code or remove or not is_movable
    ):
        raise Refused("There is no such thing.")
    told = _whose(world, found)
    if remove:
        if not is_movable:
            raise Refused("Only a unit or a character can be removed.")
        if isinstance(found, Unit):
            forces.disband(world, found)
        elif found:
            world.characters.remove(found)
        said = f"removed {found}"
    else:
        code = code or f"GM-{act.entry.pk.upper()}"
        try:
            row = _row(thing, found and thing.cells(world, found), typed | {"code": code})
            thing.put(Putter(world, reason or "From the GMs"), row)
        except Bad as bad:
            raise Refused(f"{bad.column.replace('_', ' ').capitalize()}: {bad}") from None
        changes = [
            f"{name.replace('_', ' ')} is {row.cells.get(name, 'blank')}"
            for name in typed
            if row.moved(name)
        ]
        if not changes:
            raise Refused("That changes nothing.")
        told += _whose(world, now := thing.find(world, code))
        said = f"changed {now}: {'; '.join(changes)}" if found else f"added {now}"
    world.write(act)
    notices.notify(
        act, audience_of(*told), said := f"The GMs have {said}. {reason}".strip(), "faction"
    )
    return said
