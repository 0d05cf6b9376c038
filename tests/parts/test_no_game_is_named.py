"""The kernel and the parts serve every game, so they know no game's own words."""

import re

import pytest

from megagame.core.kit.registry import all_systems
from megagame.parts.settings import Settings
from tests.servers import ROOT

SHARED = [
    *("megagame/core", "megagame/decks", "megagame/parts", "council"),
    *("templates/core", "templates/parts", "templates/council"),
]
# These are also plain words, the web's own, or a part's name.
PLAIN = {
    "action",
    "body",
    "control",
    "drawing",
    "in play",
    "orders",
    "play",
    "player",
    "press",
    "resolution",
    "tags",
    "the world",
}


def own_words():
    for system in all_systems().values():
        for each in (*system.phases, *system.trackers):
            yield from (each.name, each.label)
        yield from system.roles
        yield from (part.world for part in system.parts if isinstance(part, Settings))
        yield from (kind for kind in system.holder_kinds if kind != "world")


@pytest.mark.parametrize("folder", SHARED)
def test_no_role_phase_or_tracker_is_named(folder):
    words = {each.casefold() for each in own_words()} - PLAIN
    named = re.compile(rf"(?<![\w.-])({'|'.join(words)})(?![\w-])", re.IGNORECASE)
    files = [*(ROOT / folder).rglob("*.py"), *(ROOT / folder).rglob("*.html")]
    found = {
        str(path.relative_to(ROOT)): hits
        for path in files
        if "migrations" not in path.parts and (hits := named.findall(path.read_text("utf-8")))
    }
    assert files
    assert found == {}
