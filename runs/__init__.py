"""Runs: groups, their gear, each encounter, and what they take."""
