"""Swaps between any two seats."""
