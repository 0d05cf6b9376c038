"""Finds a rule system by its name, and a game's own rules, which its sheets may shape."""

from functools import cache

from django.conf import settings
from django.utils.module_loading import import_string

from megagame.core.kit.system import System
from megagame.core.models import Game, Source
from megagame.decks.sheet import Cells, fingerprint

MOST_KEPT = 64

# By system, and the fingerprint of the rows that each was built from.
_shaped: dict[tuple[str, str], System] = {}


@cache
def system_named(name: str) -> System:
    """As it is before any sheet has shaped it."""
    system: System = import_string(settings.RULE_SYSTEMS[name])
    return system


def all_systems() -> dict[str, System]:
    return {name: system_named(name) for name in settings.RULE_SYSTEMS}


def system_for(game: Game) -> System:
    if not game.shape:
        return system_named(game.system)
    return _shaped.get((game.system, game.shape)) or as_stored(game)[1]


def as_stored(game: Game) -> tuple[str, System]:
    """The shape and the rules that a game's sheets give now."""
    plain, rows = system_named(game.system), dict[str, list[Cells]]()
    if plain.shaping is None:
        return "", plain
    stored = Source.objects.filter(game=game, sheet__in=plain.shaping.sheets)
    for sheet, cells in stored.order_by("sheet", "order").values_list("sheet", "cells"):
        rows.setdefault(sheet, []).append(cells)
    if not rows:
        return "", plain
    key = game.system, fingerprint(rows)
    if (system := _shaped.get(key)) is None:
        for oldest in list(_shaped)[:-MOST_KEPT]:
            _shaped.pop(oldest, None)
        system = _shaped[key] = plain.shaping.build(rows)
    return key[1], system
