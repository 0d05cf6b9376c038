"""Outlets, their stories and their tips."""
