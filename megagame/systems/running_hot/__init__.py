"""Running Hot, by Patrick Rose: its phases, its upkeep and each role's page."""
