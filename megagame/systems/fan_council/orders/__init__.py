"""Every kind of order and pact: what it asks, what it costs and what it does."""
