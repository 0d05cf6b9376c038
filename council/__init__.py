"""The Council: its agenda, its votes and the laws that it passes."""
