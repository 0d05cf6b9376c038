"""Verge, by Adam Dray: a story game played on a shared network."""
