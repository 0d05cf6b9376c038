"""Files in, checked rows out. Each app declares its own sheets; no rule of a game is here."""
