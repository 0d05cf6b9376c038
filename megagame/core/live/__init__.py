"""Keeps open pages up to date, and acts on deadlines."""
