"""A sheet of changes for each turn: staged, checked by Control, and committed once."""
