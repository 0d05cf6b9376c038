"""The text's tables. A row holds from its roll up to the next, and the first for all below it."""

Chart = dict[int, int | str]

CHARTS: dict[str, Chart] = {
    "pirate_transit": {2: "all_lost", 3: "half_lost", 4: "in_the_open", 8: "unseen"},
    # By the percentage lost.
    "retention": {0: 2, 10: 3, 21: 4, 31: 5, 41: 6, 51: 7, 56: 8, 61: 9, 71: 10, 81: 11, 91: 12},
    # By the turns that it has lasted.
    "outage": {0: 75, 1: 65, 2: 55, 3: 45, 4: 35, 5: 25},
    # By the bonus bought, and by how many are made at once: what the price is multiplied by.
    "bonus_price": {0: 1, 1: 2, 2: 4, 3: 8},
    "box_price": {1: 1, 2: 3, 3: 6},
    # Each of these gives how much is learned.
    "garrison": {2: 0, 8: 1, 9: 2, 10: 3, 11: 4, 12: 5, 13: 6},
    "orders": {2: 0, 8: 1, 10: 2, 12: 3},
    "locate_vip": {2: 0, 8: 1, 10: 2, 12: 3},
    "locate_unit": {2: 0, 8: 1, 10: 2, 12: 3},
    # The roll that the enemy's operations are taken to have made.
    "turn_agent": {2: 0, 10: 4, 11: 3, 12: 2},
    "evasion": {
        2: "captured",
        3: "surrounded",
        4: "heavy_damage",
        5: "moderate_damage",
        6: "light_damage",
        7: "identified",
        8: "unknown",
    },
    # Percentages of the enemy force.
    "disrupt": {2: 0, 10: 5, 11: 10, 12: 15, 13: 20},
    "supplies": {2: 0, 12: 15},
    "sabotage": {2: "fails", 8: "offline_1d6", 9: "offline_2d6", 10: "destroyed"},
    # Dice of rebels.
    "revolt": {2: 0, 10: 1, 11: 2, 12: 4, 13: 8},
    "headhunting": {2: "fails", 8: "shaken", 12: "commander_killed"},
    "terrorism": {2: "fails", 10: "terrorised"},
    "assassination": {2: "fails", 8: "scratched", 9: "injured", 10: "badly_injured", 11: "taken"},
    "raid_transit": {2: "fail", 9: "pass"},
    # These are all percentages.
    "raid_defence": {2: 70, 3: 75, 4: 80, 5: 90, 6: 100, 9: 110, 10: 120, 11: 135, 12: 150},
    "raid_salvage": {roll: 10 * (roll - 1) for roll in range(2, 12)},
    "interdiction": {2: 80, **{roll: 55 - 5 * roll for roll in range(3, 12)}},
    "guerrilla": {2: 80, 3: 30, 4: 25, 5: 15, 6: 10, 8: 5, 10: 0, 11: -5, 12: -10},
    "resolution": dict(enumerate((10, 15, 20, 25, 30, 40, 50, 55, 60, 65, 70, 75), 2)),
    "resolution_marks": {2: "ec", 4: "none", 8: "c", 10: "cd", 12: "cr"},
    "critical_chance": {2: 0, 8: 1, 10: 2, 12: 3},
    "ground_critical": {
        **{2: "shield_10", 3: "shield_15", 4: "experience", 5: "commander_killed"},
        **{6: "valour", 7: "great_valour", 8: "encircle_10", 9: "encircle_20"},
        **{10: "shield_5", 11: "double", 12: "drive_off"},
    },
    "aero_critical": {
        **{2: "shield_10", 3: "shield_15", 4: "experience", 5: "commander_killed"},
        **{6: "valour", 7: "great_valour", 8: "encircle_10", 9: "encircle_20"},
        **{10: "fuel_hit", 11: "board_smallest", 12: "board_largest"},
    },
    "blockade_running": {2: "caught", 8: "turned_back", 11: "through"},
    "commerce_disruption": {2: "caught", 3: "nothing", 10: "light", 11: "heavy", 12: "total"},
    # How many hexes are terrorised. The eighth stands for each side's nearest capital.
    "nuclear_terror": {2: 0, 10: 1, 15: 2, 16: 3, 17: 4, 18: 5, 19: 6, 20: 7, 25: 8},
}
# The text leaves these to the GMs. A pack may write them, in any words.
UNWRITTEN = ("breakthrough", "random_events")
