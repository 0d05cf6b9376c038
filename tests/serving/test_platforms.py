"""What is asked of pip on each kind of laptop."""

import tomllib

import pytest
from packaging.requirements import Requirement

from tests.servers import ROOT


def required(lines, platform, machine):
    here = {"sys_platform": platform, "platform_machine": machine}
    every = [Requirement(line) for line in lines if not line.startswith("#")]
    return [each for each in every if not each.marker or each.marker.evaluate(here)]


@pytest.mark.parametrize(
    ("platform", "machine", "has_driver"),
    [
        ("win32", "AMD64", True),
        ("win32", "ARM64", False),
        ("darwin", "x86_64", True),
        ("darwin", "arm64", True),
        ("linux", "x86_64", True),
        ("linux", "aarch64", True),
        ("linux", "armv7l", False),
        ("freebsd14", "amd64", False),
    ],
)
def test_all_is_pinned_and_the_driver_comes_only_where_it_has_a_wheel(
    platform, machine, has_driver
):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    wanted = required(project["dependencies"], platform, machine)
    pins = required((ROOT / "constraints.txt").read_text().splitlines(), platform, machine)
    pinned = {each.name: next(iter(each.specifier)).version for each in pins}
    assert [each for each in wanted if pinned.get(each.name, "0") not in each.specifier] == []
    assert any("binary" in each.extras for each in wanted) == has_driver
    assert ("psycopg-binary" in pinned) == has_driver
