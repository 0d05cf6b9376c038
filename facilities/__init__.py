"""Facility Defence: buildings, their stacks of protection cards, budgets and the shop."""
