"""The REST API: the same commands and panels as the pages, as JSON."""
