"""What each seat has been told, and what the game is waiting on it for."""
