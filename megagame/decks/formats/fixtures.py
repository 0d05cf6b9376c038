"""Rows that a program wrote: the library's, a game's own, or a fixture's."""

import json
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Any

import yaml

from megagame.decks.formats.grid import MOST_COLUMNS, MOST_ROWS, Grid, lines_of
from megagame.decks.sheet import bad_file

MOST_NESTING = 12


class _AsTyped(yaml.CSafeLoader):
    """YAML's own rules would make 8 of 010, 90 of 1:30 and false of Off."""

    yaml_implicit_resolvers = {
        first: [("tag:yaml.org,2002:null", re.compile(r"(~|null|)$"))] for first in ("~", "n", "")
    }


def from_rows(file: str, name: str, rows: Iterable[Mapping[str, object]]) -> Grid:
    """Rows are numbered as they would be under a row of headings."""
    listed = list(islice(rows, MOST_ROWS + 1))
    headings = list(dict.fromkeys(column for row in listed for column in row))[: MOST_COLUMNS + 1]
    body = ([row.get(each) for each in headings] for row in listed)
    return Grid(file, name, lines_of(file, [headings, *body]), exact=True)


def from_library(file: str, sheets: Any) -> list[Grid]:
    def is_row(row: object) -> bool:
        return isinstance(row, dict) and not any(
            isinstance(each, list | dict) for each in row.values()
        )

    if not isinstance(sheets, dict) or not all(
        isinstance(rows, list) and all(map(is_row, rows)) for rows in sheets.values()
    ):
        raise bad_file(
            file,
            "A pack's “sheets” is a list of rows for each sheet, each cell plain text or a number.",
        )
    return [from_rows(f"{file}, {name}", str(name), rows) for name, rows in sheets.items()]


def records(file: str, text: str) -> Any:
    if file.lower().endswith(".json"):
        return json.loads(text)
    # The fast loader has no limit of its own to nesting, and aliases can make a small file vast.
    depth = 0
    for event in yaml.parse(text, _AsTyped):
        depth += isinstance(event, yaml.CollectionStartEvent)
        depth -= isinstance(event, yaml.CollectionEndEvent)
        if depth > MOST_NESTING or isinstance(event, yaml.AliasEvent):
            raise bad_file(file, "This is nested too deeply, or uses YAML's aliases.")
    return yaml.load(text, _AsTyped)
