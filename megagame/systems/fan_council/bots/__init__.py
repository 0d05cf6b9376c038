"""Bots that run a faction or sit in for the GMs. They know only what their own pages show."""

from megagame.core.kit.bots import Bots, habits_in
from megagame.systems.fan_council.bots import dealing, fighting, planning, report

BOTS = Bots(
    habits_in(planning, fighting, dealing),
    report.tally,
    report.totals,
    report.report,
    charts=True,
)
