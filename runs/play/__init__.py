"""A run in progress. Commands check who may move; this does the moving."""
