"""Features that rule systems share. Each is told the game's roles, phases and trackers."""
