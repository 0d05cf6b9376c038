"""Metrorunner, the board game, for one to five players."""
