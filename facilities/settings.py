"""The house rules that bear on facilities."""

from megagame.core.kit.system import Setting

NO_DIRECTING = Setting("no_directing", "Security decides at every facility, without directing", 0)
TOP_UPS = Setting("top_ups", "Budgets can be topped up once runs have begun", 0)
PLOT_UNLIMITED = Setting("plot_unlimited", "A plot facility’s stacks have no limit", 0)

SETTINGS = (NO_DIRECTING, TOP_UPS, PLOT_UNLIMITED)
