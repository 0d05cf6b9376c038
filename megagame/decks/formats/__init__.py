"""Grids of text, from the files that people save."""
