"""The Runs chapter as pure functions. Dice faces are passed in."""

from runs.rules.odds import chance_of, win_chance
from runs.rules.tables import (
    alert_strength,
    challenge_strength,
    copy_made,
    credits_haul,
    depth_strength,
    helper_dice,
    sides,
    starting_alerts,
    successes,
)

__all__ = [
    "alert_strength",
    "challenge_strength",
    "chance_of",
    "copy_made",
    "credits_haul",
    "depth_strength",
    "helper_dice",
    "sides",
    "starting_alerts",
    "successes",
    "win_chance",
]
