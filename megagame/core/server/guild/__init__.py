"""Keeps a Discord server in step with its game, by comparing the two and mending what differs."""
