"""An operation, from its opening to what it leaves on the map."""
