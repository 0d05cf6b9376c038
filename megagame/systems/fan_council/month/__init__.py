"""A turn, from its income to its closing."""
