"""The pack's settings sheet: house rules, and the world's opening numbers."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from django import forms

from megagame.core.kit import ledger
from megagame.core.kit.part import Part
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Setting, System, Tracker
from megagame.core.models import Holder
from megagame.decks.cells import CROSSED, TICKED, UNTICKED, Number, Words, box, did_you_mean, fold
from megagame.decks.pack import CheckedPack
from megagame.decks.sheet import Sheet
from megagame.parts.roster.opening import correct, rise_in


class SettingName(Words):
    def to_python(self, value: object) -> str:
        return fold(super().to_python(value))


class Value(Number):
    """A switch may be ticked, or say yes or on."""

    def to_python(self, value: Any) -> int | None:
        said = box(str(value or ""))
        if said in TICKED | UNTICKED | CROSSED:
            return int(said in TICKED)
        return super().to_python(value)


class SettingRow(forms.Form):
    setting = SettingName()
    value = Value(required=True)


SETTINGS = Sheet(
    "settings", SettingRow, key="setting", also=["setting", "house_rules"], named_by=["setting"]
)


def _change_setting(act: Act, pack: CheckedPack, setting: Setting, value: int) -> None:
    if setting == act.phase.minutes and act.clock.ends_at and value != act.setting(setting):
        pack.later.append(f"{act.phase.label} has begun, so its new length counts from next turn.")
    act.change_setting(setting, value)


@dataclass(kw_only=True, eq=False)
class Settings(Part):
    # What the holder of the game's own numbers is called, and what those start at.
    world: str
    numbers: Mapping[Tracker, int]

    def __post_init__(self) -> None:
        self.sheets, self.checks, self.set_up = [SETTINGS], [self._check], [self._load]
        self.holder_kinds = {Holder.WORLD: self.world}

    def _check(self, system: System, pack: CheckedPack) -> None:
        settings = {setting.name: setting for setting in system.settings}
        known = [*(tracker.name for tracker in self.numbers), *settings]
        for row in pack[SETTINGS]:
            if (name := row["setting"]) not in known:
                hint = did_you_mean(name, known)
                pack.report(row, "setting", f"There is no setting “{name}”.{hint}")
            elif (rule := settings.get(name)) and not rule.least <= row["value"] <= rule.most:
                pack.report(row, "value", f"This goes from {rule.least} to {rule.most}.")

    def _load(self, act: Act, pack: CheckedPack) -> None:
        world, new = Holder.objects.get_or_create(
            {"name": self.world}, game=act.game, kind=Holder.WORLD
        )
        trackers, opening = {tracker.name: tracker for tracker in self.numbers}, dict(self.numbers)
        settings = {setting.name: setting for setting in act.system.settings}
        # One that changes others goes first, so that their own rows stand.
        leads = {name for name, setting in settings.items() if setting.changed}
        for row in sorted(pack[SETTINGS], key=lambda each: each["setting"] not in leads):
            name, value = row["setting"], row["value"]
            if tracker := trackers.get(name):
                opening[tracker] = value
                if not new:
                    correct(act, pack, world, tracker, rise_in(row, "value", world, tracker))
            elif pack.sound and row.moved("value"):
                _change_setting(act, pack, settings[name], value)
        for cells in pack.removed[SETTINGS]:
            if tracker := trackers.get(name := SETTINGS.key_of(cells)):
                correct(act, pack, world, tracker, self.numbers[tracker] - int(cells["value"]))
            elif setting := settings.get(name):
                _change_setting(act, pack, setting, setting.default)
        if new:
            ledger.open_balances(act, world, opening)
