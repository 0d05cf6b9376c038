"""The kernel: games, seats, clock, ledger, dice, commands and panels. It knows no rules."""
