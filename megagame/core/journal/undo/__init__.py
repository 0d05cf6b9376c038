"""Taking things back: one entry, an entry with all that depends on it, or everything since."""
