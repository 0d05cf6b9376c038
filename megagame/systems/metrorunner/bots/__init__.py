"""Bots that play to win."""
