"""Players take turns, one at a time, round after round."""
