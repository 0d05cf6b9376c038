"""What players and GMs are shown."""
