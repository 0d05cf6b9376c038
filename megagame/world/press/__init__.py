"""Stories, statements and tips."""
