"""The designer's later edition is a set of house rules, and one switch for them all."""

from council.settings import MEMBERS_DRAFT
from facilities import settings as facilities
from megagame.core.kit.scene import Act
from megagame.core.kit.system import Setting
from megagame.running_hot_base.trackers import OWN_NOTORIETY
from runs import settings as runs

LATER_RULES = (
    *(runs.ALERT_EFFECTS, runs.PAYER_CHOOSES, runs.SPENT_ALERTS_COOL, runs.WIDENING_ALERTS),
    *(runs.OWN_ACCESS, runs.HELPERS_HALVED, runs.DESTROY_AT_12),
    *(facilities.NO_DIRECTING, facilities.TOP_UPS, facilities.PLOT_UNLIMITED),
    *(OWN_NOTORIETY, MEMBERS_DRAFT),
)


def _switch_all(act: Act) -> None:
    for rule in LATER_RULES:
        act.change_setting(rule, act.setting(LATER_EDITION))


LATER_EDITION = Setting(
    "later_edition",
    "The designer’s later edition: switches all of its rules",
    0,
    changed=_switch_all,
)
