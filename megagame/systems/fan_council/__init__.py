"""Fan Council 3062, by Dave Baughman with Daemonknight. This is an unofficial adaptation."""
