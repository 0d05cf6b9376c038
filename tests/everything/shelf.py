"""Finds each system's playbook, and runs a test for all of them."""

from importlib import import_module
from pkgutil import walk_packages

import pytest

from tests.everything import systems

_MODULES = [
    import_module(each.name) for each in walk_packages(systems.__path__, f"{systems.__name__}.")
]
PLAYBOOKS = {each.PLAYBOOK.name: each.PLAYBOOK for each in _MODULES if hasattr(each, "PLAYBOOK")}


def _each(argument, named):
    cases = [
        pytest.param(playbook, thing, id=f"{playbook.name}-{name}")
        for playbook in PLAYBOOKS.values()
        for name, thing in named(playbook)
    ]
    return pytest.mark.parametrize(("playbook", argument), cases)


every_system = pytest.mark.parametrize("playbook", PLAYBOOKS.values(), ids=PLAYBOOKS)
every_story = _each("story", lambda book: [(each.play.__name__, each) for each in book.stories])
every_secret = _each("secret", lambda book: [(each.scene.__name__, each) for each in book.secrets])
