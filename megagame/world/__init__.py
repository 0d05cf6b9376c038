"""Running Hot's shared nouns: teams, roles, trackers, and cards and where they are."""
