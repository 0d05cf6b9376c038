"""The cells that only this game has."""

import re
from collections.abc import Iterable, Mapping
from typing import Any
from zoneinfo import available_timezones

from django import forms

from megagame.core.kit.sheets import Words, did_you_mean, fold
from megagame.systems.fan_council.rules import elements, hexes

ELEMENT_NAMES = {
    **{fold(label): kind for kind, label in elements.LABELS.items()},
    **{kind: kind for kind in elements.LABELS},
    **{"ncw": elements.NATIONAL, "capital": elements.NATIONAL, "rcw": elements.REGIONAL},
    **{"cw": elements.CONTROL, "mw": elements.MEMBER, "recharging_station": elements.RS},
}


class Bad(Exception):
    """A cell that makes no sense. `name` is what it names, if the trouble is that there is none."""

    def __init__(self, column: str, message: str, name: str = "") -> None:
        super().__init__(message)
        self.column, self.name = column, name


class HexCode(Words):
    takes, example = "A hex's column and row, after its map's letters if it has any", "0412"

    def to_python(self, value: Any) -> str:
        if (typed := super().to_python(value)) and hexes.code_of(typed) is None:
            raise forms.ValidationError(f"“{typed[:40]}” isn't a hex, such as 0412 or H0203.")
        return hexes.code_of(typed) or ""


class TimeZone(Words):
    takes, example = "A time zone's name", "Europe/London"

    def to_python(self, value: Any) -> str:
        known = {fold(each): each for each in available_timezones()}
        if (typed := super().to_python(value)) and fold(typed) not in known:
            hint = did_you_mean(typed, known.values()) or " One is Europe/London."
            raise forms.ValidationError(f"“{typed[:40]}” isn't a time zone.{hint}")
        return known.get(fold(typed), "")


def counted(item: str) -> tuple[int, str]:
    """“3 x Mech”, “3 Mech”, “Mech x3” or “Mech”."""
    if found := re.fullmatch(r"([0-9]{1,2})(?:\s*[x×]\s*|\s+)(.+)", item, re.IGNORECASE):
        return int(found[1]), found[2]
    if found := re.fullmatch(r"(.+) [x×] ?([0-9]{1,2})", item, re.IGNORECASE):
        return int(found[2]), found[1]
    return 1, item


def meant(
    column: str, what: str, typed: str, known: Mapping[str, str], spelt: Iterable[str]
) -> str:
    key = fold(typed).replace("armour", "armor")
    for each in (key, key.removesuffix("s"), re.sub("ies$", "y", key), re.sub("ies_", "y_", key)):
        if each in known:
            return known[each]
    raise Bad(column, f"There is no {what} “{typed[:40]}”.{did_you_mean(typed, spelt)}")
