"""House rules."""

from megagame.core.kit.command import command
from megagame.core.kit.errors import Refused
from megagame.core.kit.fields import Choice, Whole
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Setting


@command(
    "setting.change",
    setting=Choice(lambda act: {setting.name: setting for setting in act.system.settings}),
    value=Whole(),
)
def change_setting(act: Act, setting: Setting, value: int) -> str:
    """Change a house rule. A phase's new length applies from its next start."""
    if not setting.least <= value <= setting.most:
        raise Refused(f"“{setting.label}” goes from {setting.least} to {setting.most}.")
    act.change_setting(setting, value)
    shown = ("off", "on")[value] if setting.most == 1 else value
    return f"Set “{setting.label}” to {shown}."
