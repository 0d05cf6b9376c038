"""Every single figure in the text. A pack's prices sheet may change any."""

PRICES: dict[str, int | str] = {
    # What a quality multiplies FP by
    **{"green": "0.8", "regular": 1, "veteran": "1.25", "elite": "1.5"},
    **{"heroic": "2.24", "legendary": "2.63"},
    # Movement: hexes a turn, and RP for each FP built
    **{"static_range": 0, "transported_range": 5, "mobile_range": 5, "warship_range": 5},
    **{"lfb_mobile_range": 6, "lfb_warship_range": 7, "fast_range": 10, "mp_per_fp": 1},
    **{"static_build": 1, "transported_build": 1, "mobile_build": 6, "warship_build": 6},
    **{"lfb_mobile_build": 10, "lfb_warship_build": 10},
    # The pools
    **{"station_mp": 5, "transported_mp": "0.1", "clan_transported_mp": "0.15", "mobile_mp": 1},
    **{"lfb_mp": 4, "collar_mp": 2, "special_warship_mp": 15, "permanent_mp": 1},
    **{"permanent_pool_turns": 12, "mp_price": 1},
    **{"circuit_hexes": 18, "circuit_cost": 1, "circuit_fp": 10, "clan_circuit_fp": 15},
    **{"raid_depth": 2, "raid_fp": 10, "reserve_mp": 1, "unplanned_mp": 2, "muster_target": 8},
    **{"detection_target": 11, "detection_mobile": 2, "detection_blockade": 2},
    **{"character_range": 5},
    # Hex elements: income, cost and turns to build
    **{"national_capital_income": 2, "regional_capital_income": 1},
    **{"control_world_income": "0.25", "space_station_income": "0.25"},
    **{"homeworld_zone_income": "0.5", "member_world_income": 0},
    **{"mf_income": "0.5", "ic_income": "0.5", "sy_income": 1, "half_sy_income": "0.5"},
    **{"rs_income": 1, "pf_income": 0, "black_box_factory_income": 0},
    **{"regional_capital_cost": 24, "control_world_cost": 12, "space_station_cost": 24},
    **{"mf_cost": 24, "ic_cost": 24, "sy_cost": 48, "half_sy_cost": 24, "rs_cost": 72},
    **{"black_box_factory_cost": 100, "pf_cost": 48},
    **{"regional_capital_turns": 1, "control_world_turns": 1, "space_station_turns": 6},
    **{"mf_turns": 2, "ic_turns": 1, "sy_turns": 2, "rs_turns": 2, "black_box_factory_turns": 2},
    **{"station_yardship_turns": 3, "station_reach": 3, "station_improvements_for_pf": 3},
    **{"mf_capacity": 2, "sy_capacity": 3, "half_sy_capacity": "1.5"},
    **{"retool_divisor": 3, "infrastructure_repair_percent": 50, "lost_capital_radius": 2},
    # Units
    **{"refit_credit_percent": 75, "experience_turns": 6, "veteran_battles": 1, "elite_battles": 3},
    **{"regiment_companies": 9, "bv_per_fp": 15_000},
    **{"nuke_cost": 25, "nuke_mp": 5, "nukes_per_unit": 5},
    # Research and exploration
    **{"research_cost": 5, "research_target": 12, "research_every": 3, "most_pf_bonus": 3},
    **{"development_cost": 10, "development_multiplier": 10},
    **{"exploration_cost": 8, "exploration_target": 9, "records_bonus": 3, "uncharted_penalty": 1},
    **{"most_worlds_bonus": 3, "colony_turns": 10},
    # Mercenaries
    **{"npc_fp_per_rp": 20, "npc_mp_price": "0.1", "npc_least_price": "0.5"},
    **{"mrbc_percent": 10, "overhead_divisor": 500, "mercenary_spy_penalty": 2},
    **{"mercenary_companies": 45, "mercenary_squadrons": 15},
    # Intelligence
    **{"garrison_cost": "0.5", "espionage_cost": 5, "orders_cost": 1, "locate_vip_cost": 5},
    **{"locate_unit_cost": "0.5", "conceal_cost": 5, "frame_cost": 5, "turn_agent_cost": 10},
    **{"investigate_cost": "2.5", "counterintelligence_cost": 5, "intelligence_target": 8},
    **{"small_design_target": 10, "large_design_target": 12},
    **{"passive_target": 11, "watchful_target": 8},
    # Special forces
    **{"regular_team_cost": 5, "veteran_team_cost": 8, "elite_team_cost": 12},
    **{"regular_team_turns": 1, "veteran_team_turns": 3, "elite_team_turns": 6},
    **{"green_skill": -3, "regular_skill": -2, "veteran_skill": -1, "elite_skill": 0},
    **{"heroic_skill": 1, "legendary_skill": 2, "heroic_operations": 1, "legendary_operations": 3},
    **{"team_training_fp": 12, "most_teams": 3, "protection_penalty": 2, "any_target_bonus": 1},
    **{"protect_vip_cost": "0.5", "protect_hex_cost": 1, "disrupt_cost": 1, "supplies_cost": 2},
    **{"sabotage_cost": 5, "attack_team_cost": 5, "revolt_cost": 25, "headhunting_cost": 10},
    **{"terrorism_cost": 2, "assassination_cost": 15, "terror_turns": 3},
    # Communications
    **{"provider_target": 10, "hpg_turns": 3},
    **{"client_fee": 15, "tertiary_fee": 15, "secondary_fee": 30, "primary_fee": 60},
    **{"client_cycles": 2, "tertiary_cycles": 4, "secondary_cycles": 8, "primary_cycles": 16},
    **{"box_fee": 10, "box_client_cycles": 4, "box_secondary_cycles": 8, "box_primary_cycles": 16},
    **{"primary_slowness": 1, "secondary_slowness": 2, "tertiary_slowness": 4},
    **{"member_hpg_cost": 1, "control_hpg_cost": 3, "capital_hpg_cost": 5},
    **{"mobile_hpg_cost": 5, "box_1a_cost": 5, "box_9_cost": 10, "box_10_cost": 10},
    **{"hpg_sale_profit": "0.25", "calibration_turns": 6, "calibration_failure": 4},
    **{"outage_own_penalty": 4, "outage_outside_penalty": 2, "limited_box_bonus": 2},
    **{"routing_hexes": 10, "routing_survives": 10, "blockage_percent": 40, "blockage_easing": 5},
    # Combat
    **{"rounds_a_turn": 6, "invasion_battles": 3, "recovery_percent": 10, "initiative_bonus": 1},
    **{"interdiction_break_percent": 25, "break_modifier": 2, "pirate_raid_penalty": 2},
    **{"blockade_pirate_penalty": 2, "patrol_target": 5, "forced_retreat_survivors": 10},
    **{"raid_salvage": 5, "battle_salvage": 10, "invasion_salvage": 15, "megamek_salvage": 10},
    **{"trial_salvage": 50, "raid_salvage_bonus": 2, "salvage_repair_percent": 30},
    **{"hpg_raid_fp": "0.25", "mf_raid_fp": "2.5", "ic_raid_fp": "2.5", "sy_raid_fp": 5},
    **{"half_sy_raid_fp": "2.5", "pf_raid_fp": 5, "rs_raid_fp": "7.5"},
    **{"black_box_factory_raid_fp": 10, "destruction_target": 11, "bombardment_fp": 10},
    **{"guerrilla_fp": 10, "guerrilla_found": 10, "green_ransom_percent": 20},
    **{"survival_target": 6, "wreck_target": 10, "megamek_wreck_bonus": 2, "scuttle_target": 9},
    **{"wreck_repair": 1, "wreck_moves_percent": 50, "fuel_hit_target": 10},
    **{"shuttle_marines": "0.25", "clan_shuttle_marines": "0.5", "crew_marines": 1},
    **{"ground_nuke_terror": 2, "civilian_nuke_terror": 5, "bombardment_nukes": 5},
    **{"downgrade_nukes": 10, "downgrade_target": 10, "downgrade_turns": 6},
}
# These alone may be below 0, and these can't be 0.
SIGNED = {name for name in PRICES if name.endswith("_skill")}
DIVISORS = {
    *("green", "regular", "veteran", "elite", "heroic", "legendary"),
    *("retool_divisor", "npc_fp_per_rp", "overhead_divisor", "bombardment_fp", "rounds_a_turn"),
}
