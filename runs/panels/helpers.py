"""Run helper sheets: each runner's dice, and the tables, for playing on paper."""

from facilities.rules import activation_cost
from megagame.core.kit.models import Seat
from megagame.core.kit.panel import Data, Look, panel
from megagame.running_hot_base.lingo import Talents
from megagame.running_hot_base.roles import RUNNING_ROLES
from runs import rules
from runs.play.table import group_alerts, runners_at
from runs.rules.tables import triangle


@panel("runs/helper_sheets")
def helper_sheets(look: Look) -> Data:
    tables = {
        ("Runners", "Alerts to start"): [(n, group_alerts(look.scene, n, 0)) for n in range(1, 9)],
        ("Alerts", "Strength"): [(triangle(n), n) for n in range(1, 9)],
        ("Active cards passed", "Strength"): [(n, rules.depth_strength(n)) for n in range(1, 9)],
        ("Cyber card", "To activate"): [(n + 1, activation_cost("cyber", n)) for n in range(8)],
        ("Cards installed", "Credits card"): [(n, rules.credits_haul(n, 0)) for n in range(4, 12)],
        ("Technologies", "Credits card"): [(n, rules.credits_haul(0, n)) for n in range(1, 9)],
    }
    return {
        "tables": [
            {"top": top, "bottom": bottom, "cells": cells}
            for (top, bottom), cells in tables.items()
        ],
        "runners": [
            {
                "name": runner.name,
                "body": runner.body,
                "skills": [
                    {
                        "name": skill.label,
                        "leading": (n := runner.total(skill.name)),
                        "helping": rules.helper_dice(n, False),
                        "wounded": rules.helper_dice(n, True),
                    }
                    for skill in Talents.of(look).skills
                ],
            }
            for runner in runners_at(Seat.objects.filter(game=look.game, role__in=RUNNING_ROLES))
        ],
    }
