"""Asking Control for what the rules don't cover."""
