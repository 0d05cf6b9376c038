"""Private threads and public boards."""
