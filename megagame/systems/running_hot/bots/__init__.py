"""Bots for every role. They play plainly rather than well, and now and then on a whim."""

from megagame.core.kit.bots import Bots, habits_in
from megagame.systems.running_hot.bots import (
    abilities,
    balance,
    boardroom,
    control,
    dealing,
    labs,
    newsroom,
    raiding,
    runners,
    security,
)

BOTS = Bots(
    habits_in(runners, raiding, security, boardroom, labs, newsroom, dealing, abilities, control),
    balance.tally,
    balance.totals,
    balance.report,
    needless=("message.",),
)
