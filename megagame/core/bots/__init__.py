"""Bots, which read a seat's panels and give its commands, and rehearsals played by them."""
