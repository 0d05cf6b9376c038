"""What players, GMs and the calendar do."""
