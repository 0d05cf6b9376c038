"""Games in which every name and text is as long as its limit allows."""

import re
from zlib import crc32

from megagame.core.kit.fields import Text
from megagame.core.packs import games, sources
from megagame.decks.cells import fold
from megagame.systems.custom.columns import Formula, List

# The columns and fields that the game reads for rules or looks things up by are left alone.
FREE_COLUMNS = re.compile(r"name|briefing|text|description|resolution_\d|about|instructions")
MEANINGFUL_FIELDS = {"answer", "does", "effect", "effects", "new_effect", "technology"}
NAMED_IN_RULES = {"Guard Geese", "Kennel Block", "Cuckoo 1", "Cuckoo 2"}
WORDS_OF_RULES = {"skills", "suits"}
# A technology in several parts is referred to without this.
PART = re.compile(r" \(Part \d/\d\)$")


def longest(text, most):
    """Half come out as one unbroken word."""
    if part := PART.search(text):
        return longest(text[: part.start()], most - len(part[0])) + part[0]
    if crc32(text.encode()) % 2:
        return (re.sub(r"\W", "", text) + "Wombwell" * most)[:most]
    return (text + " of Wombwell Main" * most)[: most - 1] + "x"


def new_game(system):
    """A game of the system's demo pack."""
    demo, sheets = games.read(system).cells, games.read(system).sheets
    names = {}
    for sheet in (each for each in sheets if each.name not in WORDS_OF_RULES):
        for row in demo.get(sheet.name, ()):
            free = (
                ()
                if row.get("name") in NAMED_IN_RULES
                else filter(FREE_COLUMNS.fullmatch, list(row))
            )
            for column in free:
                if (most := sheet.columns[column].max_length) is None or column in sheet.refers:
                    continue
                was = row[column]
                row[column] = longest(was, most)
                if column == "name":
                    names.setdefault(sheet.name, {})[PART.sub("", was)] = PART.sub("", row[column])
    for sheet in sheets:
        for column, others in sheet.refers.items():
            renamed = {was: now for other in others for was, now in names.get(other, {}).items()}
            for row in demo.get(sheet.name, ()):
                if column in row:
                    row[column] = _with_new_names(row[column], renamed)
    if system == "custom":
        _follow_in_formulas(demo, sheets, names)
    pack = games.read(system, sources.as_papers("The demo", demo))
    return games.create(system, name="Wombwell" * 10, pack=pack, seed=3)


def _follow_in_formulas(demo, sheets, names):
    renamed = {
        was: now
        for it in ("phases", "teams", "trackers", "places")
        for was, now in names[it].items()
    }
    bracketed = {was: f"[{now}]" for was, now in renamed.items()}
    for sheet in sheets:
        for row in demo.get(sheet.name, ()):
            for column in list(row):
                if isinstance(field := sheet.columns[column], Formula):
                    row[column] = _with_new_names(re.sub(r"[\[\]]", "", row[column]), bracketed)
                elif isinstance(field, List):
                    row[column] = _with_new_names(row[column], renamed)
                elif field.label in names["trackers"]:
                    row[fold(renamed[field.label])] = row.pop(column)


def _with_new_names(cell, renamed):
    old = "|".join(map(re.escape, sorted(renamed, key=len, reverse=True)))
    return re.sub(rf"(?<!\w)({old})(?!\w)", lambda found: renamed[found[0]], cell)


def typed(command, fields):
    """The fields, with all that is free text filled to the brim."""
    return fields | {
        name: longest(fields.get(name) or name, field.max_length)
        for name, field in command.fields.items()
        if isinstance(field, Text) and name not in MEANINGFUL_FIELDS
        # An order's other fields are text only because their choices depend on its kind.
        if name in ("name", "text") or not command.name.startswith("campaign.")
        if fields.get(name) or name in ("body", "note", "say", "source")
    }
