"""Run a live megagame: a dashboard for Control and a page on every phone."""
