"""The house rules that bear on runs."""

from megagame.core.kit.system import Setting
from runs.rules.tables import DESTROY_BANDS

MUSTER = Setting("muster_seconds", "Seconds into Action for declaring targets", 60, most=900)
DECISION = Setting("decision_seconds", "Seconds for a directing Security’s decision", 20, 5, 600)
DECLARING = Setting("declare_seconds", "Seconds for Security to read a manual card", 40, 5, 600)
BIG_GROUP_RELIEF = Setting(
    "big_group_relief", "Groups of 7 or more: Alerts are n(n+1)/2 less", 10, most=17
)
SPENT_ALERTS_COOL = Setting("spent_alerts_cool", "Spending an Alert’s Credit removes the Alert", 0)
HELPERS_HALVED = Setting("helpers_halved", "Helpers are halved when stealing and destroying", 0)
ALERT_EFFECTS = Setting("alert_effects", "Security may spend Alerts to add to a consequence", 0)
PAYER_CHOOSES = Setting("payer_chooses", "Security chooses whether Alerts or the budget pay", 0)
WIDENING_ALERTS = Setting("widening_alerts", "Groups of 7 and 8 start with 16 and 22 Alerts", 0)
OWN_ACCESS = Setting("own_access", "Each runner spends their own access", 0)
DESTROY_AT_12 = Setting("destroy_at_12", "Only 12 successes destroy a technology", 0)
SALVAGE = {
    band: Setting(
        f"salvage_at_{band}", f"Discount after {band} successes to destroy, %", cut, 0, 100
    )
    for band, cut in zip(DESTROY_BANDS, (75, 50, 25, 0), strict=True)
}

MERC_PAY = Setting("merc_pay", "Credits for each success at mercenary work", 1, most=20)
MERC_STEP = Setting("merc_step", "Civil Unrest that adds 1 Credit to that", 3, 1, 99)
TAG_PRICE = Setting("tag_price", "Credits to buy off a Tag in Team Time", 3, most=99)

SETTINGS = (
    *(MUSTER, DECISION, DECLARING, BIG_GROUP_RELIEF, SPENT_ALERTS_COOL, HELPERS_HALVED),
    *(ALERT_EFFECTS, PAYER_CHOOSES, WIDENING_ALERTS, OWN_ACCESS, DESTROY_AT_12),
    *SALVAGE.values(),
    *(MERC_PAY, MERC_STEP, TAG_PRICE),
)
