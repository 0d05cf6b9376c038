"""Teams, seats and their purses."""
