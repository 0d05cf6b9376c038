"""Technologies: the cards, where they are stored, and what runners can do to them."""
