"""What Running Hot's sub-games share: its roles, trackers, cast and card wording."""
